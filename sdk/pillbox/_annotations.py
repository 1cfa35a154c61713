"""Holds the values in `@compiled` code to their annotations, on every core.

ROMs call `check`, `check_field`, `INT` and `FLOAT`, so those stay for good.
"""

from array import array

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, NoReturn

INT = int
FLOAT = float

_LONGEST_SHOWN = 20  # the crash screen has room for about 120 characters

# The least value of each, and its bits.
_INTEGERS = {
    "int": (-0x80000000, 32),
    "uint32": (0, 32),
    "uint24": (0, 24),
    "int16": (-0x8000, 16),
    "uint16": (0, 16),
    "uint8": (0, 8),
}
_TYPES = {"bool": bool, "bytearray": bytearray, "bytes": (bytes, bytearray)}


def check(value: "Any", kind: "Any", name: str) -> "Any":
    """Gives the value as `kind` has it. That is a class, a type's name or an array's typecode."""
    if kind == "float" and value.__class__ is INT:  # as in `Vec(1, 0)`
        return FLOAT(value)
    if kind in _INTEGERS:
        if isinstance(value, (int, bool)):
            least, bits = _INTEGERS[kind]
            if least <= int(value) < least + (1 << bits):
                return int(value)
            raise OverflowError("%s does not fit in %d bits, as %s" % (name, bits, kind))
    elif kind == "float" or kind == "number":
        if isinstance(value, (float, int, bool)):
            return float(value) if kind == "float" else value
    elif not isinstance(kind, str):
        if isinstance(value, kind):
            return value
    elif kind in _TYPES:
        if isinstance(value, _TYPES[kind]):  # type: ignore[arg-type]
            return value
    elif type(value) is array and repr(value[:0])[7] == kind:  # MicroPython has no `typecode`
        return value
    refuse(value, kind, name)


def refuse(value: "Any", kind: "Any", name: str) -> "NoReturn":
    if not isinstance(kind, str):
        kind = kind.__name__
    elif len(kind) == 1:
        kind = "array('%s')" % kind
    elif kind in _INTEGERS:
        kind = "whole number"
    elif kind == "float":
        kind = "number"
    wording = ("an " if kind[0] in "AEIOaeio" else "a ") + kind
    raise TypeError("%s must be %s, not %s" % (name, wording, shown(value)))


def check_field(record: "Any", name: str, kind: str) -> bool:
    """Likewise for a field of a frozen dataclass. Returns True, so that checks can be chained."""
    object.__setattr__(record, name, check(getattr(record, name), kind, name))
    return True


def shown(value: object) -> str:
    """A wrong value, in a few words."""
    if isinstance(value, str):  # not repr(), which escapes accents on the console
        return "'" + value[:_LONGEST_SHOWN] + ("...'" if len(value) > _LONGEST_SHOWN else "'")
    if value is None or isinstance(value, (int, bool)):
        return str(value)
    if isinstance(value, float):  # with only the digits that every core agrees on
        return "the float %.5g" % value
    if isinstance(value, type):
        return "the class " + value.__name__
    name = type(value).__name__
    return ("an " if name[0] in "AEIOaeio" else "a ") + name
