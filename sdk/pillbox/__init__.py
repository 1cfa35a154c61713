"""The Pillbox SDK: `screen`, `buttons`, `sound`, `save`, `assets`, `scene` and helpers."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import TypeVar

    _Definition = TypeVar("_Definition")


def compiled(definition: "_Definition") -> "_Definition":
    """Have the build turn a function, or the methods of a class, into machine code."""
    return definition
