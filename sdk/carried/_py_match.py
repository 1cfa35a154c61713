"""What patterns need to know of their subject."""

from array import array

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

ABSENT = object()
_SEQUENCES = (tuple, list, range, array, memoryview)
_MATCH_THEMSELVES = (str, int, float, bytes, tuple, list, dict, set)


def length(subject: Any) -> int:
    """Negative for what is no sequence. A deque goes by its name, to save loading its module."""
    is_sequence = isinstance(subject, _SEQUENCES) or type(subject).__name__ == "deque"
    return len(subject) if is_sequence else -1


def between(subject: Any, start: int, end: int) -> list[Any]:
    return list(subject)[start : end or None]


def first(subject: Any, kind: Any) -> Any:
    """What the one pattern in `kind(pattern)` is tried on."""
    names = getattr(kind, "__match_args__", None)
    if names:
        return getattr(subject, names[0], ABSENT)
    if isinstance(subject, _MATCH_THEMSELVES):
        return subject
    raise TypeError("%s() takes no patterns by position" % kind.__name__)
