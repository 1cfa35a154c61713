"""A board's raw REPL, through mpremote. Only this file knows mpremote's API."""

import ast
import io
import re
import signal
import struct
import time
from collections.abc import Generator, Iterator
from contextlib import contextmanager, redirect_stdout, suppress
from typing import Any

from mpremote.transport import TransportError
from mpremote.transport_serial import SerialTransport

from pillbox_base.errors import PillboxError
from pillbox_tools.flash import ports
from pillbox_tools.flash.advice import micropython_steps
from pillbox_tools.terminal import printable

PATIENCE = 60.0  # seconds; counting a large card's free space may take a good part of them
# Seconds, for each try. A starting board misses the first Ctrl-C, and after one it blinks for 1.5.
PROMPT_WAITS = (3.0, 4.0, 10.0)
_RESET_SECONDS = 0.5
_COMEBACK_SECONDS = 20
# A soft reset would close an interrupted copy's file only once the card's bus is off.
_CLOSE_LEFTOVER = "try: pillbox_file.close()\nexcept Exception: pass"


class LinkLost(PillboxError):
    pass


class BoardError(PillboxError):
    """Code that was sent to the board raised an exception."""

    def __init__(self, traceback: str) -> None:
        self.reason = printable(traceback.strip().rpartition("\n")[2])
        number = re.match(r"OSError: (?:\[Errno )?(\d+)", self.reason)
        self.errno = int(number[1]) if number else None
        super().__init__(f"The board reported an error: {self.reason}")


class Link:
    def __init__(self, port: str | None) -> None:
        self._named = port
        self._transport: Any = None
        self._in_step = False  # whether the board is at its prompt, with no answer outstanding
        self.port = port or ""

    def open(self) -> None:
        """Stops whatever the board is doing, and gives it an empty heap."""
        # mpremote takes a Windows port's name for a pattern. pyserial puts this prefix back.
        self.port = (self._named or ports.find_port()).removeprefix("\\\\.\\")
        try:
            self._transport = SerialTransport(self.port, timeout=PATIENCE)
        except TransportError:
            raise ports.explain(self.port) from None
        except (ValueError, re.error) as error:
            raise PillboxError(f"{self.port} is not a serial port's name: {error}") from None
        self._interrupt()

    def run(self, code: str, patience: float = PATIENCE) -> bytes:
        """Gives what it printed. Any value in `code` must have been written with `!r`."""
        with _ctrl_c_put_off(), self._talking():
            output, error = self._transport.exec_raw(code, timeout=patience)
        if error:
            raise BoardError(error.decode(errors="replace"))
        return bytes(output)

    def value(self, expression: str, patience: float = PATIENCE) -> Any:
        output = self.run(f"print(repr({expression}))", patience)
        try:
            return ast.literal_eval(output.decode())
        except (SyntaxError, ValueError):
            raise PillboxError(f"The board gave a garbled answer: {output[:80]!r}") from None

    def follow(self, code: str, end: bytes) -> Generator[bytes, None, None]:
        """What `code` prints, as it comes, until it prints `end`. Then the board is reset."""
        with self._talking():
            self._transport.exec_raw_no_follow(code)
            serial, waiting = self._transport.serial, b""
            serial.timeout = 0.2  # on Windows, Ctrl-C is noticed only between reads
            while end not in waiting:
                cut = next(n for n in range(len(waiting) + 1) if end.startswith(waiting[n:]))
                if cut:
                    yield waiting[:cut]
                waiting = waiting[cut:] + serial.read(serial.in_waiting or 1)
            yield waiting.partition(end)[0]
        self._interrupt()

    def soft_reset(self) -> None:
        with self._talking():
            self._transport.enter_raw_repl(soft_reset=True, timeout_overall=PATIENCE)

    def hard_reset(self) -> None:
        """Ends the connection, since the board leaves the USB bus."""
        with self._talking():
            code = "import os, time, machine\nos.sync()\ntime.sleep_ms(50)\nmachine.reset()"
            self._transport.exec_raw_no_follow(code)
        self._drop()
        time.sleep(_RESET_SECONDS)

    def reopen(self) -> None:
        """After a hard reset. The port takes a while to return, and then to be given to users."""
        deadline = time.monotonic() + _COMEBACK_SECONDS
        while True:
            try:
                return self.open()
            except PillboxError as error:
                self._drop()
                if time.monotonic() > deadline:
                    raise PillboxError(
                        "The board was reset and has not come back. Its port may have a new "
                        f"name: run the command again.\n{str(error).splitlines()[0]}"
                    ) from None
                time.sleep(_RESET_SECONDS)

    def close(self) -> None:
        """Leaves the board running its main.py, which for a console is the launcher."""
        try:
            with suppress(PillboxError):
                if self._transport and not self._in_step:
                    self._interrupt()
                if self._transport:
                    self.run(_CLOSE_LEFTOVER)
                    with self._talking():
                        self._transport.exit_raw_repl()
                        self._transport.serial.write(b"\x04")
                        self._transport.read_until(1, b"soft reboot\r\n")
        finally:
            self._drop()

    def _interrupt(self) -> None:
        with self._talking():
            answered = any(self._try_for_prompt(seconds) for seconds in PROMPT_WAITS)
            self._transport.serial.timeout = PATIENCE
        if not answered:
            self._drop()
            raise PillboxError(
                f"MicroPython does not answer on {self.port}. If it is on the board, press the "
                f"reset button and try again.\n{micropython_steps()}"
            )
        self.run(_CLOSE_LEFTOVER)
        self.soft_reset()

    def _try_for_prompt(self, seconds: float) -> bool:
        self._transport.serial.timeout = seconds
        try:
            with redirect_stdout(io.StringIO()):  # mpremote prints whatever it did receive
                self._transport.enter_raw_repl(soft_reset=False, timeout_overall=seconds)
                # The prompt may be the late answer to an earlier try. This gets back in step.
                self._transport.serial.write(b"print(6 * 7, 'ready')\x04")
                answer = self._transport.read_until(
                    1, b"42 ready\r\n\x04\x04", seconds, None, seconds
                )
        except TransportError:
            return False
        return bool(answer.endswith(b"42 ready\r\n\x04\x04"))

    @contextmanager
    def _talking(self) -> Iterator[None]:
        self._in_step = False
        try:
            yield
        except (TransportError, OSError, struct.error):
            self._drop()
            raise LinkLost(
                f"The board on {self.port} stopped answering. Check the cable, and run the "
                "command again."
            ) from None
        self._in_step = True

    def _drop(self) -> None:
        if self._transport:
            with suppress(OSError):
                self._transport.serial.close()
            self._transport = None


@contextmanager
def _ctrl_c_put_off() -> Iterator[None]:
    """Or the board would be stopped halfway through a write to the card. A second one gets by."""
    pressed = False

    def note(*_: object) -> None:
        nonlocal pressed
        pressed = True
        signal.signal(signal.SIGINT, usual)

    usual = signal.signal(signal.SIGINT, note)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, usual)
    if pressed:
        signal.raise_signal(signal.SIGINT)


@contextmanager
def connect(port: str | None) -> Iterator[Link]:
    link = Link(port)
    try:
        link.open()
        yield link
    finally:
        link.close()
