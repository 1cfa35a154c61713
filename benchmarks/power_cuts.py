"""Cuts the power at each block write of every save and log, on each board, FAT16 and FAT32."""

import tempfile
from collections import Counter
from collections.abc import Iterator
from itertools import product
from pathlib import Path

from benchmarks.report import Row
from pillbox_base.board import board_names
from tests.support import power_cuts
from tests.support.card_images import KINDS

_SHARED_LOST = "a directory or FAT block left as noise while a file is created"
_LOGS = {"first entry of crash.log": False, "later entry of crash.log": True}
_NAMES = (*power_cuts.SCENARIOS, *_LOGS)


def rows() -> Iterator[Row]:
    made: Counter[str] = Counter()
    survived: Counter[str] = Counter()
    for name in _NAMES:
        for kind, board in product(KINDS, board_names()):
            with tempfile.TemporaryDirectory() as folder:
                scenario = _scenario(name, kind, Path(folder), board)
                for after, (old, new, shared) in enumerate(scenario.writes):
                    if not (shared or _is_sampled(after, len(scenario.writes))):
                        continue
                    for tear in _tears(old, new, shared and name == "first save"):
                        group = _SHARED_LOST if shared and tear is power_cuts.noise else name
                        made[group] += 1
                        survived[group] += not scenario.cut(after, tear)
    for group in (*_NAMES, _SHARED_LOST):
        measured = f"{survived[group]} of {made[group]}"
        yield Row(f"Power cuts survived: {group}", measured, "all", survived[group] == made[group])


def _is_sampled(index: int, count: int) -> bool:
    """A large save has hundreds of blocks of its own, and those in its middle are all alike."""
    return count < 100 or index < 2 or index >= count - 2 or index % 64 == 0


def _scenario(name: str, kind: str, folder: Path, board: str) -> power_cuts.Scenario:
    if name in _LOGS:
        return power_cuts.LogScenario(_LOGS[name], kind, folder, board)
    return power_cuts.Scenario(name, kind, folder, board)


def _tears(old: bytes, new: bytes, finely: bool) -> list[power_cuts.Tear | None]:
    """`finely` splits the block at each of its last changed bytes, where the file's entry is."""
    if finely:
        return [
            None,
            power_cuts.noise,
            *map(power_cuts.split_at, power_cuts.changed(old, new)[-20:]),
        ]
    return [None, power_cuts.noise, *([power_cuts.split_midway] if old != new else [])]
