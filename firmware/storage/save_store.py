"""One save in /sd/saves.

A store replaces only what it has read or written, so that a good save never gives way to the
defaults of a game that could not load it, or to a game from another card.
"""

import os
from binascii import crc32
from errno import EACCES, EIO, ENOENT

from micropython import const

from firmware.storage import fixed_file, save_file
from firmware.storage.errors import CARD_FAILING, CardError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.storage.card import Card
    from firmware.storage.save_file import Record

_FOLDER = const("/sd/saves")


class SaveStore:
    def __init__(self, card: "Card", name: str) -> None:
        self._card = card
        self._name = name
        self._path = _FOLDER + "/" + name
        self._identity: int | None = None  # of the card that the save is on
        self._known: tuple[int, ...] | None = None  # checksums of the data that it may replace

    def read(self) -> "bytes | None":
        """None if nothing is stored. Raises CardError."""
        self._known = ()
        self._identity = None
        self._card.mount()
        try:
            record = self._newest()
        except OSError as error:
            raise self._explained(error)
        data = record[1] if record else b""
        self._identity = self._card.identity
        self._known = (crc32(data),)
        return data or None

    def write(self, data: bytes) -> None:
        """Raises CardError, and then the old save is kept."""
        self._card.mount(writing=True)
        if self._identity not in (None, self._card.identity):
            raise CardError("Card was swapped. Put the first one back")
        try:
            record = self._newest()
            old = record[1] if record else b""
            if old and self._known is not None and crc32(old) not in self._known:
                raise CardError("Card has a save that was not loaded. Restart")
            if data == old:
                return
            self._identity = self._card.identity
            self._known = crc32(old), crc32(data)  # a write that fails may still have landed
            if record:
                start, blocks = save_file.next_slot(self._name, record, data)
                fixed_file.overwrite(self._card.volume, self._path, start, [blocks])
            else:
                if fixed_file.size(_FOLDER) < 0:
                    os.mkdir(_FOLDER)
                fixed_file.create(self._path, [save_file.new_file(self._name, data)])
        except OSError as error:
            raise self._explained(error)

    def _explained(self, error: OSError) -> CardError:
        self._card.unmount()
        # FatFs says "denied" when a folder cannot grow, and for a read-only file.
        is_full = error.errno in (fixed_file.ENOSPC, EACCES)
        return CardError("Card is full or locked" if is_full else CARD_FAILING)

    def _newest(self) -> "Record | None":
        """Raises OSError if there is no sound slot, and the card would not read one."""
        slots = []
        file = failure = None
        for start in save_file.SLOT_STARTS:
            try:
                file = file or open(self._path, "rb")  # noqa: SIM115
                file.seek(start)
                header = file.read(save_file.HEADER_BYTES)
                slots.append(header + file.read(save_file.data_length(header)))
            except OSError as error:
                if error.errno == ENOENT:
                    return None
                file = None  # the error sticks to it
                # With the card itself sound, the file's entry is torn and leads nowhere.
                if error.errno != EIO or self._card.failed:
                    failure = error
        if file:
            file.close()
        record = save_file.newest(self._name, slots)
        if failure and not record:
            raise failure
        return record
