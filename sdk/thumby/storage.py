"""What a game has stored, and the player's choice of picture. It is the value of the ROM's save.

docs/internals/save-format.md gives its keys.
"""

from binascii import a2b_base64, b2a_base64

from micropython import const

from pillbox import save

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

QUOTA = const(40_000)  # in Base64, this stays within a save's limit

_VERSION = const(1)
_ENTRY_BYTES = const(16)
_FRAMES_BETWEEN_WRITES = const(60)
_ENOSPC = const(28)


class Storage:
    def __init__(self) -> None:
        stored: Any = save.load(None) or {"thumby": _VERSION}
        if stored["thumby"] > _VERSION:
            raise ValueError("the save is of a newer kind. Update the firmware")
        # By path: a file's bytes, True for a folder, or False for what is removed from the ROM's.
        self.entries: dict[str, bytes | bool] = {
            path: a2b_base64(entry) if isinstance(entry, str) else entry
            for path, entry in stored.get("files", {}).items()
        }
        self.options: dict[str, bool] = stored.get("options", {})
        self._is_changed = self._has_failed = False
        self._frames_to_wait = 0

    def room(self, path: str) -> int:
        """The most bytes that the file at this path may hold."""
        taken = _ENTRY_BYTES + 2 * len(path.encode())
        for other, entry in self.entries.items():
            if other != path:
                taken += _ENTRY_BYTES + 2 * len(other.encode())
                taken += len(entry) if isinstance(entry, bytes) else 0
        return QUOTA - taken

    def put(self, path: str, entry: "bytes | bool") -> None:
        if self.entries.get(path) != entry:
            check_fits(len(entry) if isinstance(entry, bytes) else 0, self.room(path))
            self.entries[path] = entry
            self._is_changed = True

    def forget(self, path: str) -> None:
        del self.entries[path]
        self._is_changed = True

    def toggle(self, option: str) -> None:
        self.options[option] = not self.options.get(option)
        self._is_changed = True

    def tick(self) -> None:
        """Call in each frame. A game that saves all the time has the card written once a second."""
        if self._frames_to_wait:
            self._frames_to_wait -= 1
        elif self._is_changed:
            self._frames_to_wait = _FRAMES_BETWEEN_WRITES
            try:
                self.write()
            except MemoryError:
                pass  # the game may leave more room in a second, and will as it ends

    def write(self) -> None:
        """The firmware tells the player of a failure. The next change, or the end, tries again."""
        if self._is_changed or self._has_failed:
            files = {
                path: _base64(entry) if isinstance(entry, bytes) else entry
                for path, entry in self.entries.items()
            }
            value = {"thumby": _VERSION, "files": files, "options": self.options}
            self._has_failed = not save.store(value)
            self._is_changed = False


def _base64(content: bytes) -> str:
    return str(b2a_base64(content, newline=False), "ascii")  # type: ignore[call-arg]


def check_fits(size: int, room: int) -> None:
    if size > room:
        raise OSError(_ENOSPC, "a game may store %d bytes" % QUOTA)
