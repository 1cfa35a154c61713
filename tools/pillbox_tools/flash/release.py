"""What one console is flashed with. A comment in its boot.py records the choices.

The record is not a file of its own because the Black Pill has no cluster to spare, and not part of
firmware.bin because it has to outlast an interrupted copy of that.
"""

import json
import re
import runpy
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from functools import cache
from typing import Any

from pillbox_emulator import paths
from pillbox_emulator.errors import PillboxError
from pillbox_emulator.system import mpy, sources
from pillbox_emulator.system.board import DEFAULT_PANEL, load_board

BOOT = "boot.py"

_VERSION = 1
_RECORD = re.compile(rb"^# pillbox flash: (.*)\n?", re.MULTILINE)
_VISIBLE_COLUMNS = 128


@dataclass(frozen=True)
class Choices:
    board: str
    panel: str = DEFAULT_PANEL
    glass: dict[str, int] = field(default_factory=dict)

    def describe(self) -> str:
        return ", ".join([f"panel {self.panel}", *(f"{k} {v}" for k, v in self.glass.items())])


@dataclass(frozen=True)
class Record:
    choices: Choices
    files: list[str]  # that the flash put there


def release_files(choices: Choices, debug: bool = False) -> dict[str, bytes]:
    """By name in /flash."""
    check_glass(choices.panel, choices.glass)
    glass = dict(sorted(choices.glass.items()))
    files = mpy.compiled(sources.flash_sources(load_board(choices.board), choices.panel, glass))
    record = {"version": _VERSION, **asdict(choices), "glass": glass, "files": sorted(files)}
    line = f"# pillbox flash: {json.dumps(record, separators=(',', ':'))}\n"
    return files | {BOOT: files[BOOT] + line.encode()}


def read_record(boot: bytes) -> Record | None:
    """None if there is none. ValueError if it is damaged, or is a newer Pillbox's."""
    if not (line := _RECORD.search(boot)):
        return None
    match json.loads(line[1]):
        case {
            "board": str(board),
            "panel": str(panel),
            "glass": dict(glass),
            "files": list(files),
        } as record if record.get("version") == _VERSION:
            return Record(Choices(board, panel, glass), [str(name) for name in files])
    raise ValueError


def without_record(text: bytes) -> bytes:
    return _RECORD.sub(b"", text)


def _check_panel(panel: str) -> None:
    if panel not in _panels()["PRESETS"]:
        raise PillboxError(
            f"There is no panel '{panel}'. Choose from: {', '.join(_panels()['GLASSES'])}. "
            f"Add {_panels()['ROTATED']} for one that is mounted upside down."
        )


def check_glass(panel: str, glass: Mapping[str, int]) -> None:
    """The firmware sends these to the controller as they are, where a wrong one is a command."""
    _check_panel(panel)
    lcd, columns, _ = _panels()["CONTROLLERS"][_panels()["glass_for"](panel, {}).controller]
    allowed: dict[str, range] = {
        "offset": range(columns - _VISIBLE_COLUMNS + 1),
        "contrast": range(64 if lcd else 256),
        "rotate": range(2),
        **({"bias": range(7, 10, 2), "ratio": range(8)} if lcd else {}),
    }
    for name, value in glass.items():
        if name not in allowed:
            lcd_only = ": an OLED has no bias or ratio" * (name in ("bias", "ratio"))
            raise PillboxError(f"--{name} does not apply to the {panel}{lcd_only}.")
        if not isinstance(value, int) or value not in allowed[name]:
            values = allowed[name]
            few = len(values) <= 2
            span = " or ".join(map(str, values)) if few else f"from 0 to {values[-1]}"
            raise PillboxError(f"--{name} must be {span} for the {panel}, not {value}.")


@cache
def _panels() -> dict[str, Any]:
    return runpy.run_path(str(paths.FIRMWARE / "drivers" / "presets.py"))
