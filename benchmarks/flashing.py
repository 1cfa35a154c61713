"""What a flash sends to a Black Pill, and how much it wears /flash.

The chip caches one 16 KiB sector, and erases another each time that writing moves to it. Those
moves are counted. Erases after a flush, with no move, are not, so the counts are lower bounds.
"""

import io
import itertools
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import redirect_stdout
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from benchmarks.report import Row
from pillbox_emulator import paths
from pillbox_emulator.cores.chip.flash_volume import FACTORY_FILES, fill_flash
from pillbox_emulator.devices.card import BLOCK, MemoryStorage
from pillbox_emulator.system import mpy, sources
from pillbox_emulator.system.board import load_board
from pillbox_tools.flash.flashing import Request, flash_board, write_to_folder
from pillbox_tools.flash.release import Choices, release_files
from tests.support.served import documented_commands, served_here

_SECTOR_BLOCKS = 16 * 1024 // BLOCK
_SPARE = 4096
_DEFAULTS = Request(None, None, {})


class _WatchedFlash(MemoryStorage):
    def __init__(self, blocks: int) -> None:
        super().__init__(blocks)
        self.sectors: list[int] = []
        fill_flash(self, FACTORY_FILES)

    def write(self, number: int, data: bytes) -> None:
        self.sectors.append(number // _SECTOR_BLOCKS)
        super().write(number, data)


def rows() -> Iterator[Row]:
    chip = load_board().chip
    spare = chip["flash_usable"] - image.flash_used(release_files(Choices("blackpill")))
    yield Row("/flash to spare", f"{spare:,} bytes", f"{_SPARE:,}", spare >= _SPARE)
    with TemporaryDirectory() as folder, patch.object(paths, "data_folder", lambda: Path(folder)):
        yield from _with_pillbox(_WatchedFlash(chip["flash_blocks"]))
        yield _with_mpremote(_WatchedFlash(chip["flash_blocks"]), Path(folder))


def _with_pillbox(flash: _WatchedFlash) -> Iterator[Row]:
    edited = sources.flash_sources(load_board())
    launcher = edited["firmware/launcher.py"]
    edited["firmware/launcher.py"] = launcher._replace(text=launcher.text + "\nedited = 1\n")
    mpy.compiled(edited)  # so that compiling is not timed
    with served_here("blackpill", flash) as port:

        def run() -> None:
            flash_board(port, _DEFAULTS, games=None)

        yield _measure("first flash", flash, run)
        yield _measure("flash with nothing changed", flash, run)
        with patch.object(image, "sources", lambda *_: edited):
            yield _measure("flash with one module changed", flash, run)


def _with_mpremote(flash: _WatchedFlash, folder: Path) -> Row:
    def run() -> None:
        write_to_folder(folder / "files", _DEFAULTS)
        for program, *arguments in documented_commands("flashing.md")[1:3]:
            command = [sys.executable, "-m", program, "connect", port, *arguments]
            subprocess.run(command, cwd=folder, check=True, capture_output=True)
            time.sleep(0.5)

    with served_here("blackpill", flash) as port:
        return _measure("first flash with mpremote alone", flash, run)


def _measure(what: str, flash: _WatchedFlash, run: Callable[[], None]) -> Row:
    flash.sectors.clear()
    start = time.monotonic()
    with redirect_stdout(io.TextIOWrapper(io.BytesIO(), "utf-8")):
        run()
    seconds = time.monotonic() - start
    erases = [sector for sector, _ in itertools.groupby(flash.sectors)]
    return Row(
        what,
        f"{len(flash.sectors)} blocks, at least {len(erases)} erases "
        f"({erases.count(0)} of the FAT's sector), {seconds:.1f} s emulated",
    )
