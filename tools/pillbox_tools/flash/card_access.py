"""Reaches the console's card, over USB or as a folder."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from pillbox_base.errors import PillboxError
from pillbox_tools.flash.board_volume import BoardVolume
from pillbox_tools.flash.folder_volume import FolderVolume
from pillbox_tools.flash.link import BoardError, Link, connect
from pillbox_tools.flash.volume import Volume

_MOUNT = """
from firmware.parts import card
from firmware.storage.errors import CardError
def pillbox_mount(writing):
    try:
        card.mount(writing=writing)
    except CardError as error:
        return str(error)
"""


class CardProblem(PillboxError):
    """The card is missing or unfit, in the firmware's words."""


@contextmanager
def open_card(port: str | None, folder: Path | None, writing: bool = True) -> Iterator[Volume]:
    if folder and port:
        raise PillboxError("Give --port or --card, not both.")
    if folder:
        yield FolderVolume(folder)
    else:
        with connect(port) as link:
            yield mount_card(link, writing)


def mount_card(link: Link, writing: bool = True) -> BoardVolume:
    """With the firmware's own driver, which knows the wiring."""
    try:
        link.run(_MOUNT)
    except BoardError as error:
        raise PillboxError(
            f"The board on {link.port} has no working Pillbox firmware ({error.reason}). "
            "Run `pillbox flash` first."
        ) from None
    if problem := link.value(f"pillbox_mount({writing!r})"):
        raise CardProblem(f"The console says: {problem}.")
    return BoardVolume(link, "/sd")
