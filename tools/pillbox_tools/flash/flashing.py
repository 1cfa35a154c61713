"""The steps of `pillbox flash`."""

from dataclasses import dataclass
from pathlib import Path

from pillbox_emulator import files
from pillbox_emulator.errors import PillboxError
from pillbox_emulator.rom import Rom
from pillbox_emulator.system.board import DEFAULT_BOARD, DEFAULT_PANEL, Board, load_board
from pillbox_tools.flash import card_roms, card_saves, update
from pillbox_tools.flash.board_volume import BoardVolume
from pillbox_tools.flash.card_access import CardProblem, mount_card
from pillbox_tools.flash.folder_volume import FolderVolume
from pillbox_tools.flash.identify import boards_for, identify
from pillbox_tools.flash.link import Link, connect
from pillbox_tools.flash.progress import say
from pillbox_tools.flash.release import (
    BOOT,
    Choices,
    Record,
    check_glass,
    read_record,
    release_files,
)
from pillbox_tools.flash.volume import Volume
from pillbox_tools.run.terminal import tell


@dataclass(frozen=True)
class Request:
    """What was named on the command line."""

    board: str | None
    panel: str | None
    glass: dict[str, int]
    fresh: bool = False  # keep nothing from the last flash
    debug: bool = False

    def __post_init__(self) -> None:
        if self.board:
            load_board(self.board)
        if self.panel:
            check_glass(self.panel, self.glass)


def flash_board(port: str | None, request: Request, games: list[Rom] | None) -> None:
    """With `games` None, the card is left alone."""
    with connect(port) as link:
        identity = identify(link)
        boards = boards_for(identity, request.board)
        flash = BoardVolume(link, "/flash")
        record = _record(flash, request.fresh)
        choices = _choose(request, boards, None if request.fresh else record)
        title = load_board(choices.board).title
        say(f"{title} on {link.port}: MicroPython {identity.release}, {choices.describe()}.")
        release = release_files(choices, request.debug)
        plan = update.plan(flash, release, record.files if record else [])

        if plan.writing and _offers_a_drive(link):
            # The PC caches the drive's FAT, and may write it back over ours at any time.
            update.carry_out(flash, plan, only=update.FIRST)
            say("Resetting the board, to switch its USB drive off.")
            link.hard_reset()
            link.reopen()
            if _offers_a_drive(link):
                raise PillboxError(
                    "The board still offers a USB drive, which could corrupt /flash. Eject the "
                    "drive, press the reset button, and run `pillbox flash` again."
                )
            flash = BoardVolume(link, "/flash")
            plan = update.plan(flash, release, release)
        elif not plan.writing:
            say("The firmware is up to date.")
        update.carry_out(flash, plan)
        say(f"/flash has {flash.space().free:,} bytes free.")

        if games is not None:
            link.soft_reset()
            _fill_card(link, games)
        link.hard_reset()
    say("Done. The console has been reset.")


def write_to_folder(folder: Path, request: Request) -> None:
    """The files that a board would get, for copying by other means."""
    choices = _choose(request, [load_board(request.board or DEFAULT_BOARD)], None)
    release = release_files(choices, request.debug)
    present = {file.name for file in folder.glob("[!.]*")}
    earlier = _record(FolderVolume(folder), fresh=True) if present else None
    if present - set(earlier.files if earlier else []):
        raise PillboxError(f"{folder}: it holds other files. Name a new or empty folder.")
    for name in present - set(release):
        (folder / name).unlink()
    for name in sorted(release, key=lambda name: name != BOOT):
        files.write_bytes(folder / name, release[name])
    say(f"Wrote the firmware for the {choices.board} ({choices.describe()}) to {folder}")


def _record(flash: Volume, fresh: bool) -> Record | None:
    boot = flash.entries("").get(BOOT)
    try:
        return read_record(flash.read(BOOT, boot.size)) if boot and not boot.is_folder else None
    except (ValueError, RecursionError):
        if fresh:
            return None
        raise PillboxError(
            "The last flash's choices, at the end of /flash/boot.py, are damaged or were written "
            "by a newer Pillbox. Run `pillbox flash --fresh`, and name the panel again."
        ) from None


def _choose(request: Request, boards: list[Board], record: Record | None) -> Choices:
    before = record.choices if record else None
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
    kept = before.glass if before else {}
    if before and kept and before.panel != panel:
        say(f"The settings for the old glass are dropped ({before.describe()}).")
        kept = {}
    return Choices(names[0], panel, kept | request.glass)


def _offers_a_drive(link: Link) -> bool:
    return "MSC" in (link.value("__import__('pyb').usb_mode()") or "")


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
