"""Puts the runtime, the console's files and the page's glue into one HTML file."""

import base64
import gzip
import html
import json
from collections.abc import Sequence
from pathlib import Path
from string import Template

from pillbox_base.errors import PillboxError
from pillbox_base.rom import Rom
from pillbox_emulator import mailbox
from pillbox_emulator.saves import MAX_DATA_BYTES
from pillbox_tools.rom import read_manifest
from pillbox_tools.rom.thumby import NEEDS_A_CHIP, is_thumby_rom
from pillbox_tools.web.contents import console_files
from pillbox_tools.web.runtime import VERSION, load_runtime

MAX_ROM_BYTES = 16 * 2**20

_PAGE = Path(__file__).with_name("page")
_SCRIPTS = (
    "input.js",
    "gamepad.js",
    "speaker.js",
    "storage.js",
    "question.js",
    "session.js",
    "backups.js",
    "main.js",
)


def game_page(rom: Rom) -> str:
    """A page that starts the game at once."""
    manifest = read_manifest(rom.data)
    author = manifest.get("author")
    byline = f"by {author}" if author else ""
    return _page([rom], manifest["title"], byline, mailbox.launch_code(rom.file_name))


def launcher_page(roms: Sequence[Rom]) -> str:
    """A page that starts in the launcher."""
    return _page(roms, "Pillbox", "Pick a game with left and right. Key 1 plays it.", launch=0)


def _page(roms: Sequence[Rom], title: str, byline: str, launch: int) -> str:
    if (size := sum(len(rom.data) for rom in roms)) > MAX_ROM_BYTES:
        raise PillboxError(f"A page holds {MAX_ROM_BYTES:,} bytes of ROM, and this is {size:,}.")
    for rom in roms:
        if is_thumby_rom(rom.data):
            raise PillboxError(
                f"{rom.file_name} {NEEDS_A_CHIP} It has a loop of its own, which the browser's "
                "MicroPython cannot pause."
            )
    runtime = load_runtime()
    files = console_files(roms)
    index = {
        "launch": launch,
        "titles": _titles(roms),
        "maxDataBytes": MAX_DATA_BYTES,
        "wasm": len(runtime.wasm),
        "files": [[name, len(data)] for name, data in files.items()],
    }
    # One line of JSON, then the contents in its order. As Base64, nothing in it can be markup.
    payload = b"".join([json.dumps(index).encode(), b"\n", runtime.wasm, *files.values()])
    return Template(_read("page.html")).substitute(
        title=html.escape(title),
        byline=html.escape(byline),
        style=_read("style.css"),
        version=VERSION,
        licence=html.escape(_read("NOTICES.txt")),
        payload=base64.b64encode(gzip.compress(payload, mtime=0)).decode(),
        runtime=f"{runtime.script}\n{_read('python.js')}",
        worker=_read("worker.js"),
        glue="\n".join(map(_read, _SCRIPTS)),
    )


def _titles(roms: Sequence[Rom]) -> dict[str, str]:
    """By the name of each game's save, which is all that the firmware asks for it by."""
    titles: dict[str, str] = {}
    for rom in roms:
        manifest = read_manifest(rom.data)
        name, title = manifest["save"], manifest["title"]
        if titles.setdefault(name, title) != title:
            raise PillboxError(
                f"'{titles[name]}' and '{title}' would share a save. Give one of them another id."
            )
    return titles


def _read(name: str) -> str:
    return (_PAGE / name).read_text(encoding="utf-8")
