"""Measures the firmware on the chip core. Times are console time, so they repeat exactly."""

import tempfile
from dataclasses import replace
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from pillbox_base import paths
from pillbox_base.board import load_board
from pillbox_base.rom import Rom
from pillbox_base.sources import flash_sources
from pillbox_emulator import mailbox
from pillbox_emulator.console import Console
from pillbox_emulator.cores.chip import ChipCore
from pillbox_emulator.devices.buttons import KEY1, LEFT
from pillbox_emulator.devices.clock import MILLISECOND, SECOND
from pillbox_emulator.mailbox import Status
from pillbox_emulator.saves import write_save
from pillbox_tools.rom import load_game, read_manifest

HEAP_BYTES = 320_000
WHOLE_SDK_HEAP_BYTES = 280_000
FRAME_PERCENT = 9
JACK_FRAME_PERCENT = 12  # with four voices playing
LAUNCHER_MS = 1000
LAUNCH_MS = 600
FRAME_INSTRUCTIONS = 1_389_000
RATE_TOLERANCE = 0.002

_HEAP_PROBE = """
import gc
from pillbox import assets, buttons, save, scene, screen, sound
{imports}
assert save.store({{"best": 1}})
gc.collect()
free = size = gc.mem_free()
while True:
    try:
        bytearray(size)
        break
    except MemoryError:
        size -= 4096
print(free, size)
def update(): pass
def draw(): pass
"""

# Four tracks play, and every page of the picture changes.
_BUSY = """
from pillbox import screen, sound
sound.play_music(sound.tune(
    "@flute c5/8 e g track @bass c3/8 g c track @strings e4/8 g e track kick/8 hat snare"
))
color = 0
def update(): pass
def draw():
    global color
    color ^= 1
    screen.clear(color)
"""

_SMALL_GAME = """
from pillbox import screen
def update():
    for step in range(100):
        garbage = step * 0.5
def draw():
    screen.clear()
    screen.text("Small", 0, 0)
"""

_GAMES_SHARE = f"""
from firmware import mailbox
from main import draw, update
for _ in range(2):
    mailbox.write({mailbox.COUNT}, 1)
    mailbox.write({mailbox.COUNT}, 1)
    update()
    draw()
    mailbox.write({mailbox.COUNT}, 1)
"""

_WORKING = """
from time import sleep_us
from pillbox import screen
draws = 0
def update(): sleep_us({update_us})
def draw():
    global draws
    draws += 1
    screen.clear(draws % 2 * {flashing})
"""


class FrameWork(NamedTuple):
    mean_percent: float  # of a frame, bus included
    worst_percent: float
    allocated_bytes: int


def probe_rom(main: str, settings: str = "") -> Rom:
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "rom.toml").write_text(f'title = "Probe"\n{settings}')
        Path(folder, "main.py").write_text(main)
        return Rom("probe.rom", load_game(folder).data)


def heap(board: str, whole_sdk: bool = True) -> tuple[int, int]:
    """What a main.py finds free, and the largest piece of that.

    It imports every module of the SDK, or else only those that every game has, and makes a save.
    """
    files = sorted(paths.SDK.rglob("*.py")) if whole_sdk else []
    names = (file.relative_to(paths.SDK.parent).with_suffix("").parts for file in files)
    imports = [f"__import__({'.'.join(name)!r})" for name in names if name[-1] != "__init__"]
    rom = probe_rom(_HEAP_PROBE.format(imports="\n".join(imports)))
    with Console(rom, core="chip", board=board, seed=1) as console:
        free, largest = map(int, console.boot().output.split())
    return free, largest


