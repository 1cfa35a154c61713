"""An SD card on a SoftSPI bus.

Commands and data carry CRCs, every wait has a deadline, and the card confirms each write. What
sends a block is native code, which Ctrl-C cannot enter, so it never leaves half of one.
"""

from errno import EIO
from struct import pack, pack_into
from time import ticks_diff, ticks_ms

import micropython
from micropython import const

from pillbox import compiled

TYPE_CHECKING = False
if TYPE_CHECKING:
    from machine import Pin, SoftSPI

    from pillbox.machine_types import uint8, uint16

_BLOCK = const(512)
_STARTING_HZ = const(250_000)  # a card allows 400 kHz, which SoftSPI would round up to 500
_FLAT_OUT_HZ = const(25_000_000)

_START_MS = const(2000)
_READ_MS = const(300)
_BUSY_MS = const(1000)  # twice what a card may take to program a block
# A card should answer the first reset, and any command within 8 bytes. Some do neither.
_RESETS = const(5)
_REPLY_BYTES = const(100)

# Commands.
_RESET = const(0)
_CHECK_VOLTAGE = const(8)
_STOP_READING = const(12)
_STATUS = const(13)
_BLOCK_LENGTH = const(16)
_READ_ONE = const(17)
_READ_MANY = const(18)
_WRITE_ONE = const(24)
_START = const(41)  # only after _APPLICATION
_APPLICATION = const(55)
_READ_OCR = const(58)
_CHECK_CRCS = const(59)

# What the card sends.
_READY = const(0x00)
_NOT_STARTED = const(0x01)
_ILLEGAL = const(0x04)
_DATA_ACCEPTED = const(0x05)
_DATA_TOKEN = const(0xFE)
_SILENCE = const(0xFF)  # and what it must hear while it sends
_BEFORE_DATA = const(b"\xff\xfe")  # silence, then the token

_VOLTAGE_PATTERN = const(0x1AA)  # 2.7 to 3.6 V, and a byte to be echoed
# In the first byte of the operating conditions register, and of _START's argument.
_OCR_STARTED = const(0x80)
_OCR_HIGH_CAPACITY = const(0x40)
_OCR_VOLTAGES = const(b"\xff\x80")  # the next two bytes. The other bits vary from card to card


