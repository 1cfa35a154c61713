"""An SD card on an SPI bus, with the methods of `pyb.SDCard` that the firmware uses.

Commands and data carry CRCs, every wait has a deadline, and the card confirms each write.
Blocks go one at a time: FatFs seldom asks for more.
"""

from struct import pack
from time import ticks_diff, ticks_ms

import micropython
from machine import SPI, Pin
from micropython import const

from firmware.transient import load

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from pillbox._viper import ptr8

_EIO = const(5)
_BLOCK = const(512)

_STATUS = const(13)
_READ = const(17)
_WRITE = const(24)

_DATA_TOKEN = const(0xFE)
_DATA_ACCEPTED = const(5)

_READ_MS = const(300)
_BUSY_MS = const(1000)


@micropython.viper
def _crc16(data: ptr8) -> int:
    """Of one block. It divides by x^16 + x^12 + x^5 + 1 sixteen bits at a time, with no table."""
    at = 0
    crc = 0
    while at < _BLOCK:
        crc ^= data[at] << 8 | data[at + 1]
        crc ^= crc >> 4 ^ crc >> 8 ^ crc >> 11 ^ crc >> 12
        crc = (crc << 12 ^ crc << 5 ^ crc) & 0xFFFF
        at += 2
    return crc


class SDCard:
    def __init__(self, bus: int, cs: str) -> None:
        self.cs = Pin(cs, Pin.OUT, value=1)
        self.spi = SPI(bus)
        self.buffer = bytearray(1)
        self.step = 0  # from one block's address to the next

    def power(self, on: bool) -> bool:
        """Start the card. False if nothing answers. There is no switch to turn it off with."""
        return on and load("drivers.sdcard_start").start(self)

    def readblocks(self, block: int, data: bytearray) -> bool:
        return self.transfer(self.read, block, data)

    def writeblocks(self, block: int, data: bytearray) -> bool:
        return self.transfer(self.write, block, data)

    def transfer(self, function: "Callable[..., bool]", block: int, data: bytearray) -> bool:
        try:
            for at in range(0, len(data), _BLOCK):
                address = (block + at // _BLOCK) * self.step
                part = memoryview(data)[at : at + _BLOCK]
                if not (function(address, part) or function(address, part)):  # once more, for noise
                    return False
            return True
        finally:
            self.release()

    def read(self, addr: int, data: memoryview) -> bool:
        if self.command(_READ, addr) or self.wait(False, _READ_MS) != _DATA_TOKEN:
            return False
        self.spi.readinto(data, 0xFF)
        return self.recv() << 8 | self.recv() == _crc16(data)

    def write(self, addr: int, data: memoryview) -> bool:
        if self.command(_WRITE, addr):
            return False
        for part in (b"\xff\xfe", data, pack(">H", _crc16(data))):
            self.spi.write(part)
        # "Accepted" comes before the card tries to program the block. Its status comes after.
        return self.recv() & 0x1F == _DATA_ACCEPTED and not self.command(_STATUS, 0) | self.recv()

    def command(self, index: int, value: int) -> int:
        """Returns the first byte of the reply, or 0xFF for none. Leaves the card selected.

        Raises OSError if the card stays busy.
        """
        frame = pack(">BI", 0x40 | index, value)
        crc = 0
        for byte in frame:  # CRC7, kept shifted left, a byte at a time
            crc ^= byte
            crc ^= crc >> 4 ^ crc >> 7
            crc = (crc << 4 ^ crc << 1) & 0xFF
        self.cs(0)
        # Some cards hold the line low until their first reset, which is command 0.
        if self.wait(True, _BUSY_MS if index else _READ_MS) != 0xFF and index:
            raise OSError(_EIO)
        self.spi.write(frame + pack("B", crc | 1))
        for _ in range(9):
            reply = self.recv()
            if reply < 0x80:
                return reply
        return 0xFF

    def wait(self, idle: bool, timeout: int) -> int:
        """Read until the line is idle, or until it is not. Returns the last byte, even if late."""
        start = ticks_ms()
        while True:
            reply = self.recv()
            if (reply == 0xFF) == idle or ticks_diff(ticks_ms(), start) > timeout:
                return reply

    def recv(self) -> int:
        self.spi.readinto(self.buffer, 0xFF)
        return self.buffer[0]

    def release(self) -> None:
        self.cs(1)
        self.recv()  # the card lets go of its output one clock later
