"""Six buttons, watched by interrupts so that a tap in a long frame is not missed.

Edges that follow each other closely are one burst. A burst counts from its first edge, so
debouncing adds no delay.
"""

from time import ticks_add, ticks_diff, ticks_ms

from machine import Pin
from micropython import const

from firmware.transient import load

_QUIET_MS = const(10)  # this long without an edge ends a burst

_pins = [Pin(name, Pin.IN, Pin.PULL_UP) for name in load("config").WIRING["buttons"]]
_times = [ticks_add(ticks_ms(), -_QUIET_MS)] * 6  # of the latest edges
_levels = [pin() for pin in _pins]  # after those edges; 0 is down
_before = _levels[:]  # the levels before the latest bursts
# Only the interrupt writes _taps and only poll() writes _seen, so neither needs a lock.
_taps = [0] * 6
_seen = [0] * 6
_held = 0
_stirred = bytearray(level ^ 1 for level in _levels)  # 1 for each button that needs a look


def poll() -> int:
    """The buttons held in this frame. Taps that piled up are played out one after another."""
    global _held
    index = _stirred.find(b"\1")
    while index >= 0:
        _stirred[index] = 0
        # Levels are read before taps: an interrupt in between then counts a press once.
        level = settled = _levels[index]
        if level == _before[index] and _bouncing(index):
            level ^= 1
        if _taps[index] != _seen[index]:
            level = _held >> index & 1
            _seen[index] += 1 - level
        if level != settled or _taps[index] != _seen[index]:
            _stirred[index] = 1
        _held = (_held | 1 << index) ^ level << index
        index = _stirred.find(b"\1", index + 1)
    return _held


def _edge(pin: Pin) -> None:
    index = _pins.index(pin)
    if not _bouncing(index):
        _before[index] = _levels[index]
        _taps[index] += _levels[index]
    _times[index] = ticks_ms()
    _levels[index] = pin()
    _stirred[index] = 1


def _bouncing(index: int) -> bool:
    # After days without an edge the difference turns negative.
    return 0 <= ticks_diff(ticks_ms(), _times[index]) < _QUIET_MS


for pin in _pins:
    pin.irq(_edge, hard=True)
