"""The board's end of its USB serial port."""

import codecs
from collections import deque
from collections.abc import Callable

from pillbox_emulator.cores.chip.cortex import Processor
from pillbox_emulator.cores.chip.protocol import Irq


class UsbSerial:
    """What the console writes goes to `terminal` while there is one, and else to `output`."""

    def __init__(
        self, cpu: Processor, output: Callable[[str], None], interrupt: Callable[[int], None]
    ) -> None:
        self.output = output
        self.terminal: Callable[[bytes], None] | None = None
        self.unread: deque[int] = deque()
        self._view = cpu.view
        self._interrupt = interrupt
        self._interrupt_character = cpu.view(cpu.symbols["mp_interrupt_char"], 4).cast("i")
        self._decoder = codecs.getincrementaldecoder("utf-8")("replace")

    def receive(self, data: bytes) -> None:
        """Bytes from the PC. As on the board, Ctrl-C discards what is waiting."""
        for byte in data:
            if byte == self._interrupt_character[0]:
                self.unread.clear()
                self._interrupt(Irq.KEYBOARD)
            else:
                self.unread.append(byte)

    def announce_soft_reset(self) -> None:
        """mpremote waits for these lines. They are no part of what a game prints."""
        if self.terminal:
            self.terminal(b"MPY: sync filesystems\r\nMPY: soft reboot\r\n")

    def usb_connected(self) -> bool:
        return self.terminal is not None

    def serial_any(self) -> int:
        return len(self.unread)

    def serial_read(self) -> int:
        return self.unread.popleft() if self.unread else -1

    def serial_write(self, address: int, length: int) -> None:
        data = bytes(self._view(address, length))
        if self.terminal:
            self.terminal(data)
        elif text := self._decoder.decode(data):
            self.output(text.replace("\r\n", "\n"))
