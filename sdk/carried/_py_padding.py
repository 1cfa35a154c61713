"""Fields with no type, such as `{score:05}`. Most are for ints, and need nothing more."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def pad(value: Any, template: str) -> str:
    kind = value.__class__
    if kind is int or (kind is str and len(value.encode()) == len(value)):
        return template.format(value)
    import _py_formats

    return _py_formats.format_value(value, template[2:-1])
