"""Stands in for `typing`, and for `|` between types."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

INT = (int, bool)


def same(value: Any) -> Any:
    """What `NewType` makes."""
    return value


def assert_never(value: Any) -> None:
    raise AssertionError("no case for %r" % (value,))


def union(*operands: Any) -> Any:
    """A tuple that `isinstance` takes, or `a | b` if they are no types."""
    kinds: tuple[Any, ...] = ()
    for operand in operands:
        if operand is int:
            kinds += INT
        elif operand is None or operand is same:
            kinds += (type(operand),)
        elif isinstance(operand, type):
            kinds += (operand,)
        elif type(operand) is tuple:
            kinds += operand
        elif type(operand).__name__ == "EnumType":
            kinds += (operand._class_,)
        else:
            return operands[0] | operands[1]
    return kinds
