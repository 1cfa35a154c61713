"""Fields such as `{score:05}`, which MicroPython gets right for an int or for ASCII."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_INT, _STR = int, str  # quicker to find than the built-in names


def fill(template: str, widths: tuple[int, ...], bare: str, specs: Any, *values: Any) -> str:
    """`widths` numbers the values that stand within specs. `_py_formats.fill` takes the rest."""
    is_simple = True
    for index in widths:
        is_simple = is_simple and values[index].__class__ is _INT
    for index, _ in specs:
        value = values[index]
        kind = value.__class__
        if kind is not _INT and (kind is not _STR or len(value.encode()) != len(value)):
            is_simple = False
    if is_simple:
        return template.format(*values)
    import _py_formats

    return _py_formats.fill(bare, specs, *values)
