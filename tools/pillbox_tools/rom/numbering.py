"""The `numbered` setting, for files that a game finds by counting, since it cannot list them."""

from pathlib import Path
from statistics import mode

from pillbox_tools.rom.convert.source import FileError


def check_numbering(pattern: str, paths: list[Path]) -> None:
    """They must be named 01, 02 and so on, with no gap, and all with the same extension."""
    extension = mode(path.suffix.lower() for path in paths)
    free = {f"{number:02}{extension}": number for number in range(1, len(paths) + 1)}
    strays = [path for path in paths if not free.pop(path.name.lower(), None)]
    if strays:
        raise FileError(
            strays[0],
            f'the files in "{pattern}" are numbered from 01 with no gap, and the first free name '
            f"is {next(iter(free))}. Rename this one, or move it out.",
        )
