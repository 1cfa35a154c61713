"""`pillbox build`."""

from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from pillbox_base.errors import PillboxError
from pillbox_base.files import write_bytes
from pillbox_tools.output_files import OutputFileOrFolder


def build(
    game: str, /, *, output: Annotated[OutputFileOrFolder, Parameter(alias="-o")] = None
) -> None:
    """Pack a game into a ROM file.

    Parameters
    ----------
    game
        A project folder, a Thumby game's folder, or the name of a bundled game.
    output
        The file to write, or a folder to write it in. By default the game's id names it.
    """
    from pillbox_tools.rom import load_game, machine_code
    from pillbox_tools.rom.raw_files import list_raw_files
    from pillbox_tools.terminal import printable

    rom = load_game(game)
    target = output or Path()
    if target.is_dir():
        target /= rom.file_name
    elif target.suffix.lower() != ".rom" and target.exists():
        raise PillboxError(f"{target} exists and is not a .rom file, so it was left alone")
    write_bytes(target, rom.data)
    for complaint in machine_code.complaints(rom):
        print(printable(complaint))
    print(f"Wrote {target} ({len(rom.data):,} bytes)")
    list_raw_files(rom)
