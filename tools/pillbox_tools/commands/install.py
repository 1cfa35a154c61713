"""`pillbox install`"""

from pathlib import Path

from pillbox_tools.flash.parameters import Card, Flag, Port


def install(
    game: str, /, *more: str, port: Port = None, card: Card = None, replace: Flag = False
) -> None:
    """Put games on the console's card.

    Parameters
    ----------
    game
        A project folder, a .rom file or a bundled game's name. Or the folder of a Thumby game,
        or a folder of those.
    more
        More games.
    replace
        Overwrite a different game that has the same file name.
    """
    from pillbox_tools.flash import card_roms
    from pillbox_tools.flash.card_access import open_card
    from pillbox_tools.flash.collection import install_collection
    from pillbox_tools.rom import load_game, thumby
    from pillbox_tools.rom.raw_files import list_raw_files

    collections = {name: thumby.games_in(Path(name)) for name in (game, *more)}
    games = [load_game(name) for name, folders in collections.items() if not folders]
    with open_card(port, card) as volume:
        for rom in games:
            card_roms.install(volume, rom, replace)
            list_raw_files(rom)
        for folders in filter(None, collections.values()):
            install_collection(volume, folders, replace)
