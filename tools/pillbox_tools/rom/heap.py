"""Refuses what can never fit the console's heap.

These are lower bounds. Only a run on the chip core tells what a game really takes.
"""

from collections.abc import Sequence
from pathlib import Path

from pillbox_tools.rom.convert.source import HEAP_BYTES, FileError

_ADVICE = {
    "sprite": "Use fewer or smaller frames, or shrink it with fit = [128, 64] in rom.toml.",
    "map": "Split it into several maps, or use fewer tiles.",
    "font": 'Choose a smaller size, or fewer letters with characters = "..." in rom.toml.',
    "tune": "Make it shorter.",
    "module": "Move its data into assets/, and read that in pieces with assets.open.",
}


def check_asset(path: Path, kind: str, content: bytes) -> None:
    if len(content) > HEAP_BYTES:
        raise FileError(path, f"this {kind} needs {_too_much(len(content))}. {_ADVICE[kind]}")


def check_start(main: Path, sizes: Sequence[tuple[Path, int]]) -> None:
    """`sizes` has the code and assets that are loaded together before the first frame."""
    total = sum(size for _, size in sizes)
    if total > HEAP_BYTES:
        largest = sorted(sizes, key=lambda each: -each[1])[:3]
        listed = ", ".join(f"{path.name} ({size:,})" for path, size in largest)
        raise FileError(
            main,
            f"what it loads at the start needs {_too_much(total)}. The largest are {listed}. "
            "Load some of them only while they are needed.",
        )


def _too_much(size: int) -> str:
    return f"at least {size:,} bytes, and the console's heap has {HEAP_BYTES:,} for a game"
