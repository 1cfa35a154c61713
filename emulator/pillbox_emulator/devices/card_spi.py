"""An SD card's SPI protocol. Like the fussiest real cards, it checks every command's CRC."""

from binascii import crc_hqx

from pillbox_base.errors import DeviceFault
from pillbox_emulator.devices.card import BLOCK, Card
from pillbox_emulator.devices.clock import SECOND, Clock

_IDLE, _ILLEGAL, _BAD_CRC, _BAD_ADDRESS, _BAD_PARAMETER = 0x01, 0x04, 0x08, 0x20, 0x40
_START, _START_MANY, _STOP_MANY = 0xFE, 0xFC, 0xFD
_ACCEPTED, _DATA_CRC_ERROR, _WRITE_ERROR = 0xE5, 0xEB, 0xED
_HIGH_CAPACITY = 1 << 30
_OCR_STARTED, _OCR_VOLTAGES = 1 << 31, 0x00FF8000
_OCR_OPTIONS = 1 << 29 | 1 << 24 | 1 << 7  # UHS-II, 1.8 V signals, low voltage: any may be set
_RESET_COMMAND = bytes.fromhex("400000000095")
_WAKE_CLOCKS = 74
_STARTING_HZ, _FASTEST_HZ = 400_000, 25_000_000


def crc7(data: bytes) -> int:
    """As it is sent: shifted left, with the end bit."""
    crc = 0
    for byte in data:
        crc ^= byte
        for _ in range(8):
            crc = (crc << 1 ^ (0x12 if crc & 0x80 else 0)) & 0xFF
    return crc | 1


