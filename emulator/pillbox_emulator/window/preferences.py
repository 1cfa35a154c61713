"""What the window remembers from one run to the next."""

import json
from contextlib import suppress
from dataclasses import asdict, dataclass
from pathlib import Path

from pillbox_base.errors import PillboxError
from pillbox_base.files import read_text, write_bytes

FORMAT = 1
LOUDEST = 10


@dataclass
class Preferences:
    volume: int = 7
    muted: bool = False
    smear: bool = False
    graph: bool = True

    @classmethod
    def load(cls, path: Path) -> "Preferences":
        """The window writes this file, and each value is one key away, so damage just resets it."""
        with suppress(PillboxError, ValueError):
            match json.loads(read_text(path, 500)):
                case {
                    "format": version,
                    "volume": int(volume),
                    "muted": bool(muted),
                    "smear": bool(smear),
                    "graph": bool(graph),
                } if version == FORMAT and 0 <= volume <= LOUDEST:
                    return cls(volume, muted, smear, graph)
        return cls()

    def save(self, path: Path) -> None:
        write_bytes(path, json.dumps({"format": FORMAT, **asdict(self)}).encode())

    @property
    def loudness(self) -> float:
        return 0 if self.muted else (self.volume / LOUDEST) ** 2
