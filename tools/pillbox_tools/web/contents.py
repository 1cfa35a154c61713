"""The files that the browser's MicroPython finds: the firmware on its board, and the games."""

import io
import zipfile
from collections.abc import Sequence
from functools import cache

from pillbox_base import paths, sources, viper
from pillbox_base.board import load_board
from pillbox_base.errors import PillboxError
from pillbox_base.rom import Rom
from pillbox_compiler.checks import with_checks
from pillbox_tools.rom.archive import pack
from pillbox_tools.web.in_place import with_in_place_calls
from pillbox_tools.web.plain_viper import RUNTIME_MODULE, without_viper

_FIRMWARE = f"{sources.SYSTEM}/firmware/"
_FOR_THE_CHIP = ("chips/", "parts.py", "storage/card.py", "storage/save_")


def console_files(roms: Sequence[Rom]) -> dict[str, bytes]:
    return _system_files() | {f"/sd/roms/{rom.file_name}": _for_browser(rom) for rom in roms}


@cache
def _system_files() -> dict[str, bytes]:
    left_out = (sources.THUMBY, *(_FIRMWARE + name for name in _FOR_THE_CHIP))
    flash = sources.flash_sources(load_board())
    flash |= sources.read_folder(paths.FIRMWARE / "web", f"{_FIRMWARE}web/")
    flash[f"{_FIRMWARE}config.py"] = flash.pop(f"{_FIRMWARE}web/config.py")
    files = {
        f"/flash/{name}": without_viper(with_checks(source.text, at_entry_only=True)).encode()
        for name, source in flash.items()
        if "/" in name and not name.startswith(left_out)
    }
    files[f"/flash/{sources.SYSTEM}/stdlib/{RUNTIME_MODULE}.py"] = viper.RUNTIME.read_bytes()
    return files


def _for_browser(rom: Rom) -> bytes:
    """The ROM with sources that need no machine code, and without its compiled modules."""
    archive = zipfile.ZipFile(io.BytesIO(rom.data))
    entries = {name: archive.read(name) for name in archive.namelist()}
    for name in [name for name in entries if not name.startswith("raw-data/")]:
        if name.endswith(".mpy") or name.startswith("pillbox/"):  # an old ROM's copy of the SDK
            del entries[name]
        elif name.endswith(".py"):
            try:
                source = with_checks(entries[name].decode("utf-8-sig"))
                entries[name] = without_viper(with_in_place_calls(source)).encode()
            except (SyntaxError, UnicodeDecodeError) as error:
                raise PillboxError(f"{rom.file_name}: {name} cannot be read: {error}") from None
    return pack(entries)
