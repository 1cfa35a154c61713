"""The running game's save. It is read once, as the game starts, and the card keeps a copy.

A failure is told to the player, and not raised.
"""

from micropython import const

from firmware import for_starting
from firmware.storage.errors import CardError
from pillbox import _savedata, sound

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from firmware.interface import Parts

_TOO_NEW = const("Save is of a newer kind. Update the firmware")


class GameSave(_savedata.SaveData):
    @for_starting
    def __init__(self, parts: "Parts", name: str, tell: "Callable[[object], None]") -> None:
        self.name = name
        self.file = parts.store(name)
        self._tell = tell
        self._is_too_new = False
        try:
            super().__init__(*self.file.read_chunks())
        except (CardError, ValueError) as error:
            super().__init__()
            self._is_too_new = isinstance(error, ValueError)
            self.fail(_TOO_NEW if self._is_too_new else error)
        self._switches = self.switches()
        sound.music_muted, sound.effects_muted = self._switches
        _savedata.current = self

    def write(self) -> bool:
        try:
            self._write()
        except CardError as error:
            return self.fail(error)
        return True

    def fail(self, reason: object) -> bool:
        print("Cannot save:", reason)
        self._tell(reason)
        return False

    def keep_switches(self) -> None:
        """Store the sound's switches if they have changed. They are not worth a second try."""
        music, effects = self._switches
        if sound.music_muted != music or sound.effects_muted != effects:
            self._switches = bool(sound.music_muted), bool(sound.effects_muted)
            self.set_switches(self._switches)
            self.catch_up()

    def catch_up(self) -> None:
        """Write what the card has missed, if anything. The player is not told again."""
        if self.is_changed:
            try:
                self._write()
            except (CardError, MemoryError):
                pass

    def is_in_use(self) -> bool:
        """Whether it holds something, and the game has looked at it."""
        return self.was_read and not self.is_empty()

    def _write(self) -> None:
        if self._is_too_new:
            raise CardError(_TOO_NEW)
        self.file.write(*self.chunks())
        self.is_changed = False