class SpiCard:
    def __init__(self, card: Card, clock: Clock) -> None:
        self._card = card
        self._clock = clock
        self._selected = False
        self._insertion = -1
        self._power_on()

    def set_cs(self, level: int) -> None:
        self._selected = not level
        if level:
            self._command.clear()
            if self._reading is None:
                self._reply.clear()

    def exchange(self, data: bytes, hz: int) -> bytes | None:
        if self._card.storage is None:
            return None
        if self._insertion != self._card.insertions:
            self._insertion = self._card.insertions
            self._power_on()
        if not self._selected:
            self._wake_clocks += 8 * data.count(0xFF)
            return None
        if hz > _FASTEST_HZ:
            raise DeviceFault(f"SD card: the clock is {hz} Hz, and may be {_FASTEST_HZ} at most")
        if not self._ready and hz > _STARTING_HZ:
            return None  # so a card that was swapped in does not answer until it is started
        answer = bytearray()
        while len(answer) < len(data):
            rest = data[len(answer) :]
            now = self._clock.now - len(rest) * 8 * SECOND // hz
            answer += self._take_some(rest, now)
        return bytes(answer)

    def _power_on(self) -> None:
        self._wake_clocks = self._resets_heard = 0
        self._spi_mode = False
        self._command = bytearray()
        self._reply = bytearray()
        self._busy_until = 0
        self._programming: int | None = None  # the block that it is busy with
        self._heard_while_busy = b""
        self._go_idle()

    def _go_idle(self) -> None:
        self._ready = False
        self._ready_at: int | None = None
        self._knows_voltage = False
        self._checks_data = False
        self._application_command = False
        self._write_failed = False
        self._reading: int | None = None  # the next block to send
        self._data_at = 0
        self._writing: int | None = None  # the next block to store
        self._many = False
        self._incoming: bytearray | None = None

    def _take_some(self, data: bytes, now: int) -> bytes:
        """Answer one byte, or a whole run where nothing can happen in between."""
        if self._incoming is not None:
            return self._take_block(data, now)
        if self._reply and not self._command:
            run = min(len(self._reply), len(data) - len(data.lstrip(b"\xff")))
            if run:
                answer = bytes(self._reply[:run])
                del self._reply[:run]
                return answer
        if self._reply:
            byte = self._reply.pop(0)
        elif now < self._busy_until:
            self._listen_while_busy(data[0], now)
            return b"\0"
        else:
            byte = 0xFF
            if self._reading is not None and now >= self._data_at:
                self._send_block(self._reading, now)
        self._listen(data[0], now)
        return bytes([byte])

    def _listen_while_busy(self, byte: int, now: int) -> None:
        """It is deaf to all but a reset, which ends the programming wherever that has got to."""
        self._heard_while_busy = self._heard_while_busy[-5:] + bytes([byte])
        if self._heard_while_busy == _RESET_COMMAND:
            if self._programming is not None:
                self._card.spoil(self._programming)
            self._busy_until = now
            self._obey(_RESET_COMMAND, now)

    def _listen(self, byte: int, now: int) -> None:
        if self._command or byte & 0xC0 == 0x40:
            self._command.append(byte)
            if len(self._command) == 6:
                command = bytes(self._command)
                self._command.clear()
                self._obey(command, now)
        elif self._writing is not None and byte == (_START_MANY if self._many else _START):
            self._incoming = bytearray()
        elif self._writing is not None and self._many and byte == _STOP_MANY:
            self._writing = None
            self._reply[:] = b"\xff"
            self._busy_until = now + self._card.write_ns
        elif byte != 0xFF and self._ready:
            raise DeviceFault(f"SD card: got {byte:02X} between commands, where it needs FF")

    def _take_block(self, data: bytes, now: int) -> bytes:
        assert self._incoming is not None and self._writing is not None
        taken = data[: BLOCK + 2 - len(self._incoming)]
        self._incoming += taken
        if len(self._incoming) == BLOCK + 2:
            block, packet = self._writing, bytes(self._incoming)
            self._incoming = None
            self._writing = block + 1 if self._many else None
            self._reply[:] = [self._store(block, packet)]
            self._busy_until = self._clock.now + self._card.busy_ns
        return b"\xff" * len(taken)

    def _store(self, block: int, packet: bytes) -> int:
        self._programming = None
        if self._card.garbled_writes:
            self._card.garbled_writes -= 1
            packet = bytes([packet[0] ^ 1]) + packet[1:]
        if self._checks_data and crc_hqx(packet, 0):
            return _DATA_CRC_ERROR
        try:
            self._card.write(block, packet[:BLOCK])
        except OSError:
            self._write_failed = True
            # A single block is acknowledged before it is programmed: only CMD13 tells.
            return _WRITE_ERROR if self._many else _ACCEPTED
        self._programming = block
        return _ACCEPTED

    def _send_block(self, block: int, now: int) -> None:
        self._reading = block + 1 if self._many else None
        self._data_at = now + self._card.read_ns
        try:
            self._send_data(self._card.read(block))
        except OSError:
            self._reply.append(0x01)
            return
        if self._card.garbled_reads:
            self._card.garbled_reads -= 1
            self._reply[-BLOCK] ^= 1

    def _send_data(self, data: bytes) -> None:
        self._reply += bytes([0xFF, _START]) + data + crc_hqx(data, 0).to_bytes(2)

    def _obey(self, command: bytes, now: int) -> None:
        index, argument = command[0] & 0x3F, int.from_bytes(command[1:5])
        intact = command[5] == crc7(command[:5])
        if not self._spi_mode:
            if index or not intact or self._wake_clocks < _WAKE_CLOCKS:
                return
            self._resets_heard += 1
            if self._resets_heard <= self._card.resets_ignored:
                return
            self._spi_mode = True
        application, self._application_command = self._application_command, False
        delay = self._card.reply_delay
        self._reply[:] = b"\xff" * delay + b"\0"
        if not intact:
            flags = _BAD_CRC
        elif application and index == 41:
            flags = self._start(argument, now)
        elif index in (0, 8, 55, 58, 59):
            flags = self._obey_any_time(index, argument)
        elif self._ready:
            flags = self._obey_when_ready(index, argument, now)
        else:
            flags = _ILLEGAL
        self._reply[delay] = flags | (0 if self._ready else _IDLE)
        if index == 12:
            self._reply[0] = 0x3C  # the byte after CMD12 is left over from the data

    def _start(self, argument: int, now: int) -> int:
        if self._ready_at is None:
            self._ready_at = now + self._card.start_ns
        suits = self._card.kind != "sdhc" or (self._knows_voltage and argument & _HIGH_CAPACITY)
        self._ready = bool(suits) and now >= self._ready_at
        return 0

    def _obey_any_time(self, index: int, argument: int) -> int:
        if index == 0:
            self._go_idle()
        elif index == 8:
            if self._card.kind == "v1":
                return _ILLEGAL
            self._knows_voltage = True
            self._reply += (argument & 0xFFF).to_bytes(4)
        elif index == 55:
            self._application_command = True
        elif index == 59:
            self._checks_data = bool(argument & 1)
        elif index == 58:
            self._reply += self._operating_conditions().to_bytes(4)
        return 0

    def _operating_conditions(self) -> int:
        if not self._ready:
            return _OCR_VOLTAGES
        large = self._card.kind == "sdhc"
        return _OCR_STARTED | _OCR_VOLTAGES | (_HIGH_CAPACITY | _OCR_OPTIONS if large else 0)

    def _obey_when_ready(self, index: int, argument: int, now: int) -> int:
        assert self._card.storage is not None
        blocks = self._card.storage.blocks
        if index == 9:
            self._send_register(self._size_register(blocks))
        elif index == 10:
            self._send_register(int.from_bytes(b"\0PBMODEL\x10") << 56 | self._card.serial << 24)
        elif index == 12:
            self._reading = self._writing = None
        elif index == 13:
            self._reply.append(0x04 if self._write_failed else 0)
            self._write_failed = False
        elif index == 16:
            return 0 if argument == BLOCK else _BAD_PARAMETER
        elif index in (17, 18, 24, 25):
            block, odd = (argument, 0) if self._card.kind == "sdhc" else divmod(argument, BLOCK)
            if odd or block >= blocks:
                return _BAD_ADDRESS if odd else _BAD_PARAMETER
            self._many = index in (18, 25)
            self._reading, self._writing = (block, None) if index < 24 else (None, block)
            self._data_at = now + self._card.read_ns
        else:
            return _ILLEGAL
        return 0

    def _size_register(self, blocks: int) -> int:
        if self._card.kind == "sdhc":
            return 1 << 126 | 9 << 80 | (max(1, blocks // 1024) - 1) << 48
        length_bits = 9 if blocks <= 1 << 21 else 10
        return length_bits << 80 | ((blocks >> length_bits) - 1) << 62 | 7 << 47

    def _send_register(self, value: int) -> None:
        body = value.to_bytes(16)[:15]
        self._send_data(body + bytes([crc7(body)]))
