"""How long `load_game` takes: for each kind of change, and for the largest inputs."""

import base64
import io
import itertools
import random
import statistics
import subprocess
import sys
import tempfile
import time
import zlib
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from unittest import mock

from PIL import Image

from benchmarks.report import Row
from pillbox_base import paths
from pillbox_base.errors import PillboxError
from pillbox_tools.rom import load_game

_REPEATS = 5
_TIMED_IN_A_NEW_PROCESS = """
import sys, time
from pathlib import Path
from pillbox_base import paths
paths.cache_folder = lambda: Path(sys.argv[2])
start = time.perf_counter()
from pillbox_tools.rom import load_game
load_game(sys.argv[1])
print(time.perf_counter() - start)
"""

Files = Mapping[str, str | bytes]


def rows() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        with mock.patch.object(paths, "cache_folder", return_value=folder / "cache"):
            yield from _changes(_write(folder / "game", _typical_game()))
            for index, (what, files, refused) in enumerate(_large_inputs()):
                project = _write(folder / f"large{index}", files)
                start = time.perf_counter()
                try:
                    outcome = f"{len(load_game(project).data):,} bytes"
                except PillboxError:
                    if not refused:
                        raise
                    outcome = "refused"
                yield Row(f"Build: {what}", f"{time.perf_counter() - start:.2f} s, {outcome}")


def _changes(game: Path) -> Iterator[Row]:
    yield Row("Build: first time, empty cache", f"{_in_a_new_process(game) * 1000:.0f} ms")
    seconds = statistics.median(_in_a_new_process(game) for _ in range(_REPEATS))
    yield Row("Build: unchanged, with a new process's imports", f"{seconds * 1000:.0f} ms")
    turns = itertools.count(1)
    changes: list[tuple[str, Callable[[], Files], float]] = [
        ("unchanged", dict, 0.05),
        ("one module changed", lambda: {"part0.py": _module(next(turns))}, 0.3),
        ("one sprite changed", lambda: {"assets/sprite0.art": _art(next(turns))}, 0.3),
        ("one Tiled map changed", lambda: {"assets/cave.tmx": _map(64, 32, 2, next(turns))}, 0.3),
    ]
    for what, change, target in changes:
        timings = []
        for _ in range(_REPEATS):
            _write(game, change())
            start = time.perf_counter()
            load_game(game)
            timings.append(time.perf_counter() - start)
        seconds = statistics.median(timings)
        yield Row(
            f"Build: {what}",
            f"{seconds * 1000:.0f} ms",
            f"{target * 1000:.0f} ms",
            seconds < target,
        )


def _in_a_new_process(game: Path) -> float:
    command = [sys.executable, "-c", _TIMED_IN_A_NEW_PROCESS, str(game), str(paths.cache_folder())]
    return float(subprocess.check_output(command))


def _typical_game() -> Files:
    """Six modules of 150 lines, 30 sprites, a map and a word list."""
    return {
        "main.py": "from pillbox import timers\nimport part0, part1, part2, part3, part4, part5\n",
        **{f"part{n}.py": _module(0) for n in range(6)},
        **{f"assets/sprite{n}.art": _art(-n) for n in range(30)},
        "assets/cave.tmx": _map(64, 32, 2, 0),
        "assets/tiles.png": _noise(32, 32),
        "assets/words.txt": "pumpkin\n" * 2000,
    }


def _large_inputs() -> Iterator[tuple[str, Files, bool]]:
    fitted = 'title = "a"\n[assets.photo]\nfit = [128, 64]\ndither = true\n'
    photo = _saved(Image.radial_gradient("L").resize((4000, 3000)).convert("RGB"), "JPEG")
    yield "a photograph of 12 megapixels", {"rom.toml": fitted, "assets/photo.jpg": photo}, False
    yield "a PNG of 80 megapixels", {"assets/a.png": _saved(Image.new("1", (9000, 9000)))}, True
    tiled: Files = {"assets/a.tmx": _map(190, 190, 8, 0), "assets/tiles.png": _noise(32, 32)}
    yield "a Tiled map of 190x190 in 8 layers", tiled, False
    yield "1,000 sprites", {f"assets/{n}.art": _art(n) for n in range(1000)}, False
    yield "1 MB of text art", {"assets/a.art": "#\n\n" * 340_000}, True
    yield "60 MB of data", {"assets/a.bin": bytes(60 * 2**20)}, False


def _write(folder: Path, files: Files) -> Path:
    defaults: Files = {} if folder.exists() else {"rom.toml": 'title = "a"', "main.py": ""}
    for name, content in {**defaults, **files}.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return folder


def _module(seed: int) -> str:
    step = "def step{0}(x, y):\n    if x > {1}:\n        screen.pixel(x, y)\n    return x + y\n\n"
    return "from pillbox import screen\n" + "".join(step.format(n, seed) for n in range(30))


def _art(seed: int) -> str:
    chance = random.Random(str(seed))
    return "\n".join("".join(chance.choices("#o.", k=16)) for _ in range(16))


def _map(columns: int, rows: int, layers: int, seed: int) -> str:
    """Each cell is filled on one of the layers."""
    chance = random.Random(seed)
    size = f'width="{columns}" height="{rows}"'
    text = (
        f'<map {size} tilewidth="8" tileheight="8"><tileset firstgid="1" tilewidth="8" '
        'tileheight="8" tilecount="16"><image source="tiles.png"/></tileset>'
    )
    for layer in range(layers):
        gids = (chance.randint(1, 16) if n % layers == layer else 0 for n in range(columns * rows))
        data = base64.b64encode(zlib.compress(b"".join(n.to_bytes(4, "little") for n in gids)))
        text += f'<layer {size}><data encoding="base64" compression="zlib">{data.decode()}</data>'
        text += "</layer>"
    return text + "</map>"


def _noise(width: int, height: int) -> bytes:
    return _saved(Image.frombytes("L", (width, height), random.Random(0).randbytes(width * height)))


def _saved(image: Image.Image, kind: str = "PNG") -> bytes:
    file = io.BytesIO()
    image.save(file, kind)
    return file.getvalue()
