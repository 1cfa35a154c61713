"""The steps of `pillbox flash`."""

from dataclasses import dataclass
from pathlib import Path

from pillbox_base import files
from pillbox_base.board import DEFAULT_BOARD, DEFAULT_PANEL, Board, load_board
from pillbox_base.errors import PillboxError
from pillbox_base.rom import Rom
from pillbox_tools.flash import card_roms, card_saves
from pillbox_tools.flash.board_volume import BoardVolume
from pillbox_tools.flash.card_access import CardProblem, mount_card
from pillbox_tools.flash.identify import boards_for, identify
from pillbox_tools.flash.link import Link, connect
from pillbox_tools.flash.panel_options import check_panel_options
from pillbox_tools.flash.progress import say
from pillbox_tools.flash.release import RECORD, Choices, read_record, release_files
from pillbox_tools.flash.update import Update, last_choices
from pillbox_tools.terminal import tell


@dataclass(frozen=True)
class Request:
    """What was named on the command line."""

    board: str | None
    panel: str | None
    overrides: dict[str, int]
    fresh: bool = False  # keep nothing from the last flash

    def __post_init__(self) -> None:
        if self.board:
            load_board(self.board)
        if self.panel:
            check_panel_options(self.panel, self.overrides)


def flash_board(port: str | None, request: Request, games: list[Rom] | None) -> None:
    """With `games` None, the card is left alone."""
    with connect(port) as link:
        identity = identify(link)
        boards = boards_for(identity, request.board)
        flash = BoardVolume(link, "/flash")
        choices = _choose(request, boards, None if request.fresh else last_choices(flash))
        title = load_board(choices.board).title
        say(f"{title} on {link.port}: MicroPython {identity.release}, {choices.describe()}.")
        release = release_files(choices)
        update = Update(flash, release)
        if update.is_needed:
            update.prepare()
            if _offers_a_drive(link):
                update.write_boot_files()
                _switch_drive_off(link)
                update = Update(BoardVolume(link, "/flash"), release)
            update.carry_out()
        else:
            say("The firmware is up to date.")

        if games is not None:
            link.soft_reset()
            _fill_card(link, games)
        link.hard_reset()
    say("Done. The console has been reset.")


def write_to_folder(folder: Path, request: Request) -> None:
    """The files that a board would get, for copying by other means."""
    choices = _choose(request, [load_board(request.board or DEFAULT_BOARD)], None)
    release = release_files(choices)
    found = (file for file in folder.rglob("[!.]*") if file.is_file())
    present = {file.relative_to(folder).as_posix() for file in found}
    earlier = read_record((folder / RECORD).read_bytes()) if RECORD in present else None
    if others := present - ({RECORD, *earlier.files} if earlier else set()):
        raise PillboxError(
            f"{folder}: it holds other files, such as {min(others)}. Name a new or empty folder."
        )
    for path in present - set(release):
        (folder / path).unlink()
    for path in sorted(release, key=lambda path: path != RECORD):  # it lists the rest
        files.write_bytes(folder / path, release[path])
    say(f"Wrote the firmware for the {choices.board} ({choices.describe()}) to {folder}")


def _choose(request: Request, boards: list[Board], before: Choices | None) -> Choices:
    names = [board.name for board in boards]
    if len(names) > 1:
        if not (before and before.board in names):
            listing = ", ".join(names)
            raise PillboxError(f"Several boards have this chip. Name one with --board: {listing}.")
        names = [before.board]
    elif before and before.board != names[0] and not request.board:
        raise PillboxError(
            f"This console was flashed as {before.board!r}, for which there is no board file "
            f"here. If it is wired as the {names[0]}, add --board {names[0]}."
        )
    panel = request.panel or (before.panel if before else DEFAULT_PANEL)
    kept = before.overrides if before else {}
    if before and kept and before.panel != panel:
        say(f"The settings for the old panel are dropped ({before.describe()}).")
        kept = {}
    return Choices(names[0], panel, kept | request.overrides)


def _offers_a_drive(link: Link) -> bool:
    return "MSC" in (link.value("__import__('pyb').usb_mode()") or "")


def _switch_drive_off(link: Link) -> None:
    """The PC caches the drive's FAT, and may write it back over ours at any time."""
    say("Resetting the board, to switch its USB drive off.")
    link.hard_reset()
    link.reopen()
    if _offers_a_drive(link):
        raise PillboxError(
            "The board still offers a USB drive, which could corrupt /flash. Eject the "
            "drive, press the reset button, and run `pillbox flash` again."
        )


def _fill_card(link: Link, games: list[Rom]) -> None:
    try:
        card = mount_card(link)
    except CardProblem as problem:
        tell(f"No games were copied. {problem} Run `pillbox flash` again with a card in.")
        return
    card_saves.reserve(card, card_saves.OF_THE_CONSOLE)
    for game in games:
        try:
            card_roms.install(card, game)
        except card_roms.NameTaken as error:
            tell(f"{game.file_name} was left out: {error}")
