"""What goes on a console's /flash: one list of files for every core, the page and the flasher."""

from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from pillbox_base import paths
from pillbox_base.board import DEFAULT_PANEL, Board

SYSTEM = "system"  # the one folder on /flash, so that an update can swap it whole
THUMBY = f"{SYSTEM}/stdlib/thumby/"  # where a ROM can import it

_SCRIPT_BOOT = f'import sys\nsys.path[:] = ["/flash/{SYSTEM}", "/flash/{SYSTEM}/stdlib"]\n'


class Source(NamedTuple):
    text: str
    origin: Path | None = None  # None if it was generated


def flash_sources(
    board: Board, panel: str = DEFAULT_PANEL, overrides: Mapping[str, object] | None = None
) -> dict[str, Source]:
    """The firmware, the SDK and the standard modules, by path below /flash."""
    files = read_folder(paths.FIRMWARE / "root", "")
    files["SKIPSD"] = Source("")  # or a board with a slot would boot from its card
    files |= read_folder(paths.FIRMWARE, f"{SYSTEM}/firmware/", leaving_out=("root", "web"))
    files |= read_folder(paths.SDK, f"{SYSTEM}/pillbox/")
    files |= read_folder(paths.STDLIB, f"{SYSTEM}/stdlib/")
    files |= read_folder(paths.THUMBY, THUMBY)
    files[f"{SYSTEM}/firmware/config.py"] = Source(_config(board, panel, overrides or {}))
    return files


def script_sources(script: str, board: Board) -> dict[str, Source]:
    """A script as main.py. It can import the SDK and the firmware, which does not start."""
    return flash_sources(board) | {"boot.py": Source(_SCRIPT_BOOT), "main.py": Source(script)}


def read_folder(folder: Path, prefix: str, leaving_out: tuple[str, ...] = ()) -> dict[str, Source]:
    """Every module below `folder`, by its path there with `prefix` in front."""
    return {
        prefix + name.as_posix(): Source(file.read_text(encoding="utf-8"), file)
        for file in sorted(folder.rglob("*.py"))
        if (name := file.relative_to(folder)).parts[0] not in leaving_out
    }


def _config(board: Board, panel: str, overrides: Mapping[str, object]) -> str:
    settings = {"HEAP": board.chip["heap"], "WIRING": board.wiring}
    settings |= {"PANEL": panel, "OVERRIDES": dict(overrides)}
    chip = f"from firmware.chips import {board.chip['firmware']} as chip\n"
    return chip + "".join(f"{name} = {value!r}\n" for name, value in settings.items())
