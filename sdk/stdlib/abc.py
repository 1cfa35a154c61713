"""Abstract base classes, as marks for readers and type checkers: nothing is enforced."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class ABC:
    pass


def abstractmethod(funcobj: Any) -> Any:
    return funcobj
