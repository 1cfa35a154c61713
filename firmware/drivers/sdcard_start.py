"""Brings an SD card from power-on, or from any other state, to where it moves blocks over SPI."""

from time import ticks_diff, ticks_ms

import machine
from micropython import const

from firmware.drivers import sdcard
from firmware.drivers.sdcard import command, release, spi

_EIO = const(5)
_BLOCK = const(512)

_RESET = const(0)
_CHECK_VOLTAGE = const(8)
_BLOCK_LENGTH = const(16)
_START = const(41)
_APPLICATION = const(55)
_READ_OCR = const(58)
_CHECK_CRCS = const(59)

_IDLE = const(1)
_IDLE_AND_ILLEGAL = const(5)
_START_MS = const(2000)


def start() -> bool:
    """False if nothing answers, and OSError if something does but will not start."""
    spi.init(baudrate=400_000)
    release()
    spi.read(10, 0xFF)
    try:
        # A card stays started through a soft reset, and to start it again would delay each game.
        after_reset = not sdcard.step and machine.reset_cause() == machine.SOFT_RESET
        if not (after_reset and resume()) and not restart():
            return False
    finally:
        release()
    spi.init(baudrate=25_000_000)
    return True


def resume() -> bool:
    """Whether the card says that it has started, and then how it counts."""
    if command(_READ_OCR, 0):
        return False
    state = spi.read(4, 0xFF)
    count_as(state)
    # The voltages tell a real answer from the rest of a block that a reset cut short.
    return state[0] & 0xBF == 0x80 and state[1:] == b"\xff\x80\0"


def restart() -> bool:
    for _ in range(3):
        if command(_RESET, 0) == _IDLE:
            break
        spi.read(_BLOCK + 8, 0xFF)  # a reset of the chip may have left it halfway into a block
    else:
        return False
    modern = command(_CHECK_VOLTAGE, 0x1AA) != _IDLE_AND_ILLEGAL
    check(not modern or spi.read(4, 0xFF)[2:] == b"\x01\xaa")
    command(_CHECK_CRCS, 1)
    began = ticks_ms()
    while command(_APPLICATION, 0) > _IDLE or command(_START, modern << 30):
        check(ticks_diff(ticks_ms(), began) < _START_MS)
    sdcard.step = _BLOCK
    if modern:
        check(command(_READ_OCR, 0) <= _IDLE)
        count_as(spi.read(4, 0xFF))
    check(not command(_BLOCK_LENGTH, _BLOCK))
    return True


def count_as(state: bytes) -> None:
    sdcard.step = 1 if state[0] & 0x40 else _BLOCK  # large cards count in blocks, small in bytes


def check(value: bool) -> None:
    if not value:
        raise OSError(_EIO)
