"""`format` and `format_map`, for the templates that cannot be mended as the game is built."""

from _py_encodings import ascii_repr
from _py_formats import format_value

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

KINDS = str
_CONVERSIONS = {"a": ascii_repr, "r": repr, "s": str}


def of(holder: Any, name: str) -> Any:
    """What to call that method on."""
    return Template(holder) if isinstance(holder, str) else holder


class Template:
    def __init__(self, text: str) -> None:
        self._text = text

    def format(self, *args: Any, **keywords: Any) -> str:
        return _Filler(args, keywords).fill(self._text)

    def format_map(self, mapping: Any) -> str:
        return _Filler((), mapping).fill(self._text)


class _Filler:
    def __init__(self, args: tuple[Any, ...], keywords: Any) -> None:
        self._args, self._keywords = args, keywords
        self._taken = 0

    def fill(self, text: str) -> str:
        pieces = []
        while True:
            before, brace, text = text.partition("{")
            pieces.append(before.replace("}}", "}"))
            if not brace:
                return "".join(pieces)
            if text.startswith("{"):
                pieces.append("{")
                text = text[1:]
            else:
                end = text.index("}")
                while text.count("{", 0, end) > text.count("}", 0, end):
                    end = text.index("}", end + 1)
                pieces.append(self._field(text[:end]))
                text = text[end + 1 :]

    def _field(self, field: str) -> str:
        name, _, spec = field.partition(":")
        name, _, conversion = name.partition("!")
        value = self._value(name)
        return format_value(
            _CONVERSIONS[conversion](value) if conversion else value, self.fill(spec)
        )

    def _value(self, name: str) -> Any:
        first, *steps = name.replace("[", ".[").split(".")
        if not first:
            first = str(self._taken)
            self._taken += 1
        value = self._args[int(first)] if first.isdigit() else self._keywords[first]
        for step in steps:
            key = step[1:-1]
            value = (
                value[int(key) if key.isdigit() else key]
                if step[0] == "["
                else getattr(value, step)
            )
        return value
