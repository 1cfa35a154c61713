"""Six buttons, watched by interrupts so that a tap in a long frame is not missed.

Edges that follow each other closely are one burst. A burst counts from its first edge, so
debouncing adds no delay.
"""

from time import ticks_add, ticks_diff, ticks_ms

from micropython import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from machine import Pin

_QUIET_MS = const(10)  # this long without an edge ends a burst


class Keypad:
    def __init__(self, pins: "list[Pin]") -> None:
        self._pending = bytearray(b"\1" * len(pins))  # 1 for each button that needs a look
        self._buttons = [_Button(pin, self._pending, index) for index, pin in enumerate(pins)]
        self._held = 0

    def poll(self) -> int:
        """The buttons held in this frame. Taps that piled up are played out one after another."""
        index = self._pending.find(b"\1")
        while index >= 0:
            was_down = self._held >> index & 1
            self._held ^= (was_down ^ self._buttons[index].is_down(was_down)) << index
            index = self._pending.find(b"\1", index + 1)
        return self._held

    def stop(self) -> None:
        """A soft reset wipes the heap before it drops the handlers.

        The press that caused it is about to end, and its handler would run on what is left.
        """
        for button in self._buttons:
            button.pin.irq(None)


class _Button:
    def __init__(self, pin: "Pin", pending: bytearray, index: int) -> None:
        self.pin = pin
        self._pending = pending
        self._index = index
        self._edge_at = ticks_add(ticks_ms(), -_QUIET_MS)
        self._closed = self._closed_before_burst = not pin()
        # Only the interrupt writes the first and only is_down() the second, so there is no lock.
        self._taps = self._taps_played = 0
        pin.irq(self._edge, hard=True)

    def is_down(self, was_down: int) -> bool:
        self._pending[self._index] = 0
        # The contact is read before the taps: an interrupt in between then counts a press once.
        down = closed = self._closed
        if closed == self._closed_before_burst and self._is_bouncing():
            down = not closed
        if self._taps != self._taps_played:
            down = not was_down
            if down:
                self._taps_played += 1
        if down != closed or self._taps != self._taps_played:
            self._pending[self._index] = 1
        return down

    def _edge(self, pin: "Pin") -> None:
        if not self._is_bouncing():
            self._closed_before_burst = self._closed
            if not self._closed:
                self._taps += 1
        self._edge_at = ticks_ms()
        self._closed = not pin()
        self._pending[self._index] = 1

    def _is_bouncing(self) -> bool:
        # After days without an edge the difference turns negative.
        return 0 <= ticks_diff(ticks_ms(), self._edge_at) < _QUIET_MS
