"""One save in /sd/saves.

A store replaces only what it has read or written, so that a good save never gives way to the
defaults of a game that could not load it, or to a game from another card.
"""

import os
from errno import EACCES, EIO, ENOENT

from micropython import const

from firmware.storage import fixed_file, save_file
from firmware.storage.errors import CARD_FAILING, ENOSPC, CardError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from firmware.storage.card import Card
    from firmware.storage.save_file import Chunks, Record, SaveFile

_FOLDER = const("/sd/saves")
_NOTHING = const((0, (), 0))


class SaveStore:
    def __init__(self, card: "Card", name: str) -> None:
        self._card = card
        self._name = name
        self._identity: int | None = None  # of the card that the save is on
        self._known: tuple[int, ...] | None = None  # checksums of the data that it may replace

    def read(self) -> "bytes | None":
        """None if nothing is stored. Raises CardError."""
        return b"".join(self.read_chunks()) or None

    def read_chunks(self) -> "Chunks":
        """The same, for data that the heap may have no gap for."""
        self._known = ()
        self._identity = None
        self._card.mount()
        try:
            _, data, checksum = save_file.record_of(self._name, self._newest) or _NOTHING
        except OSError as error:
            raise self._explained(error)
        self._identity = self._card.identity
        self._known = (checksum,)
        return data if any(data) else ()

    def write(self, *data: bytes) -> None:
        """Raises CardError, and then the old save is kept."""
        self._card.mount(writing=True)
        if self._identity not in (None, self._card.identity):
            raise CardError("Card was swapped. Put the first one back")
        records: dict[str, Record | None] = {}

        def newest(file: "SaveFile") -> "Record | None":
            if file.name not in records:
                records[file.name] = self._newest(file, whole=False)
            return records[file.name]

        try:
            _, old, checksum = save_file.record_of(self._name, newest) or _NOTHING
            if any(old) and self._known is not None and checksum not in self._known:
                raise CardError("Card has a save that was not loaded. Restart")
            self._identity = self._card.identity
            # A write that fails may still have landed.
            self._known = checksum, save_file.checksum_of(data)
            for file, content in save_file.writes_for(self._name, data):
                self._put(file, newest(file), content)
        except OSError as error:
            raise self._explained(error)

    def _put(self, file: "SaveFile", record: "Record | None", data: "Chunks") -> None:
        path = _FOLDER + "/" + file.name
        if not record:
            if fixed_file.size(_FOLDER) < 0:
                os.mkdir(_FOLDER)
            fixed_file.create(path, file.new(data))
        elif file.name != self._name or b"".join(record[1]) != data[0]:  # only the small is whole
            fixed_file.overwrite(self._card.volume, path, *file.next_slot(record[0], data))

    def _explained(self, error: OSError) -> CardError:
        self._card.unmount()
        # FatFs says "denied" when a folder cannot grow, and for a read-only file.
        is_full = error.errno in (ENOSPC, EACCES)
        return CardError("Card is full or locked" if is_full else CARD_FAILING)

    def _newest(self, file: "SaveFile", whole: bool = True) -> "Record | None":
        """Raises OSError if there is no sound slot, and the card would not read one."""
        stream: Any = None
        failure = None
        is_missing = False

        def read(start: int, length: int) -> bytes:
            nonlocal stream, failure, is_missing
            if is_missing:
                return b""
            try:
                stream = stream or open(_FOLDER + "/" + file.name, "rb")  # noqa: SIM115
                stream.seek(start)
                data: bytes = stream.read(length)
                return data
            except OSError as error:
                stream = None  # the error sticks to it
                is_missing = error.errno == ENOENT
                # With the card itself sound, EIO means that the entry is torn and leads nowhere.
                if not is_missing and (error.errno != EIO or self._card.failed):
                    failure = error
                return b""

        record = file.newest(read, whole)
        if stream:
            stream.close()
        if failure and not record:
            raise failure
        return record
