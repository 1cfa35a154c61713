"""Input files: the buttons held on each frame and, in a recording, what the run started from."""

import base64
import bisect
import hashlib
import re
import tempfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from pillbox_base.errors import PillboxError
from pillbox_base.files import read_text, write_bytes
from pillbox_base.rom import Rom
from pillbox_emulator.console import MENU, Console, Draw
from pillbox_emulator.devices import buttons
from pillbox_emulator.mailbox import MAX_SEED
from pillbox_emulator.recording.starting_saves import Saves, write_saves
from pillbox_emulator.saves import MAX_FILE_BYTES, is_save_name

FORMAT = 1
MAX_LENGTH = 16_000_000
MAX_FRAME = 999_999_999
MAX_SAVES = 2_000
MAX_SAVE_BYTES = 64_000_000  # of them all

BUTTON_BITS = {name: 1 << bit for bit, name in enumerate(buttons.NAMES)} | {"menu": MENU}
_SEPARATOR = re.compile(r"[\s,+]+")


def fingerprint(rom: Rom) -> str:
    return hashlib.sha256(rom.data).hexdigest()[:16]


@dataclass
class Replay:
    seed: int | None = None
    saves: Saves | None = None  # None in a typed file, which plays on whatever card it is given
    frames: int | None = None  # how long a recording is
    rom: str | None = None  # the fingerprint of the game that was recorded
    bundled: bool = False  # whether the launcher showed the bundled games
    changes: list[tuple[int, int]] = field(default_factory=list)  # (frame, held), in order

    @classmethod
    def recording(cls, game: Rom | None, seed: int | None, saves: Saves) -> "Replay":
        """One with no frames yet. Without a game, it is of the launcher."""
        return cls(seed, dict(saves), 0, fingerprint(game) if game else None)

    @classmethod
    def load(cls, path: Path) -> "Replay":
        return cls.parse(read_text(path, MAX_LENGTH), str(path))

    @classmethod
    def parse(cls, text: str, source: str = "input") -> "Replay":
        replay = cls()
        for number, line in enumerate(text.split("\n"), 1):
            if content := line.partition("#")[0].strip():
                try:
                    replay._read_line(content)
                except ValueError as error:
                    raise PillboxError(f"{source}:{number}: {error}") from None
        return replay

    def save(self, path: Path) -> None:
        write_bytes(path, self.text().encode())

    def text(self) -> str:
        lines = ["# A Pillbox replay, for `pillbox run --input`"]
        header = {
            "format": None if self.saves is None else FORMAT,
            "rom": self.rom,
            "games": "bundled" if self.bundled else None,
            "seed": self.seed,
            "frames": self.frames,
        }
        lines += (f"{name} {value}" for name, value in header.items() if value is not None)
        for name, data in sorted((self.saves or {}).items()):
            lines.append(f"save {name} {base64.b64encode(zlib.compress(data)).decode()}")
        for frame, held in self.changes:
            lines.append(
                " ".join([str(frame), *(n for n, bit in BUTTON_BITS.items() if held & bit)])
            )
        return "\n".join([*lines, ""])

    def choose_seed(self, asked_for: int | None, default: int) -> int:
        """The one that was asked for wins over this replay's own."""
        return next(seed for seed in (asked_for, self.seed, default) if seed is not None)

    def buttons_at(self, frame: int) -> int:
        """The mask for `Console.step`. Nothing is held after the end of a recording."""
        if self.frames is not None and frame >= self.frames:
            return 0
        index = bisect.bisect_left(self.changes, (frame + 1, 0))
        return self.changes[index - 1][1] if index else 0

    @property
    def length(self) -> int:
        """The frames that were recorded, or else those up to and with the last change."""
        if self.frames is not None:
            return self.frames
        return self.changes[-1][0] + 1 if self.changes else 0

    def append(self, held: int) -> None:
        """Record one more frame."""
        frame = self.length
        if held != (self.changes[-1][1] if self.changes else 0):
            self.changes.append((frame, held))
        self.frames = frame + 1

    def truncate(self, frames: int) -> None:
        del self.changes[bisect.bisect_left(self.changes, (frames, 0)) :]
        self.frames = frames

    def first(self, frames: int) -> "Replay":
        """A copy that ends after this many frames."""
        copy = replace(self, changes=list(self.changes))
        copy.truncate(frames)
        return copy

    @contextmanager
    def console(self, game: Rom | None, **options: Any) -> Iterator[Console]:
        """A console, not yet booted, with this seed and these saves on a temporary card.

        The options are Console's. A `seed` among them wins, unless it is None.
        """
        if options.get("seed") is None:
            options["seed"] = self.seed
        with tempfile.TemporaryDirectory(prefix="pillbox-") as card:
            write_saves(Path(card), self.saves or {})
            with Console(game, card=Path(card), **options) as console:
                yield console

    def play(
        self, console: Console, frames: int | None = None, draw: Draw = "always"
    ) -> Iterator[int]:
        """Step the console up to frame `frames`, or the end. Yields each frame once it has run."""
        for frame in range(console.frame, self.length if frames is None else frames):
            console.step(self.buttons_at(frame), draw=draw)
            yield frame

    def _read_line(self, line: str) -> None:
        first, *rest = _SEPARATOR.split(line.lower())
        if first.isdecimal():
            self._read_change(_number(first, MAX_FRAME), rest)
        else:
            self._read_header(*line.split(maxsplit=1))

    def _read_change(self, frame: int, names: list[str]) -> None:
        if self.changes and frame <= (last := self.changes[-1][0]):
            raise ValueError(
                f"frame {frame} comes after frame {last}. "
                "Frames must rise, with all of a frame's buttons on one line."
            )
        held = 0
        for name in filter(None, names):
            if name not in BUTTON_BITS:
                raise ValueError(
                    f"there is no button {name[:30]!r}. There are: {' '.join(BUTTON_BITS)}"
                )
            held |= BUTTON_BITS[name]
        self.changes.append((frame, held))

    def _read_header(self, word: str, value: str = "") -> None:
        match word.lower():
            case "format":
                if value != str(FORMAT):
                    raise ValueError(f"this Pillbox reads format {FORMAT}, not {value[:30]!r}")
                self.saves = self.saves or {}
            case "seed" if self.seed is None:
                self.seed = _number(value, MAX_SEED)
            case "frames" if self.frames is None:
                self.frames = _number(value, MAX_FRAME)
            case "rom" if self.rom is None:
                self.rom = value.lower()
            case "seed" | "frames" | "rom":
                raise ValueError(f"'{word}' is given twice")
            case "games" if value.lower() == "bundled":
                self.bundled = True
            case "save":
                self._read_save(*value.split(maxsplit=1))
            case _:
                raise ValueError(
                    f"a line starts with a frame number, as in '30 left key1', not {word[:30]!r}"
                )

    def _read_save(self, name: str = "", encoded: str = "") -> None:
        if not is_save_name(name) or len(name) > 100:
            raise ValueError(f"{name[:80]!r} is not the name of a file in a card's saves folder")
        inflater = zlib.decompressobj()
        try:
            data = inflater.decompress(base64.b64decode(encoded), MAX_FILE_BYTES + 1)
        except (ValueError, zlib.error):
            raise ValueError(f"the save '{name}' is damaged") from None
        if not inflater.eof:
            raise ValueError(f"the save '{name}' is cut short, or over {MAX_FILE_BYTES:,} bytes")
        self.saves = self.saves or {}
        self.saves[name] = data
        if len(self.saves) > MAX_SAVES or sum(map(len, self.saves.values())) > MAX_SAVE_BYTES:
            raise ValueError(
                f"a replay holds at most {MAX_SAVES:,} saves, of {MAX_SAVE_BYTES:,} bytes in all"
            )


def _number(text: str, largest: int) -> int:
    if not text.isdecimal() or len(text) > 20 or int(text) > largest:
        raise ValueError(f"{text[:30]!r} is not a whole number from 0 to {largest}")
    return int(text)
