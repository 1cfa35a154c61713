"""A game's save as the SDK takes it: a failure is told to the player, and not raised.

The game's music and effects switches are kept with it, as white space after the JSON.
"""

from micropython import const

from firmware.storage.errors import CardError
from pillbox import sound

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from firmware.interface import Parts

_MUSIC_OFF = const(b"\t")
_EFFECTS_OFF = const(b"\n")
_BOTH_OFF = const(b"\t\n")


class GameSave:
    def __init__(self, parts: "Parts", name: str, refuse: "Callable[[object], None]") -> None:
        self._open = parts.store
        self._name = name
        self._store = parts.store(name)
        self._reads = 0
        self.refuse = refuse
        self._json = b""  # as last read or written
        self._switches: bytes | None = None  # as last read, or offered to the card

    def read(self) -> "bytes | None":
        self._reads += 1
        try:
            data = self._store.read() or b""
        except CardError as error:
            self.refuse(error)
            return None
        self._json = data.rstrip()
        if self._switches is None:
            self._switches = data[len(self._json) :]
            sound.music_muted = sound.music_muted or _MUSIC_OFF in self._switches
            sound.effects_muted = sound.effects_muted or _EFFECTS_OFF in self._switches
        return self._json or None

    def write(self, data: bytes) -> bool:
        try:
            self._write(data)
        except CardError as error:
            self.refuse(error)
            return False
        return True

    def is_in_use(self) -> bool:
        """Whether it holds something, and the game has looked at it."""
        return bool(self._json) and self._reads > 1  # the SDK makes the first for itself

    def erase(self) -> str:
        """Copy it to a save of another name, which is returned, and empty it. Raises CardError."""
        data = self._store.read() or b""
        number = 0
        while True:
            number += 1
            name = "erased%d-%s" % (number, self._name[-50:])
            copy = self._open(name)
            if copy.read() in (None, data):
                break
        copy.write(data)
        self._write(b"")
        return name

    def keep_switches(self) -> None:
        """Store them if they have changed. They are not worth a notice, or a second try."""
        if _switches() != (self._switches or b""):
            try:
                self._write(self._json)
            except CardError:
                pass

    def _write(self, data: bytes) -> None:
        self._switches = _switches()
        self._store.write(data + self._switches)
        self._json = data


def _switches() -> bytes:
    if sound.music_muted:
        return _BOTH_OFF if sound.effects_muted else _MUSIC_OFF
    return _EFFECTS_OFF if sound.effects_muted else b""
