"""What both cores are given, and what both can do."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple, Protocol

from pillbox_base.rom import Rom
from pillbox_base.sources import Source
from pillbox_emulator.hardware import Hardware

HANG_SECONDS = 10  # of console time in which no frame begins


@dataclass
class Setup:
    flash: Mapping[str, Source]  # by path below /flash; `mpy.compiled` gives the board's bytes
    output: Callable[[str], None]  # takes what the console prints, with "\n" line ends
    # A folder or, on the chip core, a FAT image. The core puts it in `hardware.card`.
    # None leaves the slot as it is: empty, unless a test has inserted something.
    card: Path | None = None
    roms: Sequence[Rom] = ()  # shown in the card's roms/, and not left there
    # With this, main.py is a plain script: the host core runs it instead of stepping the firmware.
    script: bool = False
    # Asked by the host core, with the file's path, before it runs the code of a ROM that lies on
    # the card. It may raise, to leave the core and carry on with the chip core.
    trusted: Callable[[Path], bool] = field(default=lambda path: False)


class Usage(NamedTuple):
    """Running totals since power-on. Subtract two of them to cost a frame or a call."""

    instructions: int  # idle time left out
    busy_ns: int  # processor and bus time
    allocations: int
    allocated_bytes: int


class Core(Protocol):
    """Built as `Core(hardware, setup)`. Nothing runs until the first `run_to_frame()`."""

    hardware: Hardware
    marks: list[Usage]  # chip core: the totals at each write to the COUNT register
    heap_free_at_start: int | None  # chip core: at the latest write to STARTING, less garbage

    def run_to_frame(self) -> bool:
        """Run, through any resets, until STATUS is next written. False if main.py ended first.

        Raises ConsoleHung, ConsoleHalted, DeviceFault or PowerCut.
        """

    def evaluate(self, code: str) -> str:
        """Between frames, run statements on the console, and return what they print.

        Raises PillboxError with the console's traceback if they fail.
        """

    def usage(self) -> Usage | None:
        """None on the host core, which counts nothing."""

    def heap_free(self) -> int | None:
        """Without collecting or disturbing anything. None on the host core."""

    def game_heap(self) -> int | None:
        """The live bytes taken since a game began to load. None if that cannot be told."""

    def module(self, name: str) -> Any:
        """The console's own module object. None on the chip core, where `evaluate` serves."""

    def abort(self) -> None:
        """From another thread: make a running `run_to_frame()` raise ConsoleHalted soon."""

    def sync_card(self) -> None:
        """Bring the card's folder or image up to date with what the console has written."""

    def close(self) -> None:
        """Sync the card and let go of everything."""
