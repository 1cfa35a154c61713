"""Says which argument of an SDK call is wrong, and what it takes.

Compiled calls have their numbers checked by their annotations. A call in bytecode may do its work
in a `try`, and look at its arguments only once that has failed, so that a right call pays nothing.
An argument that is only kept for later is checked at once, or the error would name another line.
"""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any


class Kind:
    """What an argument takes: an instance of `types` for which `allows`, if given, is true."""

    def __init__(
        self,
        wording: str,
        types: "type | tuple[type, ...]",
        allows: "Callable[[Any], bool] | None" = None,
    ) -> None:
        self.wording = wording
        self.types = types
        self.allows = allows


def _is_sequence(value: "Any") -> bool:
    try:
        len(value)
    except TypeError:
        return False
    return not isinstance(value, str)


# In MicroPython a bool is no int.
NUMBER = Kind("a number", (int, float, bool))
FINITE = Kind("a finite number", (int, float, bool), lambda value: value - value == 0)
INTEGER = Kind("a whole number", (int, bool))
TEXT = Kind("a str", str)
SEQUENCE = Kind("a list or a tuple", object, _is_sequence)
BUTTONS = Kind("a button such as buttons.KEY1, or several joined with |", (int, bool))


def check(kind: Kind, names: str, *values: object) -> None:
    """Raise TypeError or ValueError if a value is not of that `kind`. Spaces part the `names`."""
    for at, value in enumerate(values):
        if not isinstance(value, kind.types):
            raise TypeError(_complaint(names.split()[at], kind, value))
        plain = int(value) if isinstance(value, int) else value  # no int compares with an IntEnum
        if kind.allows and not kind.allows(plain):
            error = TypeError if kind.types is object else ValueError
            raise error(_complaint(names.split()[at], kind, value))


def _complaint(name: str, kind: Kind, value: object) -> str:
    from pillbox._annotations import shown  # which only a game that fails has to load

    return "%s must be %s, not %s" % (name, kind.wording, shown(value))
