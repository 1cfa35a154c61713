"""Tells an author which files a ROM carries unconverted, for whoever gets it can read them."""

import io
import zipfile

from pillbox_base.rom import Rom
from pillbox_tools.rom.project_assets import RAW_FOLDER
from pillbox_tools.rom.thumby import is_thumby_rom
from pillbox_tools.terminal import printable, show_output


def list_raw_files(rom: Rom) -> None:
    if is_thumby_rom(rom.data):  # whoever packs one is not its author
        return
    with zipfile.ZipFile(io.BytesIO(rom.data)) as archive:
        lines = [
            f"  {entry.filename.removeprefix(RAW_FOLDER)} ({entry.file_size:,} bytes)"
            for entry in archive.infolist()
            if entry.filename.startswith(RAW_FOLDER)
        ]
    if lines:
        for line in (f"Raw files in {rom.file_name}, which anyone who has it can read:", *lines):
            show_output(printable(line) + "\n")
