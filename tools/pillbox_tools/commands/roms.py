"""`pillbox roms`"""

from cyclopts import App

from pillbox_tools.flash.parameters import Card, Port

roms = App(name="roms", help="List or remove the games on the console's card.")


@roms.default
@roms.command(name="list")
def list_roms(*, port: Port = None, card: Card = None) -> None:
    """List the games on the console's card."""
    from pillbox_tools.flash.card_access import open_card
    from pillbox_tools.flash.card_roms import installed
    from pillbox_tools.flash.progress import counted, say, say_table

    with open_card(port, card, writing=False) as volume:
        games, free = installed(volume), volume.space().free
    say_table(
        ["File", "Bytes", "Title", "Author", "Version"],
        [
            [name, f"{size:,}", manifest.get("title", "(damaged)")]
            + [manifest.get(key, "") for key in ("author", "version")]
            for name, size, manifest in games
        ],
    )
    say(f"{counted(len(games), 'game')}, {free:,} bytes free.")


@roms.command
def remove(name: str, /, *more: str, port: Port = None, card: Card = None) -> None:
    """Remove games from the card. Their saves stay.

    Parameters
    ----------
    name
        A file name that `pillbox roms` shows, with or without .rom.
    more
        More of them.
    """
    from pillbox_tools.flash import card_roms
    from pillbox_tools.flash.card_access import open_card

    with open_card(port, card) as volume:
        card_roms.remove(volume, [name, *more])
