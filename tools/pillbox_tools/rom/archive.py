"""The ROM file: a ZIP of stored entries. See docs/internals/rom-format.md."""

import io
import json
import re
import struct
import zipfile
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from pillbox_tools.rom.convert.source import FileError

FORMAT_VERSION = 1
SDK_VERSION = 3
MAX_ENTRIES = 10_000
MANIFEST = "manifest.json"
MAX_ROM_BYTES = 128 * 2**20
MAX_MANIFEST_BYTES = 2048

_UNIX = 3
_END_RECORD_BYTES = 22
_FIELDS = {"format": int, "sdk": int, "title": str, "save": str}
_REMEDY = "Copy it again, or build it again."


def pack(entries: Mapping[str, bytes]) -> bytes:
    """Nothing of the machine or the moment goes in: no dates, owners or permissions."""
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        for name, content in entries.items():
            entry = zipfile.ZipInfo(name)
            entry.create_system = _UNIX
            entry.external_attr = 0o100644 << 16
            archive.writestr(entry, content)
    return file.getvalue()


def read_manifest(data: bytes, path: Path = Path("the ROM")) -> dict[str, Any]:
    """The manifest of a ROM, once the whole file has been found sound."""
    if not data:
        raise FileError(path, f"this file is empty. {_REMEDY}")
    if not data.startswith(b"PK"):
        raise FileError(path, "this is not a Pillbox ROM")
    try:
        archive = zipfile.ZipFile(io.BytesIO(data))
    except (zipfile.BadZipFile, NotImplementedError, ValueError):
        raise FileError(path, f"this ROM is truncated or damaged. {_REMEDY}") from None
    _check_layout(archive, data, path)
    for entry in archive.infolist():
        try:
            archive.read(entry)
        except (zipfile.BadZipFile, EOFError, RuntimeError, ValueError):
            reason = f"this ROM is damaged, in {entry.filename!r}. {_REMEDY}"
            raise FileError(path, reason) from None
    manifest = _parse_manifest(archive.read(MANIFEST), path)
    if "main.py" not in archive.namelist():
        raise FileError(path, f"this ROM has no main.py. {_REMEDY}")
    return manifest


def _check_layout(archive: zipfile.ZipFile, data: bytes, path: Path) -> None:
    entries = archive.infolist()
    names = archive.namelist()
    if MANIFEST not in names or not any(name.endswith((".py", ".mpy")) for name in names):
        is_project = any("main.py" in name for name in names)
        advice = " To pack a project, use `pillbox build`." if is_project else ""
        raise FileError(path, f"this is a ZIP file, but not a Pillbox ROM.{advice}")
    if any(entry.compress_type != zipfile.ZIP_STORED for entry in entries):
        raise FileError(
            path,
            "this ROM was zipped again with compression, which the console cannot read. "
            "Use the file that `pillbox build` wrote.",
        )
    # The console looks for the index at the very end, and knows no ZIP64.
    end = data[-_END_RECORD_BYTES:]
    index_size, index_start = struct.unpack_from("<II", end, 12)
    if not end.startswith(b"PK\5\6") or index_start + index_size + len(end) != len(data):
        raise FileError(
            path,
            "this ROM has been added to, in a way that the console cannot read. "
            "Use the file that `pillbox build` wrote.",
        )
    if sum(entry.compress_size for entry in entries) > len(data):
        raise FileError(path, f"this ROM is truncated or damaged. {_REMEDY}")


def _parse_manifest(content: bytes, path: Path) -> dict[str, Any]:
    try:
        manifest = json.loads(content) if len(content) <= MAX_MANIFEST_BYTES else None
    except (ValueError, RecursionError):
        manifest = None
    if not isinstance(manifest, dict):
        manifest = {}
    for key, known in (("format", FORMAT_VERSION), ("sdk", SDK_VERSION)):
        needed = manifest.get(key)
        if isinstance(needed, int) and needed > known:
            raise FileError(
                path,
                f"this ROM needs {key} version {needed}, and this Pillbox has {known}. "
                "Update Pillbox, and update the firmware.",
            )
    well_formed = all(isinstance(manifest.get(key), kind) for key, kind in _FIELDS.items())
    if not well_formed or not re.fullmatch(r"[\w-]{1,64}", manifest["save"], re.ASCII):
        raise FileError(path, f"this is not a Pillbox ROM: its {MANIFEST} is not one of ours")
    return manifest
