"""Runs a chip core in real time, with its REPL on a port, as if a board were plugged in."""

import time

from pillbox_emulator.cores.chip.core import ChipCore
from pillbox_emulator.cores.chip.served_ports import Port
from pillbox_emulator.devices.clock import MILLISECOND, SECOND

_SLICE = 10 * MILLISECOND
_BOOT = 100 * MILLISECOND
_MOST_BEHIND = 250 * MILLISECOND  # a slow PC runs the console slowly, and does not race afterwards
_UNREAD_PATIENCE = 2 * SECOND  # then output is dropped, since nobody is listening
_CARD_QUIET = 50 * MILLISECOND


class Server:
    def __init__(self, core: ChipCore, port: Port) -> None:
        self._stopping = False
        self._core = core
        self._clock = core.hardware.clock
        self._port = port
        self._unsent = bytearray()
        self._sent_at = self._card_written_at = self._card_writes = 0
        core.chip.usb.terminal = self._unsent.extend
        # A board's port appears only once it can take Ctrl-C.
        core.run_until(self._clock.now + _BOOT)

    def stop(self) -> None:
        """Ends `run`, from a signal handler or another thread."""
        self._stopping = True

    def run(self) -> None:
        clock, usb = self._clock, self._core.chip.usb
        start = time.perf_counter_ns() - clock.now
        while not self._stopping:
            self._core.run_until(clock.now + _SLICE)
            self._send()
            self._sync_card_when_quiet()
            ahead = start + clock.now - time.perf_counter_ns()
            data = self._port.read(max(ahead, 0) / SECOND)
            usb.receive(data)
            if data or ahead < -_MOST_BEHIND:  # input is answered at once
                start = time.perf_counter_ns() - clock.now

    def _send(self) -> None:
        while self._unsent and (taken := self._port.write(bytes(self._unsent[:65536]))):
            del self._unsent[:taken]
            self._sent_at = self._clock.now
        if not self._unsent:
            self._sent_at = self._clock.now
        elif self._clock.now - self._sent_at > _UNREAD_PATIENCE:
            self._unsent.clear()

    def _sync_card_when_quiet(self) -> None:
        writes = self._core.hardware.card.writes
        if writes != self._card_writes:
            self._card_writes, self._card_written_at = writes, self._clock.now
        elif self._clock.now - self._card_written_at >= _CARD_QUIET:
            self._core.sync_card()
