"""A built ROM, as the tools hand it to the emulator."""

from dataclasses import dataclass, field
from pathlib import Path


@dataclass(frozen=True)
class Rom:
    file_name: str  # on the card; ASCII, since FatFs does not speak UTF-8
    data: bytes = field(repr=False)
    source_folder: Path | None = None  # the project that it was just built from, if any
