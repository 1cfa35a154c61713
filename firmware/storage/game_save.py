"""The running game's save. It is read once, as the game starts, and the card keeps a copy.

A failure is told to the player, and not raised.
"""

from micropython import const

from firmware import for_starting, unload
from firmware.config import HEAP
from firmware.storage.errors import CardError
from pillbox import _savedata, sound

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from firmware.interface import Parts

_TOO_NEW = const("Save is of a newer kind. Update the firmware")

# A heap that is small, or has been full, has no room for the code that writes a save. So there it
# is loaded for each.
_is_heap_tight = HEAP < 512 * 1024
_WRITING_MODULES = const(
    (
        "pillbox._savejson",
        "firmware.storage.fixed_file",
        "firmware.storage.save_file",
        "firmware.storage.save_store",
    )
)


class GameSave(_savedata.SaveData):
    @for_starting
    def __init__(
        self,
        parts: "Parts",
        name: str,
        tell: "Callable[[object], None]",
        use_reserve: "Callable[[Callable[[object], None]], None]",
    ) -> None:
        self.name = name
        self._parts = parts
        self._tell = tell
        self._use_reserve = use_reserve
        self._is_too_new = False
        store = parts.store(name)
        try:
            super().__init__(*store.read_chunks())
        except (CardError, ValueError) as error:
            super().__init__()
            self._is_too_new = isinstance(error, ValueError)
            self.fail(_TOO_NEW if self._is_too_new else error)
        self._seen = store.seen  # the store is not kept, so that its code can be unloaded
        self._switches = self.switches()
        sound.music_muted, sound.effects_muted = self._switches
        _savedata.current = self
        _unload_writing_code()

    def store(self, changes: "dict[Any, object]") -> bool:
        try:
            try:
                return super().store(changes)
            except MemoryError:
                self._use_reserve(_load_encoding_code)
            try:
                return super().store(changes)
            finally:
                _unload_writing_code()  # or after a failure the menu would have no room
        except MemoryError:
            return self.fail("Out of memory")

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
        try:
            self._write_once()
        except MemoryError:
            self._use_reserve(_load_file_code)
            self._write_once()
        finally:
            _unload_writing_code()
        self.is_changed = False

    def _write_once(self) -> None:
        store = self._parts.store(self.name)
        store.seen = self._seen
        try:
            store.write(*self.chunks())
        finally:
            self._seen = store.seen


# A full heap has room for one of these two at a time.
def _load_encoding_code(shell: object) -> None:
    _load_afresh(_WRITING_MODULES[:1])


def _load_file_code(shell: object) -> None:
    _load_afresh(_WRITING_MODULES[1:])


def _load_afresh(modules: "tuple[str, ...]") -> None:
    global _is_heap_tight
    _is_heap_tight = True
    _unload_writing_code()  # which may lie scattered
    for name in modules:
        __import__(name)


def _unload_writing_code() -> None:
    if _is_heap_tight:
        unload(_WRITING_MODULES)
