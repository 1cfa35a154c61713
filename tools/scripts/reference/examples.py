"""Runs a docstring's example as a game, in the emulator."""

import re
import shutil
import tempfile
from collections.abc import Collection
from pathlib import Path
from typing import NamedTuple

from pillbox_base.errors import PillboxError
from pillbox_emulator.console import Console, CoreName
from pillbox_emulator.mailbox import Status
from pillbox_emulator.picture import BLANK, Picture
from pillbox_tools.rom import load_game
from tools.scripts.reference.api import Entry

PROJECT = Path(__file__).parent / "example"
FRAMES = 62  # a second, and into the next "on" of what blinks
BUTTONS = ("LEFT", "RIGHT", "UP", "DOWN", "KEY1", "KEY2")  # in the order of their bits


class Result(NamedTuple):
    picture: Picture | None  # None if it left the screen blank
    output: str


def as_main(example: str, modules: Collection[str]) -> str:
    """A whole main.py, with the imports and the empty functions that examples leave out."""
    used = [name for name in modules if re.search(rf"\b{name}\.", example)]
    lines = [f"from pillbox import {name}" for name in used]
    lines += [f"from pillbox.buttons import {', '.join(BUTTONS)}"]
    lines += ["def update(): pass", "def draw(): pass", example, ""]
    return "\n".join(lines)


def run_example(entry: Entry, modules: Collection[str], core: CoreName = "host") -> Result:
    """A comment such as `# Pressed: down key1` taps those buttons, one every other frame."""
    pressed = re.search(r"^# Pressed: (.+)", entry.example, re.MULTILINE)
    taps = [1 << BUTTONS.index(name) for name in pressed[1].upper().split()] if pressed else []
    script = [0, *(held for tap in taps for held in (tap, 0))]
    with tempfile.TemporaryDirectory(prefix="pillbox-") as scratch:
        folder = shutil.copytree(PROJECT, Path(scratch, "example"))
        (folder / "main.py").write_text(as_main(entry.example, modules), encoding="utf-8")
        try:
            rom = load_game(folder)
        except PillboxError as error:
            raise PillboxError(f"The example of {entry.name} does not build: {error}") from error
    with Console(rom, core=core, seed=1) as console:
        console.boot()
        picture = BLANK
        for held in script + [0] * (FRAMES - len(script)):
            if console.status != Status.GAME:
                break
            console.step(held)
            if console.status == Status.GAME:
                picture = console.picture()
        if console.status == Status.CRASHED:
            raise PillboxError(f"The example of {entry.name} fails:\n{console.output}")
        return Result(None if picture == BLANK else picture, console.output)
