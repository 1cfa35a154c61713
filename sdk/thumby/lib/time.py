"""`time`, on the game's clock."""

import time as _time
from time import mktime, ticks_add, ticks_diff  # noqa: F401

from thumby import clock as _clock

_START = _time.mktime((2021, 1, 1, 0, 0, 0, 0, 0))  # where an RP2040's calendar begins
_LEAST_SLEEP_US = 20  # so that time passes in a loop that sleeps for none


def sleep_us(duration: int) -> None:
    _clock.wait_us(max(int(duration), _LEAST_SLEEP_US))


def sleep_ms(duration: int) -> None:
    sleep_us(1000 * int(duration))


def sleep(seconds: float) -> None:
    sleep_ms(int(1000 * seconds))


def ticks_ms() -> int:
    _clock.note_reading()
    return _clock.now_ms()


def ticks_us() -> int:
    _clock.note_reading()
    return _clock.now_us()


ticks_cpu = ticks_us


def time() -> int:
    return _START + ticks_ms() // 1000


def time_ns() -> int:
    return (1000 * _START + ticks_ms()) * 1_000_000


def localtime(seconds: "int | None" = None) -> "tuple[int, ...]":
    return _time.localtime(time() if seconds is None else seconds)


gmtime = localtime
