"""Files that have their full size from the start, so that writing them risks no other file."""

import os
from errno import ENOENT

from firmware.storage.errors import ENOSPC

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any


def size(path: str) -> int:
    """-1 if there is no such file."""
    try:
        return os.stat(path)[6]
    except OSError as error:
        if error.errno != ENOENT:
            raise
        return -1


def overwrite(volume: "Any", path: str, start: int, pieces: "Iterable[bytes]") -> None:
    try:
        with open(path, "r+b") as file:
            length = file.seek(0, 2)
            file.seek(start)
            for piece in pieces:
                file.write(piece)
            # Whole blocks go straight to the card. Closing would only date the folder's entry,
            # in a block that other files share.
            volume.muted = file.tell() <= length
    finally:
        volume.muted = False


def create(path: str, pieces: "Iterable[bytes]") -> None:
    # A torn entry may claim another file's clusters, so it is not rewritten or removed.
    aside = path
    while size(aside) >= 0:
        aside += "~"
    if aside != path:
        os.rename(path, aside)
    # No `with`: after a Ctrl-C the closing fails, and that error would take its place.
    file = open(path, "wb")  # noqa: SIM115
    try:
        for piece in pieces:
            file.write(piece)
        file.close()
    except BaseException as error:
        try:  # left open, it would be written in the middle of some later collection
            file.close()
        except OSError:
            pass
        if isinstance(error, OSError) and error.errno == ENOSPC:
            os.remove(path)
        raise
