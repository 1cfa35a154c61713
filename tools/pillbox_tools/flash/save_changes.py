"""Backs up, restores, recovers and resets saves. Nothing is replaced before a copy is on the PC."""

from collections.abc import Collection, Mapping, Sequence
from contextlib import ExitStack
from pathlib import Path

from pillbox_base.errors import PillboxError
from pillbox_tools.claims import Claim
from pillbox_tools.flash import backup, card_roms, card_saves
from pillbox_tools.flash.folder_volume import FolderVolume
from pillbox_tools.flash.progress import counted, say
from pillbox_tools.flash.volume import Volume
from pillbox_tools.terminal import tell


def back_up(card: Volume, path: Path) -> None:
    found = card_saves.read_all(card)
    for name in (name for name, data in found.items() if data is None):
        tell(f"The save {name} is damaged, and is left out.")
    kept = {name: data for name, data in found.items() if data}
    backup.write_backup(path, kept)
    say(f"Backed up {counted(len(kept), 'save')} to {path}")


def change(card: Volume, wanted: Mapping[str, bytes]) -> None:
    """Empty data resets a save. A window that is playing one of the games hands it over first."""
    with ExitStack() as claims:
        if isinstance(card, FolderVolume):
            for name in wanted:
                claims.enter_context(Claim(card.root, name))
        _change(card, wanted)


def recover(card: Volume, copy: str) -> None:
    """`copy` names an erased or set-aside save, or else a game that has just one."""
    found = card_saves.read_all(card)
    copies = {name: own for name in found if found[name] and (own := card_saves.original_of(name))}
    if not copies:
        raise PillboxError("The card has no erased or set-aside save.")
    fitting = [copy.lower()]
    if copy.lower() not in copies:
        where = "What was erased or set aside"
        (own,) = choose(card, [copy], sorted(set(copies.values())), where)
        fitting = [name for name in copies if copies[name] == own]
    if len(fitting) > 1:
        raise PillboxError(f"'{copy}' fits several saves. Name one: {', '.join(fitting)}.")
    change(card, {copies[fitting[0]]: found[fitting[0]] or b""})


def _change(card: Volume, wanted: Mapping[str, bytes]) -> None:
    present = card_saves.names(card)
    before = {name: card_saves.read(card, name) if name in present else b"" for name in wanted}
    changing = [name for name in wanted if before[name] != wanted[name]]
    if outgoing := {name: data for name in changing if (data := before[name])}:
        copy = backup.new_place(backup.safety_folder(), "saves", ".json")
        backup.write_backup(copy, outgoing)
        say(f'To undo this: pillbox saves restore "{copy}"')
    for name in changing:
        card_saves.write(card, name, wanted[name])
        say(f"{'Restored' if wanted[name] else 'Reset'} {name}.")
    if not changing:
        say("Nothing needed changing.")


def choose(card: Volume, games: Sequence[str], among: Collection[str], where: str) -> list[str]:
    """Each of `games` is a save's name, a ROM on the card, or a save's name less its hash."""
    files = {file.name.lower(): file for file in card_roms.rom_files(card)}
    chosen = []
    for game in games:
        key = game.lower()
        if key in among:
            fitting = [key]
        elif file := card_roms.file_named(files, key):
            own = card_roms.manifest_of(card, file).get("save", "")
            fitting = [own] if own in among else []
        else:
            fitting = [name for name in among if name.rpartition("-")[0] == key]
        if not fitting:
            held = ", ".join(among) or "none"
            raise PillboxError(f"{where} has no save for '{game}'. Its saves: {held}.")
        if len(fitting) > 1:
            raise PillboxError(f"'{game}' fits several saves. Name one: {', '.join(fitting)}.")
        chosen += fitting
    return chosen
