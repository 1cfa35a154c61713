"""What `@compiled` gains on the U585, in instructions, and how long it takes to build."""

import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from benchmarks.report import Row
from pillbox_tools.rom import load_game
from tests.support import bouncing, workloads

GAINS = {
    "Float physics": (workloads.PHYSICS, 30),
    "Flood fill of 40x24, on lists of lists": (workloads.FLOOD_FILL, 8),
    "Sums of vectors": (workloads.VECTORS, 30),
    "Pixel effect": (workloads.PIXEL_EFFECT, 30),
}
CHARACTER = 50
BALLS = 2500
REBUILD_SECONDS = 0.5


def rows() -> Iterator[Row]:
    for name, (code, goal) in GAINS.items():
        ours, theirs, size = workloads.costs(code)
        measured = f"{theirs / ours:.1f}x: {ours:,} against {theirs:,}, in {size:,} bytes"
        yield Row(name, measured, f"{goal}x", theirs >= goal * ours)
    ours, theirs, _ = workloads.costs(workloads.OBJECTS)
    yield Row("Moving 100 balls", f"{theirs / ours:.1f}x: {ours:,} against {theirs:,}")
    each = workloads.character_cost()
    yield Row("A string's character", f"{each:.0f}", str(CHARACTER), each <= CHARACTER)
    balls = bouncing.most_balls(bouncing.COMPILED, beyond=BALLS + 60)
    yield Row("Most compiled balls at 60 Hz", str(balls), f"{BALLS:,}", balls >= BALLS)
    seconds = _rebuild_seconds()
    target = f"{REBUILD_SECONDS} s"
    yield Row("Building after an edit", f"{seconds:.2f} s", target, seconds <= REBUILD_SECONDS)


def _rebuild_seconds() -> float:
    """Of all those kinds of code in one module, for both boards."""
    code = "from pillbox import compiled\n" + "".join(code for code, _ in GAINS.values())
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "rom.toml").write_text('title = "Edited"')
        for _ in range(2):
            edit = f"@compiled\ndef now():\n    return {time.time_ns() % 2**30}\n"
            Path(folder, "main.py").write_text(code + edit)
            began = time.perf_counter()
            load_game(folder)
    return time.perf_counter() - began
