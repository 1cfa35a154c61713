"""Thumby's one square wave."""

from micropython import const

from pillbox import sound

_ENDLESS_MS = const(1_000_000)


def play(hz: float, ms: float = _ENDLESS_MS) -> None:
    if hz > 0 and ms > 0:
        sound.tone(hz, min(ms, _ENDLESS_MS))
    else:
        sound.stop()