class SdCard:
    def __init__(self, spi: "SoftSPI", cs: "Pin") -> None:
        self._spi = spi
        self._readinto = spi.readinto  # looked up once: a block needs about ten calls
        self._cs = cs
        self._frame = bytearray(6)
        self._byte = bytearray(1)
        self._packet = bytearray(_BLOCK + 2)  # a block and its CRC
        self._block = memoryview(self._packet)[:_BLOCK]
        self._stride = _BLOCK  # from one block's address to the next
        self._was_empty = False
        self._programming = False

    def start(self, resume: bool) -> bool:
        """False if nothing answers, and OSError if something does but will not start.

        A card stays started through a soft reset. With `resume`, such a card is taken as it is.
        """
        self._spi.init(baudrate=_STARTING_HZ)
        self._cs(1)
        self._spi.read(10, _SILENCE)  # a new card wakes after 74 clocks
        try:
            # A reset would damage a block that is being programmed. But some cards look busy from
            # power-on until their first one.
            _require(self._select() or not self._programming)
            self._programming = False
            if not (resume and self._resume()):
                self._was_empty = not self._reset()
                if self._was_empty:
                    return False
                self._initialise()
        finally:
            self._release()
        self._spi.init(baudrate=_FLAT_OUT_HZ)
        return True

    def readblocks(self, index: int, buffer: "bytearray | memoryview") -> None:
        # The second try is for noise on the wires.
        _require(self._read(index, buffer) or self._read(index, buffer))

    def writeblocks(self, index: int, buffer: "bytearray | memoryview") -> None:
        view = memoryview(buffer)
        for at in range(0, len(view), _BLOCK):
            self._block[:] = view[at : at + _BLOCK]
            pack_into(">H", self._packet, _BLOCK, _crc16(self._packet, _BLOCK))
            _require(self._write(index) or self._write(index))
            index += 1

    def _resume(self) -> bool:
        if self._send(_READ_OCR, 0) != _READY:
            return False
        ocr = self._read_ocr()
        # The voltages tell a real answer from the rest of a block that a reset cut short.
        return bool(ocr[0] & _OCR_STARTED) and ocr[1:3] == _OCR_VOLTAGES

    def _reset(self) -> bool:
        for attempt in range(_RESETS):
            self._release()
            self._cs(0)
            if self._send(_RESET, 0) == _NOT_STARTED:
                return True
            if attempt == 0 and not self._was_empty:
                self._end_transfer()
        return False

    def _end_transfer(self) -> None:
        """A reset of the chip can leave the card halfway into a block, and deaf to commands."""
        self._spi.init(baudrate=_FLAT_OUT_HZ)
        self._spi.read(_BLOCK + 8, _SILENCE)
        self._spi.init(baudrate=_STARTING_HZ)
        if self._select():
            self._send(_STOP_READING, 0)
            self._select()

    def _initialise(self) -> None:
        modern = self._command(_CHECK_VOLTAGE, _VOLTAGE_PATTERN) != _NOT_STARTED | _ILLEGAL
        if modern:
            _require(self._spi.read(4, _SILENCE)[2:] == pack(">H", _VOLTAGE_PATTERN))
        self._command(_CHECK_CRCS, 1)
        capacity = _OCR_HIGH_CAPACITY << 24 if modern else 0
        began = ticks_ms()
        while self._command(_APPLICATION, 0) > _NOT_STARTED or self._command(_START, capacity):
            _require(ticks_diff(ticks_ms(), began) < _START_MS)
        self._stride = _BLOCK
        if modern:
            _require(self._command(_READ_OCR, 0) <= _NOT_STARTED)
            self._read_ocr()
        _require(self._command(_BLOCK_LENGTH, _BLOCK) == _READY)

    def _read_ocr(self) -> bytes:
        """It says how the card counts: large ones in blocks, and small ones in bytes."""
        ocr: bytes = self._spi.read(4, _SILENCE)
        self._stride = 1 if ocr[0] & _OCR_HIGH_CAPACITY else _BLOCK
        return ocr

    def _read(self, index: int, buffer: "bytearray | memoryview") -> bool:
        is_many = len(buffer) > _BLOCK
        done = self._command(_READ_MANY if is_many else _READ_ONE, index * self._stride) == _READY
        if done:
            done = self._receive_blocks(buffer)
            if is_many:
                self._send(_STOP_READING, 0)
        self._release()
        return done

    def _receive_blocks(self, buffer: "bytearray | memoryview") -> bool:
        packet, at = self._packet, 0
        while at < len(buffer):
            if self._wait(False, _READ_MS) != _DATA_TOKEN:
                return False
            self._readinto(packet, _SILENCE)
            if _crc16(packet, _BLOCK + 2):
                return False
            buffer[at : at + _BLOCK] = self._block
            at += _BLOCK
        return True

    def _write(self, index: int) -> bool:
        done = False
        if self._select() and self._send_packet(index * self._stride):
            # "Accepted" comes before the card tries to program the block. Its status comes after.
            accepted = self._receive() & 0x1F == _DATA_ACCEPTED
            done = accepted and self._command(_STATUS, 0) | self._receive() == _READY
            self._programming = not done
        self._release()
        return done

    @micropython.native
    def _send_packet(self, address: int) -> bool:
        if self._send(_WRITE_ONE, address) != _READY:
            return False
        self._programming = True
        self._spi.write(_BEFORE_DATA)
        self._spi.write(self._packet)
        return True

    def _command(self, index: int, argument: int) -> int:
        return self._send(index, argument) if self._select() else _SILENCE

    @micropython.native
    def _send(self, index: int, argument: int) -> int:
        """Send a command at once. Returns the first byte of the reply."""
        frame = self._frame
        pack_into(">BI", frame, 0, 0x40 | index, argument)
        frame[5] = _crc7(frame) | 1
        self._spi.write(frame)
        if index == _STOP_READING:
            self._receive()  # left over from the data
        readinto, reply = self._readinto, self._byte
        for _ in range(_REPLY_BYTES):
            readinto(reply, _SILENCE)
            if reply[0] < 0x80:
                return reply[0]
        return _SILENCE

    def _select(self) -> bool:
        """False if the card stays busy."""
        self._cs(0)
        return self._wait(True, _BUSY_MS) == _SILENCE

    def _release(self) -> None:
        self._cs(1)
        self._readinto(self._byte, _SILENCE)  # the card lets go of its output one clock later

    def _wait(self, silent: bool, limit_ms: int) -> int:
        """Read until the line is silent, or is not. Returns the last byte, even if late.

        It does not sleep: most waits are shorter than a tick, so a sleep would slow every block.
        """
        byte, began = self._byte, ticks_ms()
        self._readinto(byte, _SILENCE)
        while (byte[0] == _SILENCE) is not silent and ticks_diff(ticks_ms(), began) <= limit_ms:
            self._readinto(byte, _SILENCE)
        return byte[0]

    def _receive(self) -> int:
        self._readinto(self._byte, _SILENCE)
        return self._byte[0]


def _require(success: bool) -> None:
    if not success:
        raise OSError(EIO)


@compiled
def _crc16(data: bytearray, length: "uint16") -> int:
    """It divides by x^16 + x^12 + x^5 + 1 a byte at a time. Data followed by its CRC gives 0."""
    crc: uint16 = 0
    for at in range(length):
        top = crc >> 8 ^ data[at]
        top ^= top >> 4
        crc = (crc << 8 ^ top << 12 ^ top << 5 ^ top) & 0xFFFF
    return crc


@compiled
def _crc7(frame: bytearray) -> int:
    """Of a command, shifted left as it is sent."""
    crc: uint8 = 0
    for at in range(5):
        top = crc ^ frame[at]
        top ^= (top >> 3 ^ top) >> 4
        crc = (top << 3 ^ top) << 1 & 0xFF
    return crc
