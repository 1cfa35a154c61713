"""Six buttons, watched by interrupts so that a tap in a long frame is not missed.

Edges that follow each other closely are one burst. A burst counts from its first edge, so
debouncing adds no delay.
"""

from time import ticks_add, ticks_diff, ticks_ms

from machine import Pin
from micropython import const

_QUIET_MS = const(10)  # this long without an edge ends a burst


class _Button:
    def __init__(self, keypad: "Keypad", name: str) -> None:
        self.keypad = keypad
        self.pin = pin = Pin(name, Pin.IN, Pin.PULL_UP)
        # Only the interrupt writes `taps` and only poll() writes `seen`, so neither needs a lock.
        self.taps = self.seen = 0
        self.time = ticks_add(ticks_ms(), -_QUIET_MS)
        self.down = self.closing = not pin()
        pin.irq(self.edge, hard=True)

    def edge(self, pin: Pin) -> None:
        if not self.bouncing():
            self.closing = not self.down
            self.taps += self.closing
        self.time = ticks_ms()
        self.down = not pin()
        self.keypad.stirred = True

    def bouncing(self) -> bool:
        # After days without an edge the difference turns negative.
        return 0 <= ticks_diff(ticks_ms(), self.time) < _QUIET_MS


class Keypad:
    def __init__(self, names: tuple[str, ...]) -> None:
        self.stirred = True
        self.held = 0
        self.buttons = [_Button(self, name) for name in names]

    def poll(self) -> int:
        """The buttons held in this frame. Taps that piled up are played out one after another."""
        if self.stirred:
            self.stirred = False
            held = 0
            bit = 1
            for button in self.buttons:
                # Levels are read before taps: an interrupt in between then counts a press once.
                settled = button.down
                down = settled
                if settled != button.closing and button.bouncing():
                    down = button.closing
                if button.taps != button.seen:
                    down = not self.held & bit
                    button.seen += down
                if down:
                    held |= bit
                if down != settled or button.taps != button.seen:
                    self.stirred = True
                bit <<= 1
            self.held = held
        return self.held
