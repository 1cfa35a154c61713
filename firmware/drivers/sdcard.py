"""An SD card on an SPI bus, with the functions of `pyb.SDCard` that the firmware uses.

Commands and data carry CRCs, every wait has a deadline, and the card confirms each write.
Blocks go one at a time: FatFs seldom asks for more.
"""

from struct import pack
from time import ticks_diff, ticks_ms

import machine
import micropython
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

config = load("config").WIRING
_cs = machine.Pin(config["card_cs"], machine.Pin.OUT, value=1)
spi = machine.SPI(config["card_spi"])
del config
_buffer = bytearray(1)
step = 0  # from one block's address to the next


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


def power(value: bool) -> bool:
    """Start the card. False if nothing answers. There is no switch to turn it off with."""
    return value and bool(load("drivers.sdcard_start").start())


def readblocks(index: int, data: bytearray) -> bool:
    return transfer(read, index, data)


def writeblocks(index: int, data: bytearray) -> bool:
    return transfer(write, index, data)


def transfer(function: "Callable[..., bool]", index: int, data: bytearray) -> bool:
    try:
        for at in range(0, len(data), _BLOCK):
            address = (index + at // _BLOCK) * step
            part = memoryview(data)[at : at + _BLOCK]
            if not (function(address, part) or function(address, part)):  # once more, for noise
                return False
        return True
    finally:
        release()


def read(addr: int, data: memoryview) -> bool:
    if command(_READ, addr) or wait(False, _READ_MS) != _DATA_TOKEN:
        return False
    spi.readinto(data, 0xFF)
    return recv() << 8 | recv() == _crc16(data)


def write(addr: int, data: memoryview) -> bool:
    if command(_WRITE, addr):
        return False
    for part in (b"\xff\xfe", data, pack(">H", _crc16(data))):
        spi.write(part)
    # "Accepted" comes before the card tries to program the block. Its status comes after.
    return recv() & 0x1F == _DATA_ACCEPTED and not command(_STATUS, 0) | recv()


def command(index: int, value: int) -> int:
    """Returns the first byte of the reply, or 0xFF for none. Leaves the card selected.

    Raises OSError if the card stays busy.
    """
    frame = pack(">BI", 0x40 | index, value)
    crc = 0
    for byte in frame:  # CRC7, kept shifted left, a byte at a time
        crc ^= byte
        crc ^= crc >> 4 ^ crc >> 7
        crc = (crc << 4 ^ crc << 1) & 0xFF
    _cs(0)
    # Some cards hold the line low until their first reset, which is command 0.
    if wait(True, _BUSY_MS if index else _READ_MS) != 0xFF and index:
        raise OSError(_EIO)
    spi.write(frame + pack("B", crc | 1))
    for _ in range(9):
        reply = recv()
        if reply < 0x80:
            return reply
    return 0xFF


def wait(idle: bool, timeout: int) -> int:
    """Read until the line is idle, or until it is not. Returns the last byte, even if late."""
    start = ticks_ms()
    while True:
        reply = recv()
        if (reply == 0xFF) == idle or ticks_diff(ticks_ms(), start) > timeout:
            return reply


def recv() -> int:
    spi.readinto(_buffer, 0xFF)
    return _buffer[0]


def release() -> None:
    _cs(1)
    recv()  # the card lets go of its output one clock later
