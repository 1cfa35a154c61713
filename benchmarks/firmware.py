"""The firmware's budgets on the Black Pill. Times are console time, so they repeat exactly."""

import tempfile
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path

from benchmarks.report import Row
from pillbox_emulator import mailbox
from pillbox_emulator.console import Console
from pillbox_emulator.devices.buttons import KEY1, LEFT
from pillbox_emulator.devices.clock import MILLISECOND
from pillbox_emulator.mailbox import Status
from pillbox_emulator.rom import Rom
from pillbox_emulator.saves import write_save
from pillbox_emulator.system import mpy, sources
from pillbox_emulator.system.board import load_board
from pillbox_tools.rom import bundled_games, load_game, read_manifest

FLASH_TO_SPARE = 4096
HEAP = 40_000
INSTRUCTIONS = 40_000

_HEAP_PROBE = """
import gc
from pillbox import assets, buttons, save, scene, screen, sound
gc.collect()
free = size = gc.mem_free()
while True:
    try:
        bytearray(size)
        break
    except MemoryError:
        size -= 256
print(free, size)
def update(): pass
def draw(): pass
"""

# Music plays and every page of the picture changes.
_BUSY = """
from pillbox import screen, sound
sound.play_music(sound.tune("c5/8 e g"))
color = 0
def update(): pass
def draw():
    global color
    color ^= 1
    screen.clear(color)
"""

_ROMS_SHARE = f"""
from machine import mem32
from main import draw, update
def measure(count, memory=mem32, update=update, draw=draw):
    memory[count] = 1
    memory[count] = 1
    update()
    draw()
    memory[count] = 1
for _ in range(2):
    measure({mailbox.ADDRESS + 4 * mailbox.COUNT})
"""


def probe_rom(main: str) -> Rom:
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "rom.toml").write_text('title = "Probe"')
        Path(folder, "main.py").write_text(main)
        return Rom("probe.rom", load_game(folder).data)


def flash_left() -> int:
    board = load_board()
    usable: int = board.chip["flash_usable"]
    return usable - image.flash_used(mpy.compiled(sources.flash_sources(board)))


def heap() -> tuple[int, int]:
    """What a main.py that has imported the core SDK finds free, and the largest piece of that."""
    with Console(probe_rom(_HEAP_PROBE), core="chip", seed=1) as console:
        free, largest = map(int, console.boot().output.split())
    return free, largest


def frame_work(period: int = 60) -> tuple[int, int, int]:
    """The mean and the most instructions in a frame, and all bytes allocated.

    A button is held for half of every `period` frames. The cost of the ROM's update() and draw()
    is taken off.
    """
    with Console(probe_rom(_BUSY), core="chip", seed=1) as console:
        console.hardware.battery.millivolts = 2800
        console.step(0, 2)
        assert console.status == Status.GAME, console.output
        totals = [console.core.usage()]
        for frame in range(120):
            console.step(LEFT * (frame % period < period // 2))
            totals.append(console.core.usage())
        console.core.evaluate(_ROMS_SHARE)
        start, middle, end = (mark.instructions for mark in console.core.marks[-3:])
    roms_share = (end - middle) - (middle - start)
    usages = [usage for usage in totals if usage]
    costs = [b.instructions - a.instructions - roms_share for a, b in pairwise(usages)]
    return (
        sum(costs) // len(costs),
        max(costs),
        usages[-1].allocated_bytes - usages[0].allocated_bytes,
    )


def heaps_after_launches(launches: int) -> list[int | None]:
    """Each time through the launcher, as a player would."""
    main = "from pillbox import scene\ndef update(): scene.exit()\ndef draw(): pass"
    heaps = []
    with Console(core="chip", roms=[probe_rom(main)], seed=1) as console:
        for _ in range(launches):
            console.step(KEY1)
            assert console.status == Status.GAME, console.output
            heaps.append(console.core.heap_free_at_start)
            console.step(0)
    return heaps


def start_times(game: Rom) -> tuple[float, float]:
    """Milliseconds to the launcher's first picture and to the game's, as the last of 200 ROMs.

    The game has a save, which takes longer to read than none.
    """
    others = [Rom(f"another game {n:03}.rom", game.data) for n in range(199)]
    roms = [*others, Rom("zz.rom", game.data)]
    with tempfile.TemporaryDirectory() as card:
        write_save(Path(card), read_manifest(game.data)["save"], {"best": 1})
        with Console(card=Path(card), roms=roms) as console:  # to make it the last game played
            console.step(LEFT)
            console.step(KEY1)
        with Console(core="chip", card=Path(card), roms=roms, seed=1) as console:
            console.step()
            to_launcher = console.hardware.clock.now
            console.step(KEY1, 2)
            assert console.status == Status.GAME, console.output
            to_game = console.hardware.clock.now - to_launcher
    return to_launcher / MILLISECOND, to_game / MILLISECOND


def rows() -> Iterator[Row]:
    left = flash_left()
    yield Row("/flash left, bytes", f"{left:,}", f"{FLASH_TO_SPARE:,}", left >= FLASH_TO_SPARE)
    free, largest = heap()
    yield Row("Heap free in main.py, bytes", f"{free:,}", f"{HEAP:,}", free >= HEAP)
    yield Row("Largest piece of it, bytes", f"{largest:,}")
    mean, worst, allocated = frame_work()
    for what, count in (("mean", mean), ("worst", worst)):
        what = f"Firmware's {what} frame with music and a whole new picture, instructions"
        yield Row(what, f"{count:,}", f"{INSTRUCTIONS:,}", count <= INSTRUCTIONS)
    worst = frame_work(period=4)[1]
    what = "The same if a button moves in the very frame in which a note starts, instructions"
    yield Row(what, f"{worst:,}", f"{INSTRUCTIONS:,}", worst <= INSTRUCTIONS)
    yield Row("Firmware's allocation in 120 frames, bytes", str(allocated), "0", allocated == 0)
    for game in bundled_games():
        with Console(game, core="chip", seed=1) as console:
            free = console.boot().core.heap_free_at_start or 0
        what = f"Heap free when {game.file_name} starts, bytes"
        yield Row(what, f"{free:,}", f"{HEAP:,}", free >= HEAP)
        for what, time in zip(("Power-on to launcher", "Launch"), start_times(game), strict=True):
            what += f", {game.file_name} among 200 ROMs"
            yield Row(what, f"{time:.0f} ms", "1,000 ms", time <= 1000)
    sizes = len(set(heaps_after_launches(200)))
    yield Row("Different heap sizes in 200 launches", str(sizes), "1", sizes == 1)
