"""A card slot and the card in it, as blocks, with the ways in which real cards go wrong."""

import errno
from collections.abc import Callable
from typing import Protocol

from pillbox_base.errors import PowerCut
from pillbox_emulator.devices.clock import MILLISECOND, Clock

BLOCK = 512
_ZEROS = bytes(BLOCK)
WRITE_NS = 2 * MILLISECOND
_STALL_EVERY, _STALL_NS = 500, 250 * MILLISECOND


class Storage(Protocol):
    blocks: int

    def read(self, block: int) -> bytes: ...

    def write(self, block: int, data: bytes) -> None: ...


class MemoryStorage:
    """Holds only the blocks that were written, so it can be as large as a real card."""

    def __init__(self, blocks: int, written: dict[int, bytes] | None = None) -> None:
        self.blocks = blocks
        self.written = dict(written or {})

    def read(self, block: int) -> bytes:
        return self.written.get(block, _ZEROS)

    def write(self, block: int, data: bytes) -> None:
        self.written[block] = data


class Card:
    def __init__(self, clock: Clock) -> None:
        self.storage: Storage | None = None
        self.insertions = 0  # each one starts the card's controller afresh
        self.serial = 0
        self.kind = "sdhc"  # or "sdsc" (byte addresses), or "v1" (no CMD8 either)
        self.resets_ignored = 0  # this many CMD0 after power-on get no answer
        self.reply_delay = 1  # bytes between a command and its reply. The specification allows 8
        self.start_ns = 30 * MILLISECOND
        self.read_ns = MILLISECOND // 5
        self.write_ns = WRITE_NS
        self.fail_reads = False
        self.fail_writes = False
        self.unreadable: set[int] = set()  # blocks that fail until they are written again
        self.garbled_reads = 0  # this many more blocks get a bit flipped on the SPI wire
        self.garbled_writes = 0
        self.reads = 0
        self.writes = 0
        self.before_write: Callable[[], None] | None = None  # OSError from it fails the write
        self.after_write: Callable[[int], None] | None = None  # told each block's number
        self._clock = clock
        self._cut: tuple[int, Callable[[bytes, bytes], bytes] | None] | None = None

    def insert(self, storage: Storage, serial: int = 1) -> None:
        self.storage, self.serial = storage, serial
        self.insertions += 1

    def eject(self) -> Storage | None:
        storage, self.storage = self.storage, None
        return storage

    def cut_power(self, after: int, tear: Callable[[bytes, bytes], bytes] | None = None) -> None:
        """Let `after` more blocks be written whole, and raise PowerCut during the next.

        That block keeps its old bytes, or gets `tear(old, new)`.
        """
        self._cut = (self.writes + after, tear)

    def read(self, block: int) -> bytes:
        if self.storage is None or self.fail_reads or not 0 <= block < self.storage.blocks:
            raise OSError(errno.EIO)
        if block in self.unreadable:
            raise OSError(errno.EIO)
        self.reads += 1
        return self.storage.read(block)

    def write(self, block: int, data: bytes) -> None:
        if self.storage is None or self.fail_writes or not 0 <= block < self.storage.blocks:
            raise OSError(errno.EIO)
        if self.before_write:
            self.before_write()
        if self._cut and self._cut[0] == self.writes:
            tear, self._cut = self._cut[1], None
            if tear:
                self.storage.write(block, tear(self.storage.read(block), data))
            raise PowerCut
        self.writes += 1
        self.unreadable.discard(block)
        self.storage.write(block, data)
        if self.after_write:
            self.after_write(block)

    def spoil(self, block: int) -> None:
        """Its programming was cut short, so half of it stays erased."""
        if self.storage is not None:
            self.storage.write(block, self.storage.read(block)[: BLOCK // 2].ljust(BLOCK, b"\xff"))

    @property
    def busy_ns(self) -> int:
        """How long the latest write takes. Now and then a card stops to tidy its flash."""
        if self.writes % _STALL_EVERY == _STALL_EVERY - 1:
            return max(self.write_ns, _STALL_NS)
        return self.write_ns
