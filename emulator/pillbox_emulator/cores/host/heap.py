"""What stands for the heap where hardware must be told an address."""

import sys
from typing import Any

from pillbox_emulator.devices.dac import MOST_BYTES, Buffer
from pillbox_emulator.hardware import Hardware

_FIRST_ADDRESS = 0x2400_0010  # as often on a board, not at the start of a line of the cache
_SPACING = 1 << 20


class Heap:
    def __init__(self, hardware: Hardware) -> None:
        self._hardware = hardware
        self._addresses: dict[int, int] = {}  # by id()
        self._playing: memoryview | None = None

    def addressof(self, buffer: Any, /) -> int:
        """Made up, and the same each time. Nothing can be read or written there."""
        unused = _FIRST_ADDRESS + _SPACING * len(self._addresses)
        return self._addresses.setdefault(id(buffer), unused)

    def dac_buffer(self, data: Any) -> Buffer:
        contents = memoryview(data).cast("B")
        # A view's references say nothing of whether its console still holds it.
        self._playing = None if isinstance(data, memoryview) else contents
        behind_cache = None
        if self._hardware.mcu.HAS_DATA_CACHE:
            behind_cache = memoryview(bytearray(min(len(contents), MOST_BYTES)))
        return Buffer(self.addressof(data), contents, behind_cache)

    def collect(self) -> None:
        # Two references are the view's and this call's.
        if self._playing is not None and sys.getrefcount(self._playing.obj) <= 2:
            self._playing = None
            self._hardware.dac.lose_buffer()
