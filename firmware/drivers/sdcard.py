"""An SD card on an SPI bus, with the methods of `pyb.SDCard` that the firmware uses.

Commands and data carry CRCs, every wait has a deadline, and the card confirms each write.
Every failure raises OSError. Blocks go one at a time: FatFs seldom asks for more.
"""

from struct import pack_into
from time import ticks_diff, ticks_ms

import micropython
from machine import SPI, Pin
from micropython import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from pillbox._viper import ptr8

_EIO = const(5)
_BLOCK = const(512)

_RESET = const(0)
_CHECK_VOLTAGE = const(8)
_STATUS = const(13)
_BLOCK_LENGTH = const(16)
_READ = const(17)
_WRITE = const(24)
_START = const(41)
_APPLICATION = const(55)
_READ_OCR = const(58)
_CHECK_CRCS = const(59)

_IDLE = const(1)
_IDLE_AND_ILLEGAL = const(5)
_DATA_TOKEN = const(0xFE)
_DATA_ACCEPTED = const(5)

_START_MS = const(2000)
_READ_MS = const(300)
_BUSY_MS = const(1000)


@micropython.viper
def _crc16(data: ptr8) -> int:
    """Of one block. It divides by x^16 + x^12 + x^5 + 1 sixteen bits at a time, with no table."""
    crc = 0
    at = 0
    while at < _BLOCK:
        crc ^= data[at] << 8 | data[at + 1]
        crc ^= crc >> 4 ^ crc >> 8 ^ crc >> 11 ^ crc >> 12
        crc = (crc << 12 ^ crc << 5 ^ crc) & 0xFFFF
        at += 2
    return crc


def _check(ok: object) -> None:
    if not ok:
        raise OSError(_EIO)


class SDCard:
    def __init__(self, bus: int, cs: str) -> None:
        self._cs = Pin(cs, Pin.OUT, value=1)
        self._spi = SPI(bus)
        self._byte = bytearray(1)
        self._frame = bytearray(6)

    def power(self, on: bool) -> bool:
        """Start the card. False if nothing answers. There is no switch to turn it off with."""
        if not on:
            return True
        self._spi.init(baudrate=400_000, polarity=0, phase=0)
        self._release()
        self._spi.read(10, 0xFF)
        try:
            for _ in range(3):
                if self._command(_RESET, 0) == _IDLE:
                    break
                self._spi.read(_BLOCK + 8, 0xFF)  # a reset may have left it halfway through a block
            else:
                return False
            modern = self._command(_CHECK_VOLTAGE, 0x1AA) != _IDLE_AND_ILLEGAL
            _check(not modern or self._spi.read(4, 0xFF)[2:] == b"\x01\xaa")
            self._command(_CHECK_CRCS, 1)
            start = ticks_ms()
            while self._command(_APPLICATION, 0) > _IDLE or self._command(_START, modern << 30):
                _check(ticks_diff(ticks_ms(), start) < _START_MS)
            self._step = _BLOCK  # small cards count in bytes, and large ones in blocks
            if modern:
                _check(self._command(_READ_OCR, 0) <= _IDLE)
                if self._spi.read(4, 0xFF)[0] & 0x40:
                    self._step = 1
            _check(not self._command(_BLOCK_LENGTH, _BLOCK))
        finally:
            self._release()
        self._spi.init(baudrate=25_000_000)
        return True

    def readblocks(self, block: int, data: bytearray) -> None:
        self._transfer(self._read, block, data)

    def writeblocks(self, block: int, data: bytearray) -> None:
        self._transfer(self._write, block, data)

    def _transfer(
        self, move: "Callable[[int, memoryview], bool]", block: int, data: bytearray
    ) -> None:
        for at in range(0, len(data), _BLOCK):
            address = (block + at // _BLOCK) * self._step
            part = memoryview(data)[at : at + _BLOCK]
            try:
                _check(move(address, part) or move(address, part))  # noise gets a second try
            finally:
                self._release()

    def _read(self, address: int, data: memoryview) -> bool:
        if self._command(_READ, address) or self._wait(False, _READ_MS) != _DATA_TOKEN:
            return False
        self._spi.readinto(data, 0xFF)
        return self._next() << 8 | self._next() == _crc16(data)

    def _write(self, address: int, data: memoryview) -> bool:
        if self._command(_WRITE, address):
            return False
        self._spi.write(b"\xff\xfe")
        self._spi.write(data)
        self._spi.write(_crc16(data).to_bytes(2, "big"))
        if self._next() & 0x1F != _DATA_ACCEPTED:
            return False
        _check(self._wait(True, _BUSY_MS) == 0xFF)
        # "Accepted" came before the card tried to program the block. Its status comes after.
        return not self._command(_STATUS, 0) | self._next()

    def _command(self, index: int, argument: int) -> int:
        """Returns the card's first byte of reply, or 0xFF for none. Leaves it selected."""
        frame = self._frame
        pack_into(">BI", frame, 0, 0x40 | index, argument)
        crc = 0
        for at in range(5):  # CRC7, kept shifted left, a byte at a time
            crc ^= frame[at]
            crc ^= crc >> 4 ^ crc >> 7
            crc = (crc << 4 ^ crc << 1) & 0xFF
        frame[5] = crc | 1
        self._cs(0)
        # Some cards hold the line low until their first reset.
        _check(self._wait(True, _BUSY_MS if index else _READ_MS) == 0xFF or not index)
        self._spi.write(frame)
        for _ in range(9):
            reply = self._next()
            if reply < 0x80:
                return reply
        return 0xFF

    def _wait(self, idle: bool, limit: int) -> int:
        """Read until the line is idle, or until it is not. Returns the last byte, even if late."""
        start = ticks_ms()
        while True:
            reply = self._next()
            if (reply == 0xFF) == idle or ticks_diff(ticks_ms(), start) > limit:
                return reply

    def _next(self) -> int:
        self._spi.readinto(self._byte, 0xFF)
        return self._byte[0]

    def _release(self) -> None:
        self._cs(1)
        self._next()  # the card lets go of its output one clock later