def frame_rate(board: str, update_us: int, fps: int = 60) -> tuple[float, int]:
    """Updates a second, and draws dropped, over two seconds. With no work, the picture is still."""
    main = _WORKING.format(update_us=update_us, flashing=bool(update_us))
    with Console(probe_rom(main, f"fps = {fps}"), core="chip", board=board, seed=1) as console:
        console.step()
        start = console.hardware.clock.now
        console.step(0, 2 * fps, "auto")
        rate = 2 * fps * SECOND / (console.hardware.clock.now - start)
        draws = int(console.core.evaluate("import main; print(main.draws)"))
    return rate, 2 * fps + 1 - draws


def frame_work(board: str, period: int = 60, has_jack: bool = True) -> FrameWork:
    """The firmware's, with music, a whole new picture, and a press in every `period` frames.

    The cost of the game's own update() and draw() is taken off.
    """
    wired = load_board(board)
    unwired = replace(wired, wiring=wired.wiring | {"jack": None})
    flash = flash_sources(wired if has_jack else unwired)
    with Console(probe_rom(_BUSY), core="chip", board=board, seed=1, flash=flash) as console:
        console.hardware.battery.millivolts = 2800
        console.step(0, 2)
        assert console.status == Status.GAME, console.output
        totals = [console.core.usage()]
        for frame in range(120):
            console.step(LEFT if frame % period < period // 2 else 0)
            totals.append(console.core.usage())
        console.core.evaluate(_GAMES_SHARE)
        start, middle, end = (mark.busy_ns for mark in console.core.marks[-3:])
    games_share = (end - middle) - (middle - start)
    usages = [usage for usage in totals if usage]
    percents = [(b.busy_ns - a.busy_ns - games_share) * 6000 / SECOND for a, b in pairwise(usages)]
    allocated = usages[-1].allocated_bytes - usages[0].allocated_bytes
    return FrameWork(sum(percents) / len(percents), max(percents), allocated)


def collecting_frame(board: str) -> int:
    """The instructions of a small game's frame that ends with a collection."""
    with Console(probe_rom(_SMALL_GAME), core="chip", board=board, seed=1) as console:
        totals = []
        for _ in range(120):
            console.step(0, 1, "auto")
            usage = console.core.usage()
            assert usage and console.status == Status.GAME, console.output
            totals.append(usage.instructions)
    return max(after - before for before, after in pairwise(totals))


def heaps_after_launches(board: str, launches: int) -> list[int | None]:
    """Each time through the launcher, as a player would.

    One more goes before them: the first after power-on differs by a few blocks.
    """
    main = "from pillbox import scene\ndef update(): scene.exit()\ndef draw(): pass"
    heaps = []
    with Console(core="chip", board=board, roms=[probe_rom(main)], seed=1) as console:
        for _ in range(1 + launches):
            console.step(KEY1)
            assert console.status == Status.GAME, console.output
            assert isinstance(console.core, ChipCore)
            heaps.append(console.core.chip.heap_free_if_collected())
            console.step(0)
    return heaps[1:]


def start_times(board: str, game: Rom, among: int = 200) -> tuple[float, float]:
    """Milliseconds to the launcher's first picture and to the game's, as the card's last ROM.

    The game has a save, which takes longer to read than none.
    """
    other = probe_rom("def update(): pass\ndef draw(): pass").data
    roms = [
        *(Rom(f"another game {n:03}.rom", other) for n in range(among - 1)),
        Rom("zz.rom", game.data),
    ]
    with tempfile.TemporaryDirectory() as card:
        write_save(Path(card), read_manifest(game.data)["save"], {"best": 1})
        with Console(card=Path(card), roms=roms) as console:  # to make it the last game played
            console.step(LEFT)
            console.step(KEY1)
        with Console(core="chip", board=board, card=Path(card), roms=roms, seed=False) as console:
            console.step()
            to_launcher = console.hardware.clock.now
            console.step(0, 60)  # a player takes a moment
            pressed = console.hardware.clock.now
            console.step(KEY1, 2)
            assert console.status == Status.GAME, console.output
            to_game = console.hardware.clock.now - pressed
    return to_launcher / MILLISECOND, to_game / MILLISECOND
