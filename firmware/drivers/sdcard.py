"""An SD card on an SPI bus, with the functions of `pyb.SDCard` that the firmware uses.

Commands and data carry CRCs, every wait has a deadline, and the card confirms each write.
Blocks go one at a time: FatFs seldom asks for more. The functions have few variables, because
a larger frame comes from the heap, and finding room there takes longer than the rest of the call.
"""

from struct import pack, pack_into
from time import ticks_diff, ticks_ms

import machine
import micropython
from micropython import const

from firmware.transient import load

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from pillbox._viper import ptr8

_BLOCK = const(512)

_STATUS = const(13)
_READ = const(17)
_WRITE = const(24)

_DATA_TOKEN = const(0xFE)
_DATA_ACCEPTED = const(5)

_READ_MS = const(300)
_BUSY_MS = const(1000)

_cs = machine.Pin(load("config").WIRING["card_cs"], machine.Pin.OUT, value=1)
spi = machine.SPI(load("config").WIRING["card_spi"])
_command = bytearray(6)
step = 0  # from one block's address to the next


@micropython.viper
def _crc16(data: ptr8, crc: int) -> int:
    """Of one block. It divides by x^16 + x^12 + x^5 + 1 sixteen bits at a time, with no table.

    `crc` starts as 0. As a parameter, it gets a register.
    """
    left = _BLOCK // 2
    while left:
        crc = data[0] << 8 ^ data[1] ^ crc
        crc = (((crc >> 1 ^ crc) >> 3 ^ crc) >> 4 ^ crc) >> 4 ^ crc
        crc = ((crc << 7 ^ crc) << 5 ^ crc) & 0xFFFF
        data = ptr8(int(data) + 2)
        left -= 1
    return crc


@micropython.viper
def _crc7(data: ptr8, crc: int) -> int:
    """Of a command, shifted left as it is sent."""
    for at in range(5):
        crc ^= data[at]
        crc = (crc >> 3 ^ crc) >> 4 ^ crc
        crc = (crc << 3 ^ crc) << 1 & 0xFF
    return crc


def power(value: bool) -> bool:
    """Start the card. False if nothing answers. There is no switch to turn it off with."""
    return value and bool(load("drivers.sdcard_start").start())


def readblocks(index: int, data: bytearray) -> bool:
    return transfer(read, index * step, data)


def writeblocks(index: int, data: bytearray) -> bool:
    return transfer(write, index * step, data)


def transfer(function: "Callable[..., bool]", addr: int, data: "Any") -> bool:
    while len(data) > _BLOCK:
        data = memoryview(data)
        if not transfer(function, addr, data[:_BLOCK]):
            return False
        data = data[_BLOCK:]
        addr += step
    done = function(addr, data) or function(addr, data)  # once more, for noise
    release()
    return done


def read(addr: int, data: memoryview) -> bool:
    if command(_READ, addr) or wait(False, _READ_MS) != _DATA_TOKEN:
        return False
    spi.readinto(data, 0xFF)
    return recv() << 8 | recv() == _crc16(data, 0)


def write(addr: int, data: memoryview) -> bool:
    if command(_WRITE, addr):
        return False
    # With no branch among these, a Ctrl-C cannot leave the card waiting for the rest.
    spi.write(b"\xff\xfe")
    spi.write(data)
    spi.write(pack(">H", _crc16(data, 0)))
    # "Accepted" comes before the card tries to program the block. Its status comes after.
    return recv() & 0x1F == _DATA_ACCEPTED and not command(_STATUS, 0) | recv()


def command(index: int, value: int) -> int:
    """Returns the first byte of the reply, or 0xFF if it gives none. Leaves the card selected."""
    pack_into(">BI", _command, 0, 0x40 | index, value)
    _command[5] = _crc7(_command, 0) | 1
    _cs(0)
    # Some cards hold the line low until their first reset, which is command 0.
    if wait(True, _BUSY_MS if index else _READ_MS) != 0xFF and index:
        return 0xFF
    spi.write(_command)
    for _ in range(9):
        value = recv()
        if value < 0x80:
            return value
    return 0xFF


def wait(idle: bool, timeout: int) -> int:
    """Read until the line is idle, or until it is not. Returns the last byte, even if late."""
    start = ticks_ms()
    while True:
        reply = recv()
        if (reply == 0xFF) == idle or ticks_diff(ticks_ms(), start) > timeout:
            return reply


def recv(readinto: "Any" = spi.readinto, buffer: bytearray = bytearray(1)) -> int:  # noqa: B008
    """One byte. Its parameters are quicker to reach than globals."""
    readinto(buffer, 0xFF)
    return buffer[0]


def release() -> None:
    _cs(1)
    recv()  # the card lets go of its output one clock later
