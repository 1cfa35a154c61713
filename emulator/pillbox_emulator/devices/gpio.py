"""The chip's pins: their modes, levels and interrupt lines."""

import errno
from collections.abc import Callable

from pillbox_base.board import Board

# The values of machine.Pin's constants on the stm32 port.
IN, OUT, ALT, ANALOG, OPEN_DRAIN, ALT_OPEN_DRAIN = 0, 1, 2, 3, 17, 18
PULL_NONE, PULL_UP, PULL_DOWN = 0, 1, 2

RISING, FALLING = 1, 2


class Pin:
    def __init__(self) -> None:
        self.mode = IN
        self.pull = PULL_NONE
        self.latch = 0  # what the pin drives when it is an output
        self.outside: int | None = None  # what a part drives it to
        self.resistor = 0  # where the circuit leaves it when nothing drives it
        self.level = 0
        self.trigger = 0
        self.pulled_down_by: Pin | None = None  # while that one is high
        self.pulls_down: int | None = None
        self.watcher: Callable[[int], None] | None = None  # a part, told of each new level


class Gpio:
    """Pins are numbered 16 x port + number, as in `Board.pins`."""

    def __init__(self, board: Board) -> None:
        self.pins = {number: Pin() for number in board.pins.values()}
        self.pending: list[int] = []  # pins whose interrupt is due. The core takes them out

    def init(self, number: int, mode: int, pull: int = PULL_NONE, value: int | None = None) -> None:
        if mode not in (IN, OUT, ALT, ANALOG, OPEN_DRAIN, ALT_OPEN_DRAIN):
            raise ValueError(f"invalid pin mode: {mode}")
        if pull not in (PULL_NONE, PULL_UP, PULL_DOWN):
            raise ValueError(f"invalid pin pull: {pull}")
        pin = self.pins[number]
        pin.mode, pin.pull = mode, pull
        if value is not None:
            pin.latch = value
        self._settle(number)

    def write(self, number: int, level: int) -> None:
        """`level` is 0 or 1."""
        pin = self.pins[number]
        pin.latch = level
        if pin.mode != OUT or pin.trigger or pin.pulls_down is not None:
            self._settle(number)
        elif level != pin.level:
            pin.level = level
            if pin.watcher:
                pin.watcher(level)

    def read(self, number: int) -> int:
        return self.pins[number].level

    def irq(self, number: int, trigger: int) -> None:
        """`trigger` is RISING, FALLING, both, or 0 for off."""
        sharing = (n for n, pin in self.pins.items() if pin.trigger and n % 16 == number % 16)
        if trigger and any(other != number for other in sharing):
            raise OSError(errno.EBUSY, f"ExtInt vector {number % 16} is already in use")
        self.pins[number].trigger = trigger

    def drive(self, number: int, level: int | None) -> None:
        """For parts: hold the pin at a level, or let it go."""
        self.pins[number].outside = level
        self._settle(number)

    def connect(self, number: int, watcher: Callable[[int], None], resistor: int = 0) -> None:
        pin = self.pins[number]
        pin.watcher = watcher
        pin.level = pin.resistor = resistor

    def couple(self, control: int, number: int, is_coupled: bool) -> None:
        """While coupled, a high `control` pulls the other pin down, harder than any pull-up."""
        self.pins[control].pulls_down = number if is_coupled else None
        self.pins[number].pulled_down_by = self.pins[control] if is_coupled else None
        self._settle(number)

    def soft_reset(self) -> None:
        self.pending.clear()
        for pin in self.pins.values():
            pin.trigger = 0

    def hard_reset(self) -> None:
        self.soft_reset()
        for number in self.pins:
            self.init(number, IN, value=0)

    def _settle(self, number: int) -> None:
        pin = self.pins[number]
        if pin.mode == OUT or (pin.mode == OPEN_DRAIN and not pin.latch):
            level = pin.latch
        elif pin.outside is not None:
            level = pin.outside
        elif pin.pulled_down_by and pin.pulled_down_by.level:
            level = 0
        else:
            level = 1 if pin.pull == PULL_UP else pin.resistor
        if level == pin.level:
            return
        pin.level = level
        if pin.trigger & (RISING if level else FALLING) and number not in self.pending:
            self.pending.append(number)
        if pin.pulls_down is not None:
            self._settle(pin.pulls_down)
        if pin.watcher:
            pin.watcher(level)
