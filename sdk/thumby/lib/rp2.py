"""`rp2`. Games define programs for its state machines even where they go on to do without them."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable


class PIO:
    IN_LOW, IN_HIGH, OUT_LOW, OUT_HIGH = range(4)
    SHIFT_LEFT, SHIFT_RIGHT = range(2)
    JOIN_NONE, JOIN_TX, JOIN_RX = range(3)


def asm_pio(**settings: object) -> "Callable[[object], object]":
    return lambda program: program


def StateMachine(*arguments: object, **settings: object) -> None:
    raise NotImplementedError("this game needs the state machines of Thumby's processor")
