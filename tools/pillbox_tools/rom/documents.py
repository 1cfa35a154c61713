"""Editors' own files, which the build does not read, and how to export each."""

import os
from collections.abc import Iterable
from pathlib import Path

_AS_PNG = "Export it as {stem}.png, into the same folder."
_ASEPRITE = (
    "In Aseprite, choose File > Export > Export Sprite Sheet, and under Output tick Output File "
    "({stem}.png) and JSON Data ({stem}.json). Or run in its folder: "
    'aseprite -b "{name}" --sheet "{stem}.png" --data "{stem}.json" --list-tags'
)
_LDTK = (
    'In LDtk, open Project settings, tick "Export Tiled TMX", and save. '
    "Each level then has a .tmx file in {stem}/tiled/, which assets.tilemap loads by its path."
)
_EXPORTS = {
    **dict.fromkeys((".ase", ".aseprite"), _ASEPRITE),
    **dict.fromkeys((".kra", ".psd", ".xcf"), _AS_PNG),
    ".ldtk": _LDTK,
}


def unexported(folders: Iterable[Path]) -> dict[Path, str]:
    """The documents in these folders with nothing of their name beside them, and what to do."""
    found = {}
    for folder in folders:
        paths = [folder / name for name in sorted(os.listdir(folder)) if not name.startswith(".")]
        exported = {path.stem.lower() for path in paths if path.suffix.lower() not in _EXPORTS}
        for path in paths:
            advice = _EXPORTS.get(path.suffix.lower())
            if advice and path.stem.lower() not in exported:
                found[path] = advice.format(name=path.name, stem=path.stem)
    return found
