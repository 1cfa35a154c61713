"""`machine`, as on Thumby. Nothing here reaches the console's real pins or registers."""

import sys as _sys
from time import ticks_add as _ticks_add
from time import ticks_diff as _ticks_diff

from thumby import buzzer as _buzzer
from thumby import clock as _clock
from thumby import keys as _keys
from thumby.lib import emulator as _emulator

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

_BUZZER_PIN = 28
_FULL_BATTERY = 37_000
_SHOW_REGISTER = 0xD000001C  # Thumby's own emulator watches it
_IDLE_US = 1000

_hz = 125_000_000


def reset() -> None:
    raise SystemExit


soft_reset = reset


def freq(hz: "int | None" = None) -> "int | None":
    global _hz
    if hz is None:
        return _hz
    _hz = hz
    return None


def idle() -> None:
    _clock.wait_us(_IDLE_US)


def lightsleep(ms: int = 0) -> None:
    _clock.wait_us(1000 * ms or _IDLE_US)


def unique_id() -> bytes:
    return b"Pillbox\0"


class Pin:
    IN, OUT, OPEN_DRAIN = range(3)
    PULL_UP, PULL_DOWN = 1, 2

    def __init__(self, number: int, *arguments: object, **settings: object) -> None:
        self.number = number
        self._key = _keys.OF_PIN.get(number, 0)

    def init(self, *arguments: object, **settings: object) -> None:
        pass

    def value(self, level: object = None) -> int:
        _clock.note_reading()
        return 0 if _keys.held & self._key else 1

    __call__ = value
    on = off = high = low = toggle = init


class PWM:
    def __init__(self, pin: Pin, freq: int = 0, duty_u16: int = 0) -> None:
        self._is_buzzer = pin.number == _BUZZER_PIN
        self._hz, self._duty = freq, 0
        if duty_u16:
            self.duty_u16(duty_u16)

    def freq(self, hz: "int | None" = None) -> int:
        if hz is not None:
            self._hz = hz
            if self._duty:
                self.duty_u16(self._duty)
        return self._hz

    def duty_u16(self, duty: "int | None" = None) -> int:
        if duty is not None:
            self._duty = duty
            if self._is_buzzer:
                _buzzer.play(self._hz if duty else 0)
        return self._duty

    def deinit(self) -> None:
        self.duty_u16(0)


class ADC:
    def __init__(self, pin: object) -> None:
        pass

    def read_u16(self) -> int:
        return _FULL_BATTERY


class SPI:
    """A bus with nothing on it."""

    def __init__(self, *arguments: object, **settings: object) -> None:
        pass

    init = deinit = __init__

    def write(self, data: bytes) -> int:
        return len(data)


class UART(SPI):
    def any(self) -> int:
        _clock.note_reading()
        return 0

    def read(self, *arguments: object) -> None:
        _clock.note_reading()

    readinto = readline = read

    def txdone(self) -> bool:
        return True


class Timer:
    """Its callbacks come between frames."""

    ONE_SHOT, PERIODIC = range(2)

    def __init__(self, number: int = -1, **settings: "Any") -> None:
        self._poll = self._call_if_due
        self._is_calling = False
        if settings:
            self.init(**settings)

    def init(
        self,
        mode: int = PERIODIC,
        period: int = 1000,
        freq: float = 0,
        callback: "Callable[[Timer], object] | None" = None,
    ) -> None:
        self.deinit()
        self._mode, self._callback = mode, callback
        self._period = max(round(1000 / freq) if freq else int(period), 1)
        self._due = _ticks_add(_clock.now_ms(), self._period)
        _clock.each_frame += (self._poll,)

    def deinit(self) -> None:
        _clock.each_frame = tuple(poll for poll in _clock.each_frame if poll is not self._poll)

    def _call_if_due(self) -> None:
        now = _clock.now_ms()
        while self._poll in _clock.each_frame and not self._is_calling:
            if _ticks_diff(now, self._due) < 0:
                return
            self._due = _ticks_add(self._due, self._period)
            if self._mode == Timer.ONE_SHOT:
                self.deinit()
            self._is_calling = True
            try:
                if self._callback:
                    self._callback(self)
            except Exception as error:  # as on Thumby, the game goes on
                _sys.print_exception(error)
            self._is_calling = False


class _Registers:
    def __getitem__(self, address: int) -> int:
        raise NotImplementedError("this game needs the registers of Thumby's processor")

    def __setitem__(self, address: int, value: int) -> None:
        if address & 0xFFFFFFFF != _SHOW_REGISTER:
            self[address]
        _emulator._show()


mem8 = mem16 = mem32 = _Registers()
