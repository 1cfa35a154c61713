"""Machine code against bytecode, on both boards: made-up programs, MicroPython's tests, games."""

import ast
import random
import re
import shutil
import tempfile
import warnings
from collections.abc import Iterator
from pathlib import Path

from benchmarks.report import Row
from pillbox_base.board import board_names
from pillbox_base.errors import PillboxError
from pillbox_base.rom import Rom
from pillbox_emulator.cores.chip.prerequisites import micropython_source
from pillbox_emulator.mailbox import Status
from pillbox_emulator.picture import Picture
from pillbox_emulator.replay import Replay
from pillbox_tools.rom import load_game, machine_code
from tests.support import programs
from tests.support.catalog import EXAMPLES, GAMES, Game
from tests.support.compiled import compare, with_everything_marked

PROGRAMS = 200
FUNCTIONS_IN_EACH = 6
_ADDRESS = re.compile(r"\b(0x)?24[0-9a-f]{6}\b")


def rows() -> Iterator[Row]:
    for board in board_names():
        yield generated(board, range(PROGRAMS))
        yield from (upstream(board, suite) for suite in ("basics", "float"))
        yield from (replayed(board, game) for game in GAMES + EXAMPLES)


def generated(board: str, seeds: range) -> Row:
    differing = []
    for seed in seeds:
        text = programs.program(random.Random(seed), FUNCTIONS_IN_EACH)
        result = compare(text, board, collecting=seed % 4 == 0, is_library=seed % 3 == 0)
        if result.machine_code != result.bytecode or any(o.reason for o in result.outcomes):
            differing.append(f"seed {seed}")
    return _row(f"Made-up programs, on {board}", f"{len(seeds) * FUNCTIONS_IN_EACH:,}", differing)


def upstream(board: str, suite: str) -> Row:
    differing, count = [], 0
    for file in sorted((micropython_source() / "tests" / suite).glob("*.py")):
        if file.stem == "builtin_override":  # it leaves `import` broken for the second run
            continue
        text = file.read_text(encoding="utf-8")
        try:
            with warnings.catch_warnings(action="ignore"):
                if not any(
                    type(n) in (ast.FunctionDef, ast.ClassDef) for n in ast.parse(text).body
                ):
                    continue
                result = compare(with_everything_marked(text), board)
        except SyntaxError:  # some are only MicroPython's
            continue
        except PillboxError as error:
            differing.append(f"{file.stem} ({str(error).splitlines()[-1]})")
            continue
        count += sum(not outcome.reason for outcome in result.outcomes)
        if _ADDRESS.sub("", result.machine_code) != _ADDRESS.sub("", result.bytecode):
            differing.append(file.stem)
    return _row(f"MicroPython's tests/{suite}, on {board}", str(count), differing)


def replayed(board: str, game: Game, most_frames: int | None = None) -> Row:
    with tempfile.TemporaryDirectory() as folder:
        copy = shutil.copytree(game.folder, Path(folder, game.name))
        for file in copy.glob("*.py"):
            file.write_text(with_everything_marked(file.read_text("utf-8")), "utf-8")
        rom = load_game(copy)
    replay = game.replay("hardest")
    frames = min(replay.length, most_frames or replay.length)
    ours, theirs = (
        _pictures(each, replay, board, frames) for each in (rom, machine_code.without(rom))
    )
    differing = [f"frame {n}" for n, picture in enumerate(theirs) if ours[n : n + 1] != [picture]]
    outcomes = machine_code.outcomes(rom)
    count = f"{sum(not outcome.reason for outcome in outcomes)} of {len(outcomes)}"
    return _row(f"{game.name}, {len(theirs):,} frames on {board}", count, differing[:1])


def _pictures(rom: Rom, replay: Replay, board: str, frames: int) -> list[Picture]:
    with replay.console(rom, core="chip", board=board) as console:
        pictures = [console.picture() for _ in replay.play(console, frames)]
        if console.status == Status.CRASHED:
            raise RuntimeError(f"{rom.file_name} crashed:\n{console.output}")
        return pictures


def _row(what: str, functions: str, differing: list[str]) -> Row:
    measured = f"{functions} functions compiled; differences: {', '.join(differing) or 'none'}"
    return Row(what, measured, "none", not differing)
