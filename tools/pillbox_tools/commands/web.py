"""`pillbox web`."""

from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from pillbox_base.errors import PillboxError
from pillbox_base.files import write_bytes
from pillbox_tools.output_files import OutputFileOrFolder


def web(
    game: str, /, *, output: Annotated[OutputFileOrFolder, Parameter(alias="-o")] = None
) -> None:
    """Export a game as one HTML file that plays in a browser.

    Parameters
    ----------
    game
        A project folder, a .rom file, or the name of a bundled game.
    output
        The file to write, or a folder to write it in. By default the game's id names it.
    """
    from pillbox_tools.rom import load_game
    from pillbox_tools.rom.raw_files import list_raw_files
    from pillbox_tools.web.export import game_page

    rom = load_game(game)
    target = output or Path()
    if target.is_dir():
        target /= Path(rom.file_name).with_suffix(".html")
    elif target.suffix.lower() not in (".html", ".htm") and target.exists():
        raise PillboxError(f"{target} exists and is not an .html file, so it was left alone")
    page = game_page(rom).encode()
    write_bytes(target, page)
    print(f"Wrote {target} ({len(page):,} bytes)")
    list_raw_files(rom)
