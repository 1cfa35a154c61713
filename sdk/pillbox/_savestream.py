"""Reads a save's JSON when the heap has no gap that would hold it whole. It is slow."""

import io


class Stream(io.IOBase):
    def __init__(self, chunks: "list[bytes]") -> None:
        self._bytes = (byte for chunk in chunks for byte in chunk)

    def readinto(self, buffer: bytearray) -> int:
        for byte in self._bytes:
            buffer[0] = byte  # the parser asks for one at a time
            return 1
        return 0
