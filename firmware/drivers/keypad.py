"""Six buttons, watched by interrupts so that a tap in a long frame is not missed.

Edges that follow each other closely are one burst. A burst counts from its first edge, so
debouncing adds no delay.
"""

from time import ticks_add, ticks_diff, ticks_ms

from machine import Pin
from micropython import const

from firmware.transient import load

_QUIET_MS = const(10)  # this long without an edge ends a burst

# What is known of each button. One list for each is quicker than a global for each of these.
_TIME = const(0)  # of the latest edge
_LEVEL = const(1)  # after that edge; 0 is down
_BEFORE = const(2)  # the level before the latest burst
# Only the interrupt writes _TAPS and only poll() writes _SEEN, so neither needs a lock.
_TAPS = const(3)
_SEEN = const(4)

_pins = [Pin(name, Pin.IN, Pin.PULL_UP) for name in load("config").WIRING["buttons"]]
_buttons = [[ticks_add(ticks_ms(), -_QUIET_MS), pin(), pin(), 0, 0] for pin in _pins]
_held = 0
_stirred = bytearray(pin() ^ 1 for pin in _pins)  # 1 for each button that needs a look


def poll() -> int:
    """The buttons held in this frame. Taps that piled up are played out one after another."""
    global _held
    stirred = _stirred  # a local name is quicker
    index = stirred.find(b"\1")
    while index >= 0:
        stirred[index] = 0
        button = _buttons[index]
        # Levels are read before taps: an interrupt in between then counts a press once.
        level = settled = button[_LEVEL]
        if level == button[_BEFORE] and _bouncing(button):
            level ^= 1
        if button[_TAPS] != button[_SEEN]:
            level = _held >> index & 1
            button[_SEEN] += 1 - level
        if level != settled or button[_TAPS] != button[_SEEN]:
            stirred[index] = 1
        _held = (_held | 1 << index) ^ level << index
        index = stirred.find(b"\1", index + 1)
    return _held


def _edge(pin: Pin) -> None:
    index = _pins.index(pin)
    button = _buttons[index]
    if not _bouncing(button):
        button[_BEFORE] = button[_LEVEL]
        button[_TAPS] += button[_LEVEL]
    button[_TIME] = ticks_ms()
    button[_LEVEL] = pin()
    _stirred[index] = 1


def _bouncing(button: "list[int]") -> bool:
    # After days without an edge the difference turns negative.
    return 0 <= ticks_diff(ticks_ms(), button[_TIME]) < _QUIET_MS


for pin in _pins:
    pin.irq(_edge, hard=True)
