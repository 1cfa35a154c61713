"""`vars`. It stands alone, as the compiler trusts less in a game that names `__dict__`."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def attributes(holder: Any) -> Any:
    return holder.__dict__
