"""Six push buttons, each closing a pin to ground."""

from functools import partial

from pillbox_emulator.devices.clock import MILLISECOND, Clock
from pillbox_emulator.devices.gpio import Gpio

NAMES = ("left", "right", "up", "down", "key1", "key2")
LEFT, RIGHT, UP, DOWN, KEY1, KEY2 = (1 << bit for bit in range(6))
ALL = 63

FASTEST_FINGER = 12 * MILLISECOND


class Buttons:
    def __init__(self, clock: Clock, gpio: Gpio, pins: list[int]) -> None:
        self.held = 0
        # After each change the contact flips back, and forth again, at these delays in ns.
        self.bounces: tuple[tuple[int, int], ...] = ()
        self._clock = clock
        self._gpio = gpio
        self._pins = pins
        self._changed_at = [-FASTEST_FINGER] * len(pins)

    def hold(self, mask: int) -> None:
        """From now on exactly these buttons are down."""
        for bit in self._changes(mask):
            down = bool(mask >> bit & 1)
            self._changed_at[bit] = self._clock.now
            self._contact(bit, down)
            for back, forth in self.bounces:
                self._clock.after(back, partial(self._contact, bit, not down))
                self._clock.after(forth, partial(self._contact, bit, down))
        self.held = mask

    def too_soon(self, mask: int) -> int:
        """How many ns must pass before a finger could make this change."""
        ready = (self._changed_at[bit] + FASTEST_FINGER for bit in self._changes(mask))
        return max(0, max(ready, default=0) - self._clock.now)

    def _changes(self, mask: int) -> list[int]:
        return [bit for bit in range(len(self._pins)) if (mask ^ self.held) >> bit & 1]

    def _contact(self, bit: int, closed: bool) -> None:
        self._gpio.drive(self._pins[bit], 0 if closed else None)
