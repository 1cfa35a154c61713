"""What one console is flashed with, and the record of it that goes along."""

import hashlib
import json
from dataclasses import dataclass, field

from pillbox_base import mpy
from pillbox_base.board import DEFAULT_PANEL, load_board
from pillbox_base.sources import SYSTEM, flash_sources
from pillbox_tools.flash.panel_options import check_panel_options

RECORD_NAME = "flashed.json"
RECORD = f"{SYSTEM}/{RECORD_NAME}"  # in the folder, so that it is swapped with what it describes

_VERSION = 1
_FINGERPRINT_DIGITS = 16


@dataclass(frozen=True)
class Choices:
    board: str
    panel: str = DEFAULT_PANEL
    overrides: dict[str, int] = field(default_factory=dict)

    def describe(self) -> str:
        return ", ".join([f"panel {self.panel}", *(f"{k} {v}" for k, v in self.overrides.items())])


@dataclass(frozen=True)
class Record:
    choices: Choices
    files: dict[str, str]  # the start of each one's SHA-256, which tells ours from a user's

    def lists(self, digest: str) -> bool:
        return digest[:_FINGERPRINT_DIGITS] in self.files.values()


def release_files(choices: Choices) -> dict[str, bytes]:
    """By path below /flash."""
    check_panel_options(choices.panel, choices.overrides)
    overrides = dict(sorted(choices.overrides.items()))
    board = load_board(choices.board)
    files = mpy.compiled(flash_sources(board, choices.panel, overrides), board.chip["floats"])
    fingerprints = {path: sha256(files[path])[:_FINGERPRINT_DIGITS] for path in sorted(files)}
    record = {
        "version": _VERSION,
        "board": choices.board,
        "panel": choices.panel,
        "glass": overrides,  # the name that consoles already hold
        "files": fingerprints,
    }
    return files | {RECORD: json.dumps(record, indent=1).encode()}


def read_record(data: bytes) -> Record | None:
    """None if it is damaged, or is a newer Pillbox's."""
    try:
        record = json.loads(data)
    except (ValueError, RecursionError):
        return None
    match record:
        case {
            "board": str(board),
            "panel": str(panel),
            "glass": dict(overrides),
            "files": dict(files),
        } if record.get("version") == _VERSION:
            return Record(Choices(board, panel, overrides), files)
    return None


def sha256(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()
