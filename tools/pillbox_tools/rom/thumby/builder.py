"""Packs a Thumby game. docs/internals/rom-format.md gives the entries."""

import io
import json
import re
import zipfile
from pathlib import Path

from pillbox_base.errors import PillboxError
from pillbox_base.mpy import compile_module
from pillbox_base.rom import Rom
from pillbox_tools.rom import archive
from pillbox_tools.rom.convert.source import MAX_TEXT_BYTES, FileError
from pillbox_tools.rom.names import card_file_name, save_name
from pillbox_tools.rom.thumby import code
from pillbox_tools.rom.thumby.folder import author_of, files_of, name_of, script_of, title_of

SUFFIX = ".thumby.rom"  # by which the launcher sorts these after the other games

_CONTENTS = "thumby.json"
_MAIN = """from pillbox import scene
from thumby.player import Player

player = Player()
scene.switch(player)
play = player.play
"""


def build_game(folder: Path) -> Rom:
    """It is a stranger's code, so the ROM does not count as built from a project of the user's."""
    from pillbox_tools.rom.thumby.cover import cover_of  # slow to load

    name, title, files = name_of(folder), title_of(folder), files_of(folder)
    modules = {file: _text(folder / file, files[file]) for file in files if file.endswith(".py")}
    script = script_of(folder, modules)
    _check_machine_code(folder, files)
    codes = {file: code.without_strings(text) for file, text in modules.items()}
    code.check_hardware(folder, codes)
    modules = code.adapted(modules, codes)
    files |= {file: text.encode() for file, text in modules.items()}

    manifest = {
        "format": archive.FORMAT_VERSION,
        "sdk": archive.SDK_VERSION,
        "title": title,
        "author": author_of(folder),
        "id": name,
        "save": save_name("Thumby", name),
        "small_save": not code.may_store(codes),
    }
    contents = {"folder": name, "script": script, "files": {f: len(files[f]) for f in files}}
    entries = {
        archive.MANIFEST: json.dumps(manifest).encode(),
        "cover.sprite": cover_of(folder, title),
        "main.mpy": compile_module(_MAIN, "main.py"),
        "main.py": _MAIN.encode(),
        _CONTENTS: json.dumps(contents, ensure_ascii=False).encode(),
    }
    for file, text in modules.items():
        try:
            compiled = compile_module(text, f"/Games/{name}/{file}")
        except (PillboxError, SyntaxError) as error:
            if file == f"{script}.py":
                raise _compile_error(folder / file, str(error)) from None
            continue  # the game may never import it. If it does, the console reports the fault
        entries[f"thumby-code/{file.removesuffix('.py')}.mpy"] = compiled
    entries |= {f"raw-data/{file}": content for file, content in files.items()}
    file_name = card_file_name(re.sub(r"[!?&',+]", " ", name).strip())  # the launcher lists it
    return Rom(file_name.removesuffix(".rom") + SUFFIX, archive.pack(entries))


def is_thumby_rom(data: bytes) -> bool:
    try:
        return _CONTENTS in zipfile.ZipFile(io.BytesIO(data)).namelist()
    except (zipfile.BadZipFile, NotImplementedError, ValueError):
        return False


def _text(path: Path, content: bytes) -> str:
    if len(content) > MAX_TEXT_BYTES:
        raise FileError(path, f"the file is larger than the limit of {MAX_TEXT_BYTES // 2**20} MB")
    return content.decode("utf-8-sig", errors="replace").replace("\r\n", "\n")


def _check_machine_code(folder: Path, files: dict[str, bytes]) -> None:
    for name, content in files.items():
        has_machine_code = name.endswith(".mpy") and len(content) > 2 and content[2] >> 2
        if has_machine_code and name.removesuffix(".mpy") + ".py" not in files:
            raise FileError(folder / name, "it is machine code for Thumby's processor")


def _compile_error(path: Path, report: str) -> FileError:
    line = re.search(r'", line (\d+)', report)
    reason = f"MicroPython cannot compile it: {report.splitlines()[-1]}"
    return FileError(path, reason, int(line[1]) if line else None)
