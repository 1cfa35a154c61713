"""`pillbox saves`"""

from pathlib import Path

from cyclopts import App

from pillbox_base.errors import PillboxError
from pillbox_tools.flash.parameters import Card, Flag, Port
from pillbox_tools.output_files import OutputFileOrFolder

saves = App(name="saves", help="List, back up, restore, recover or reset the saves on a card.")


@saves.default
@saves.command(name="list")
def list_saves(*, port: Port = None, card: Card = None) -> None:
    """List the saves on the console's card."""
    from pillbox_tools.flash.card_access import open_card
    from pillbox_tools.flash.card_saves import original_of, read_all
    from pillbox_tools.flash.progress import say, say_table

    with open_card(port, card, writing=False) as volume:
        found = read_all(volume)
    rows: list[list[object]] = [
        [name, "damaged" if data is None else f"{len(data):,} bytes" if data else "nothing yet"]
        for name, data in found.items()
    ]
    say_table(["Save", "Holds"], rows)
    if not found:
        say("The card has no saves.")
    if any(data and original_of(name) for name, data in found.items()):
        say("`pillbox saves recover NAME` gives an erased or set-aside save back to its game.")


@saves.command
def backup(
    file: OutputFileOrFolder = None,
    /,
    *,
    port: Port = None,
    card: Card = None,
    replace: Flag = False,
) -> None:
    """Copy every save, and the settings, into one file.

    Parameters
    ----------
    file
        Without it, `pillbox-saves-<date and time>.json` in this folder.
    replace
        Overwrite the file if it exists.
    """
    from pillbox_base.files import check_writable
    from pillbox_tools.flash.backup import new_place
    from pillbox_tools.flash.card_access import open_card
    from pillbox_tools.flash.save_changes import back_up

    if file is None or file.is_dir():
        file = new_place(file or Path(), "pillbox-saves", ".json")
    if file.exists() and not replace:
        raise PillboxError(f"{file} exists. Name another file, or add --replace.")
    check_writable(file)
    with open_card(port, card, writing=False) as volume:
        back_up(volume, file)


@saves.command
def restore(file: Path, /, *games: str, port: Port = None, card: Card = None) -> None:
    """Put a backup's saves on the card. Those that they replace are first copied to this PC.

    Parameters
    ----------
    file
        What `pillbox saves backup` wrote.
    games
        Only these games' saves, or `settings`.
    """
    from pillbox_tools.flash.backup import read_backup
    from pillbox_tools.flash.card_access import open_card
    from pillbox_tools.flash.save_changes import change, choose

    kept = read_backup(file)
    with open_card(port, card) as volume:
        names = choose(volume, games, kept, str(file)) if games else list(kept)
        change(volume, {name: kept[name] for name in names})


@saves.command
def recover(save: str, /, *, port: Port = None, card: Card = None) -> None:
    """Give an erased or set-aside save back to its game, whose own is first copied to this PC.

    Parameters
    ----------
    save
        Its name, as `pillbox saves` shows it, or else the game's, if that has only one such save.
    """
    from pillbox_tools.flash import save_changes
    from pillbox_tools.flash.card_access import open_card

    with open_card(port, card) as volume:
        save_changes.recover(volume, save)


@saves.command
def reset(*games: str, all: Flag = False, port: Port = None, card: Card = None) -> None:
    """Make games start from nothing. Their saves are first copied to this PC.

    Parameters
    ----------
    games
        Names that `pillbox roms` or `pillbox saves` shows, or `settings`.
    all
        Every save, and the settings.
    """
    from pillbox_tools.flash.card_access import open_card
    from pillbox_tools.flash.card_saves import names
    from pillbox_tools.flash.save_changes import change, choose

    if bool(games) == all:
        raise PillboxError("Name the games whose saves to reset, or else give --all.")
    with open_card(port, card) as volume:
        present = names(volume)
        chosen = present if all else choose(volume, games, present, "The card")
        change(volume, dict.fromkeys(chosen, b""))
