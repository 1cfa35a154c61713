"""The six buttons."""

from pillbox import compiled
from thumby import clock as _clock
from thumby import keys as _keys
from thumby.lib.thumbyHardware import swA, swB, swD, swL, swR, swU

TYPE_CHECKING = False
if TYPE_CHECKING:
    from thumby.lib.machine import Pin


@compiled
class ButtonClass:
    def __init__(self, pin: "Pin") -> None:
        self.pin = pin
        self._key = _keys.OF_PIN[pin.number]
        self._was_down = self._is_remembered = False

    def pressed(self) -> bool:
        _clock.note_reading()
        return _keys.held & self._key != 0

    def justPressed(self) -> bool:
        _clock.note_reading()
        self.update()
        is_new, self._is_remembered = self._is_remembered, False
        return is_new

    def update(self) -> None:
        is_down = _keys.held & self._key != 0
        if is_down and not self._was_down:
            self._is_remembered = True
        self._was_down = is_down


_ALL = tuple(ButtonClass(pin) for pin in (swA, swB, swU, swD, swL, swR))
buttonA, buttonB, buttonU, buttonD, buttonL, buttonR = _ALL
_ACTION, _DPAD = _ALL[:2], _ALL[2:]


def inputPressed() -> bool:
    return _is_any_down(_keys.ACTION | _keys.DPAD)


def actionPressed() -> bool:
    return _is_any_down(_keys.ACTION)


def dpadPressed() -> bool:
    return _is_any_down(_keys.DPAD)


def inputJustPressed() -> bool:
    return _is_any_new(_ALL)


def actionJustPressed() -> bool:
    return _is_any_new(_ACTION)


def dpadJustPressed() -> bool:
    return _is_any_new(_DPAD)


def _update_all() -> None:
    for button in _ALL:
        button.update()


def _is_any_down(keys: int) -> bool:
    _clock.note_reading()
    return _keys.held & keys != 0


def _is_any_new(buttons: "tuple[ButtonClass, ...]") -> bool:
    for button in buttons:  # noqa: SIM110
        if button.justPressed():
            return True
    return False
