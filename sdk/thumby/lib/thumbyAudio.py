"""Tones."""

from thumby import buzzer as _buzzer
from thumby import clock as _clock
from thumby.lib.thumbyHardware import swBuzzer


class _Audio:
    def __init__(self) -> None:
        self.enabled = 1
        self.pwm = swBuzzer

    def setEnabled(self, setting: int = 1) -> None:
        self.enabled = min(max(setting, 0), 1)

    set_enabled = setEnabled  # some games know it by this name

    def play(self, freq: float, duration: float) -> None:
        if self.enabled:
            _buzzer.play(freq, duration)

    def playBlocking(self, freq: float, duration: float) -> None:
        self.play(freq, duration)
        _clock.wait_us(int(duration * 1000))

    def set(self, freq: float) -> None:
        if self.enabled:
            _buzzer.play(freq)

    def stop(self, timer: object = None) -> None:
        _buzzer.play(0)


audio = _Audio()
