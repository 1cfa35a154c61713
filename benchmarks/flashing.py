"""What a flash sends to a Black Pill, and how much it wears /flash.

The chip caches one 8 KiB page, and erases another each time that writing moves to it. Those moves
are counted. Erases after a flush, with no move, are not, so the counts are lower bounds.
"""

import io
import itertools
import subprocess
import sys
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import redirect_stdout
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from benchmarks.report import Row
from pillbox_base import paths
from pillbox_emulator.cores.chip.flash_volume import FACTORY_FILES
from pillbox_emulator.devices.card import BLOCK
from pillbox_tools.flash.flashing import Request, flash_board, write_to_folder
from pillbox_tools.flash.release import Choices, release_files
from tests.support.served import Journal, documented_commands, flash_with, served_here

_PAGE_BLOCKS = 8 * 1024 // BLOCK
_FLASHES: dict[str, dict[str, int]] = {
    "first flash": {},
    "flash with nothing changed": {},
    "second flash, with another contrast": {"contrast": 13},
    "later flash, with another contrast": {"contrast": 14},
}


def rows() -> Iterator[Row]:
    release = release_files(Choices("blackpill"))
    yield Row("the firmware", f"{len(release)} files, {sum(map(len, release.values())):,} bytes")
    with TemporaryDirectory() as folder, patch.object(paths, "data_folder", lambda: Path(folder)):
        yield from _with_pillbox(Journal(flash_with(FACTORY_FILES)))
        yield _with_mpremote(Journal(flash_with(FACTORY_FILES)), Path(folder))


def _with_pillbox(flash: Journal) -> Iterator[Row]:
    with served_here("blackpill", flash) as port:
        for what, overrides in _FLASHES.items():
            request = Request(None, None, overrides)
            yield _measure(what, flash, partial(flash_board, port, request, games=None))


def _with_mpremote(flash: Journal, folder: Path) -> Row:
    def run() -> None:
        write_to_folder(folder / "files", Request(None, None, {}))
        for program, *arguments in documented_commands("build/flashing.md")[1:3]:
            command = [sys.executable, "-m", program, "connect", port, *arguments]
            subprocess.run(command, cwd=folder, check=True, capture_output=True)
            time.sleep(0.5)

    with served_here("blackpill", flash) as port:
        return _measure("first flash with mpremote alone", flash, run)


def _measure(what: str, flash: Journal, run: Callable[[], None]) -> Row:
    earlier, start = len(flash.writes), time.monotonic()
    with redirect_stdout(io.TextIOWrapper(io.BytesIO(), "utf-8")):
        run()
    seconds = time.monotonic() - start
    pages = [block // _PAGE_BLOCKS for block, _ in flash.writes[earlier:]]
    erases = Counter(page for page, _ in itertools.groupby(pages))
    return Row(
        what,
        f"{len(pages)} blocks, at least {erases.total()} erases "
        f"({max(erases.values(), default=0)} of one page), {seconds:.1f} s emulated",
    )
