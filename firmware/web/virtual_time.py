"""`time` on a clock that only sleeping moves on. The page sets the pace, and must never block."""

from utime import (  # noqa: F401
    gmtime,
    localtime,
    mktime,
    ticks_add,
    ticks_diff,
    time,
    time_ns,
)

_READING_US = 5  # so that a loop which watches the clock ends
_ms = _us = 0


def sleep_us(microseconds: int) -> None:
    global _ms, _us
    _us += max(microseconds, 0)
    _ms = ticks_add(_ms, _us // 1000)
    _us %= 1000


def sleep_ms(milliseconds: int) -> None:
    sleep_us(milliseconds * 1000)


def sleep(seconds: float) -> None:
    sleep_ms(int(seconds * 1000))


def ticks_ms() -> int:
    sleep_us(_READING_US)
    return _ms


def ticks_us() -> int:
    return (ticks_ms() * 1000 + _us) & 0x3FFFFFFF


ticks_cpu = ticks_us
