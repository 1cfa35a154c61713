"""Stars between brackets, and slices with steps."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_BYTES = (bytes, bytearray)
_WITHOUT_STEPS = (str, tuple, bytes, bytearray)


class _Centerable:
    def __init__(self, text: str) -> None:
        self._text = text

    def center(self, width: int, fill: str = " ") -> str:
        spare = max(width - len(self._text), 0)
        left = spare // 2 + (spare & width & 1)
        return fill * left + self._text + fill * (spare - left)


def centerable(holder: Any) -> Any:
    """MicroPython's `center` takes no filler, and can put an odd space on the other side."""
    return _Centerable(holder) if type(holder) is str else holder


class _Steppable:
    def __init__(self, items: Any) -> None:
        self._items = items

    def __getitem__(self, part: slice) -> Any:
        picked, kind = list(self._items)[part], type(self._items)
        return "".join(picked) if kind is str else (kind if kind in _BYTES else tuple)(picked)


def steppable(holder: Any) -> Any:
    """Only a list or a range takes a slice with a step."""
    return _Steppable(holder) if isinstance(holder, _WITHOUT_STEPS) else holder


def tuple_of(*items: Any) -> tuple[Any, ...]:
    """MicroPython takes `*items` in a call, but between no brackets."""
    return items


def list_of(*items: Any) -> list[Any]:
    return list(items)
