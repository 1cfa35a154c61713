"""The link cable, with nobody at its other end."""

from thumby import clock as _clock


class _Link:
    def send(self, data: bytes) -> bool:
        _clock.note_reading()
        return False

    def receive(self) -> None:
        _clock.note_reading()


link = _Link()
