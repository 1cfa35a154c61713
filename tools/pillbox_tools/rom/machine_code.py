"""A ROM's entries for its `@compiled` code: each board's modules, and a report on the functions."""

import io
import json
import zipfile
from collections.abc import Mapping
from dataclasses import replace
from typing import Any, get_args

from pillbox_base import machine_code, mpy
from pillbox_base.rom import Rom
from pillbox_compiler import layout
from pillbox_compiler.program import Source
from pillbox_compiler.report import Outcome
from pillbox_tools.rom.archive import pack

FOLDER = "machine-code/"  # no package can have this name
_REPORT = f"{FOLDER}report.json"
_CONSTANTS = f"{FOLDER}constants.json"


def entries(sources: Mapping[str, Source], paths: Mapping[str, str]) -> dict[str, bytes]:
    """Both are by the module's name. `paths` are those of the sources in the ROM."""
    found = {}
    for floats in get_args(layout.Floats):
        built = machine_code.build(sources, floats, mpy.compile_module)
        for name, content in built.files.items():
            file = paths[name].removesuffix(".py")
            found[f"{FOLDER}{layout.VERSION}-{floats}/{file}.mpy"] = content
        if built.outcomes:
            report = [each._asdict() for each in built.outcomes if each.file in paths.values()]
            found.setdefault(_REPORT, json.dumps(report, separators=(",", ":")).encode())
        if built.constants:
            found.setdefault(_CONSTANTS, json.dumps(built.constants).encode())
    return found


def without(rom: Rom) -> Rom:
    """The same game, all in bytecode."""
    archive = zipfile.ZipFile(io.BytesIO(rom.data))
    names = [name for name in archive.namelist() if not name.startswith(FOLDER)]
    return replace(rom, data=pack({name: archive.read(name) for name in names}))


def outcomes(rom: Rom) -> list[Outcome]:
    """With the sizes for single floats. Empty for a ROM whose report is missing or damaged."""
    try:
        report = json.loads(zipfile.ZipFile(io.BytesIO(rom.data)).read(_REPORT))
        return [_outcome(**fields) for fields in report]
    except (KeyError, TypeError, ValueError, OverflowError, RecursionError):
        return []


def _outcome(slow_lines: list[int], **fields: Any) -> Outcome:
    """A ROM may come from anywhere, so each field is made what it should be."""
    typed = {name: Outcome.__annotations__[name](value) for name, value in fields.items()}
    return Outcome(**typed, slow_lines=tuple(map(int, slow_lines)))


def constants(rom: Rom) -> set[tuple[str, str]]:
    """The names that machine code reads only once, each after its module. A method has none."""
    try:
        listed = json.loads(zipfile.ZipFile(io.BytesIO(rom.data)).read(_CONSTANTS))
        return {(str(module), str(name)) for module, name in listed}
    except (KeyError, TypeError, ValueError, RecursionError):
        return set()


def complaints(rom: Rom) -> list[str]:
    return [outcome.complaint() for outcome in outcomes(rom) if outcome.reason]
