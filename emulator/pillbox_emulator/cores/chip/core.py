"""The chip core as a Console uses it: a frame at a time, following the mailbox."""

from itertools import dropwhile
from typing import Any

from pillbox_base import mpy
from pillbox_base.errors import ConsoleHalted, ConsoleHung, PillboxError
from pillbox_emulator import mailbox
from pillbox_emulator.cores.base import HANG_SECONDS, Setup, Usage
from pillbox_emulator.cores.chip.chip import Chip
from pillbox_emulator.cores.chip.flash_volume import new_flash
from pillbox_emulator.cores.chip.inserted_card import InsertedCard
from pillbox_emulator.cores.chip.probe import Probe
from pillbox_emulator.cores.chip.protocol import SCRATCH_SIZE, SCRATCH_START, Irq
from pillbox_emulator.devices.card import Storage
from pillbox_emulator.devices.clock import SECOND
from pillbox_emulator.hardware import Hardware

_PLACES_SHOWN = 4
_SYSTEM = ("firmware/", "pillbox/")


class ChipCore:
    """Implements `cores.base.Core`. A given `flash` takes the place of `setup.flash`."""

    def __init__(self, hardware: Hardware, setup: Setup, flash: Storage | None = None) -> None:
        self.hardware = hardware
        self.marks: list[Usage] = []
        self.heap_free_at_start: int | None = None
        blocks, floats = hardware.board.chip["flash_blocks"], hardware.board.chip["floats"]
        self.flash = flash or new_flash(blocks, mpy.compiled(setup.flash, floats))
        self.chip = Chip(hardware, self.flash, setup.output, listener=self)
        self._script = setup.script
        self._ended = False
        self._succeeded: bool | None = None
        self._card = InsertedCard(setup.card, setup.roms) if setup.card else None
        if self._card:
            hardware.card.insert(self._card.storage)

    def run_to_frame(self) -> bool:
        if not self._ended:
            self._run_to_pause()
        self.sync_card()  # so that a save outlives a run that is killed
        return not self._ended

    def run_until(self, time: int) -> None:
        """Runs to a console time, whatever the console is doing: it may hang, or be at the REPL."""
        while self.chip.run(time):
            pass

    def evaluate(self, code: str) -> str:
        source = code.encode() + b"\0"
        if len(source) > SCRATCH_SIZE:
            raise PillboxError(f"The chip core evaluates at most {SCRATCH_SIZE - 1:,} bytes.")
        self.chip.cpu.write(SCRATCH_START, source)
        self.chip.interrupt(Irq.EVALUATE)
        printed: list[str] = []
        output, self.chip.usb.output = self.chip.usb.output, printed.append
        self._succeeded = None
        try:
            self._run_to_pause()
        finally:
            self.chip.usb.output = output
        if not self._succeeded:
            raise PillboxError("".join(printed).rstrip() or "The code did not run to its end.")
        return "".join(printed)

    def usage(self) -> Usage:
        return self.chip.usage()

    def heap_free(self) -> int:
        return self.chip.heap_free()

    def game_heap(self) -> int | None:
        if self.heap_free_at_start is None or (free := self.chip.heap_free_if_collected()) is None:
            return None
        return self.heap_free_at_start - free

    def module(self, name: str) -> Any:
        return None

    def abort(self) -> None:
        self.chip.aborted = True

    def sync_card(self) -> None:
        if self._card:
            self._card.sync()

    def close(self) -> None:
        self.chip.cpu.close()
        card, self._card = self._card, None
        if card:
            card.close()

    def register_write(self, address: int, value: int, size: int) -> None:
        register = self.hardware.mem_write(address, value, size)
        if register == mailbox.STATUS and value:
            self.chip.paused = True
        elif register == mailbox.STARTING and value:
            self.heap_free_at_start = self.chip.heap_free_if_collected() or self.heap_free()
        elif register == mailbox.COUNT:
            self.marks.append(self.usage())

    def repl(self) -> None:
        self._ended = self.chip.paused = True

    def evaluated(self, succeeded: int) -> None:
        self._succeeded = bool(succeeded)
        self.chip.paused = True

    def _run_to_pause(self) -> None:
        marks = len(self.marks)
        try:
            while not self.chip.run(self.hardware.clock.now + HANG_SECONDS * SECOND):
                # A benchmark has no frames, and shows by its marks that it is getting on.
                if not self._script or len(self.marks) == marks:
                    raise ConsoleHung(f"No frame ended in {HANG_SECONDS} seconds of console time.")
                marks = len(self.marks)
        except (ConsoleHung, ConsoleHalted) as error:
            stack = () if self.chip.aborted else Probe(self.chip.cpu).stack()
            # The firmware's own main.py, and the loop that it starts, would pass for the game's.
            callees = stack if self._script else stack[1:]
            in_game = tuple(dropwhile(lambda place: place.file.startswith(_SYSTEM), callees))
            places = (in_game or stack)[-_PLACES_SHOWN:]
            raise type(error)("\n  ".join(map(str, [error, *places]))) from None
