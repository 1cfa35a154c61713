"""The mixer's instructions on the U585. The topic `firmware` counts its driver too."""

from collections.abc import Iterator
from itertools import pairwise
from statistics import fmean

from benchmarks.report import Row
from pillbox_emulator import mailbox
from pillbox_emulator.console import run_script
from tests.support.budgets import FRAME_INSTRUCTIONS
from tests.support.catalog import GAMES

MOST_PERCENT = 3
_FRAMES = 900
_BUSIEST = " track ".join(["[~c8/32 @saw c3 @square c7]9"] * 4)

_SCRIPT = """
from array import array
from firmware import mailbox
from pillbox import sound
from pillbox._sound import mixer
ring = array("H", bytes(4096))
mixer.restart()
mixer.play_music(sound.tune({text!r}), True)
def count():
    mark, mix, write = mailbox.write, mixer.mix, mixer.write
    mark({count}, 1)
    for _ in range({frames}):
        mark({count}, 1)
        mix(368, True, True, False)
        write(ring, 0, 368, 8)
count()
"""


def rows() -> Iterator[Row]:
    themes = {game.name: next(game.folder.rglob("theme.tune")).read_text("utf-8") for game in GAMES}
    for name, text in (themes | {"four tracks of 32nd notes": _BUSIEST}).items():
        _, core = run_script(_SCRIPT.format(text=text, frames=_FRAMES, count=mailbox.COUNT), "chip")
        marking, *frames = (b.instructions - a.instructions for a, b in pairwise(core.marks))
        percents = [100 * (each - marking) / FRAME_INSTRUCTIONS for each in frames]
        for what, percent in ("mean", fmean(percents)), ("worst", max(percents)):
            met = percent <= MOST_PERCENT
            yield Row(
                f"{name}: the mixer's {what} frame", f"{percent:.1f}%", f"{MOST_PERCENT}%", met
            )
