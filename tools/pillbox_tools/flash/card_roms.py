"""The games on a card."""

import itertools
import json
import re
import struct
import zlib
from contextlib import suppress
from typing import Any, NamedTuple

from pillbox_base.errors import PillboxError
from pillbox_base.rom import Rom
from pillbox_tools.flash import card_saves
from pillbox_tools.flash.link import LinkLost
from pillbox_tools.flash.progress import say
from pillbox_tools.flash.volume import Entry, Volume
from pillbox_tools.rom import read_manifest, thumby
from pillbox_tools.rom.archive import MANIFEST, MAX_MANIFEST_BYTES
from pillbox_tools.rom.convert.source import suggest

FOLDER = "roms"

_SHORT_ALIAS = re.compile(r"[^.]{1,6}~\d+\.rom")  # what FAT calls a file beside its long name
_ZIP_HEADER = struct.Struct("<4s14xI4xHH")
_USUAL_HEAD = 768  # bytes that hold most manifests


class NameTaken(PillboxError):
    pass


class Installed(NamedTuple):
    file_name: str
    size: int
    manifest: dict[str, Any]  # empty if the file has none


def rom_files(card: Volume) -> list[Entry]:
    """Those that the launcher shows, in its order."""
    return [
        entry
        for key, entry in sorted(card.entries(FOLDER).items(), key=_launchers_order)
        if key.endswith(".rom") and not key.startswith(".") and not entry.is_folder
    ]


def installed(card: Volume) -> list[Installed]:
    return [Installed(file.name, file.size, manifest_of(card, file)) for file in rom_files(card)]


def file_named(files: dict[str, Entry], name: str) -> Entry | None:
    """`files` are by name in lower case. `name` may lack its ending."""
    keys = (name.lower() + ending for ending in ("", ".rom", thumby.SUFFIX))
    return next((files[key] for key in keys if key in files), None)


def manifest_of(card: Volume, file: Entry) -> dict[str, Any]:
    """It is a ROM's first entry, so the rest need not be fetched."""
    path = f"{FOLDER}/{file.name}"
    head = card.read(path, _USUAL_HEAD)
    with suppress(struct.error, ValueError, RecursionError):
        magic, size, name_length, extra = _ZIP_HEADER.unpack_from(head)
        name, start = head[_ZIP_HEADER.size :][:name_length], _ZIP_HEADER.size + name_length + extra
        if (magic, name) == (b"PK\3\4", MANIFEST.encode()) and size <= MAX_MANIFEST_BYTES:
            head = head if start + size <= len(head) else card.read(path, start + size)
            manifest = json.loads(head[start : start + size])
            if isinstance(manifest, dict) and isinstance(manifest.get("save"), str):
                return manifest
    return {}


def install(card: Volume, rom: Rom, replace: bool = False) -> str:
    """Gives the file's name on the card. Whenever this stops, the old or the new ROM is whole."""
    manifest = read_manifest(rom.data)
    entries = card.entries(FOLDER)
    old = entries.get(rom.file_name.lower())
    leftovers = _leftovers(entries, rom.file_name)
    if leftovers and not old:
        # A power cut as the old file was being removed can leave it with only its short name.
        aliases = (entry for key, entry in entries.items() if _SHORT_ALIAS.fullmatch(key))
        leftovers += [f for f in aliases if manifest_of(card, f).get("save") == manifest["save"]]
    if old and old.is_folder:
        raise NameTaken(f"The card has a folder called {FOLDER}/{old.name}. Move it away.")
    may_be_same = old and old.size == len(rom.data) and not leftovers
    if old and may_be_same and card.holds(f"{FOLDER}/{old.name}", rom.data):
        name = old.name
        say(f"{name} is up to date.")
    else:
        if not replace:
            _check_nothing_is_lost(card, manifest, old, leftovers)
        _copy(card, rom, [old] if old else [], leftovers)
        name = rom.file_name
        say(f"Installed {name} ({len(rom.data):,} bytes).")
    small = [manifest["save"]] if manifest.get("small_save") else []
    card_saves.reserve(card, [*card_saves.OF_THE_CONSOLE, manifest["save"]], small)
    return name


def remove(card: Volume, names: list[str]) -> None:
    """Each is a file name, with or without `.rom`. Nothing goes unless all are found."""
    files = {file.name.lower(): file for file in rom_files(card)}
    chosen = {}
    for name in names:
        if not (file := file_named(files, name)):
            advice = suggest(name, [file.name for file in files.values()])
            raise PillboxError(f"The card has no game '{name}'.{advice or ' See `pillbox roms`.'}")
        chosen[file.name] = file
    for file in chosen.values():
        if file.name.lower() in (entries := card.entries(FOLDER)):
            card.remove(*_paths([*_leftovers(entries, file.name), file]))
        say(f"Removed {file.name}. Its save stays.")


def _launchers_order(item: tuple[str, Entry]) -> tuple[bool, str]:
    return item[0].endswith(thumby.SUFFIX), item[0]


def _check_nothing_is_lost(
    card: Volume, manifest: dict[str, Any], old: Entry | None, leftovers: list[Entry]
) -> None:
    for file in filter(None, [old, *leftovers]):
        if file.size and file.name.lower().endswith(".rom"):
            _check_same_game(file.name, manifest_of(card, file), manifest)
    if not old and manifest["save"] in card_saves.names(card):
        for other in installed(card):  # the save may be that of a game under another file name
            _check_own_save(other.file_name, other.manifest, manifest)


def _check_same_game(file_name: str, old: dict[str, Any], new: dict[str, Any]) -> None:
    if old.get("save") != new["save"]:
        author = f" by {old['author']!r}" if old.get("author") else ""
        what = f"a different game, {old.get('title')!r}{author}" if old else "not a readable ROM"
        raise NameTaken(
            f"{FOLDER}/{file_name} on the card is {what}. Give yours another id or file name, "
            "or overwrite that one with `pillbox install --replace`."
        )
    _check_own_save(file_name, old, new)


def _check_own_save(file_name: str, old: dict[str, Any], new: dict[str, Any]) -> None:
    """A project that began as a copy of another has its id until someone changes that."""
    if old.get("save") == new["save"] and old.get("title") != new["title"]:
        raise NameTaken(
            f"{new['title']!r} has the id and author of {old.get('title')!r}, which is on the card "
            f"as {FOLDER}/{file_name}, and would take over its save. If it is another game, give "
            "it its own id in rom.toml. If only the title is new, use `pillbox install --replace`."
        )


def _copy(card: Volume, rom: Rom, old: list[Entry], leftovers: list[Entry]) -> None:
    # A power cut in a rename can leave two names on the same clusters, and removing either frees
    # both. So a leftover that may be such a twin waits until the new ROM is in place.
    sizes = [file.size for file in old + leftovers]
    temporary = (file for file in leftovers if file.name.lower().endswith(".tmp"))
    unfinished = [file for file in temporary if sizes.count(file.size) == 1]
    card.remove(*_paths(unfinished))
    outgoing = _paths([file for file in leftovers + old if file not in unfinished])

    card.make_folder(FOLDER)
    space = card.space()
    if (needed := space.taken_by([len(rom.data)])) > space.free:
        beside = " beside the old one, which stays" if old else ""
        raise PillboxError(
            f"The card has no room for {rom.file_name}{beside}: it needs {needed:,} bytes, and "
            f"{space.free:,} are free. Make room with `pillbox roms remove`."
        )
    taken = {path.lower().rpartition(".")[0] for path in outgoing}
    stems = (f"{FOLDER}/{_temporary_name(rom.file_name)}{n}" for n in itertools.count(1))
    stem = next(stem for stem in stems if stem.lower() not in taken)
    part, stand_in, final = f"{stem}.tmp", f"{stem}.rom", f"{FOLDER}/{rom.file_name}"
    try:
        card.write(part, rom.data, rom.file_name)
        card.verify(part, rom.data, rom.file_name)
    except LinkLost:
        raise
    except (PillboxError, OSError):
        with suppress(PillboxError, OSError):
            card.remove(part)
        raise
    # FAT replaces a file by removing it first. Meanwhile the launcher can show the stand-in.
    removals: list[tuple[str, str | None]] = [(path, None) for path in outgoing]
    card.rearrange(
        [(part, stand_in), *removals, (stand_in, final)] if removals else [(part, final)]
    )


def _temporary_name(file_name: str) -> str:
    """How a file's names start on its way in.

    With a digit they fit 8.3. A longer name takes several entries, which a power cut can part.
    """
    return f"{zlib.crc32(file_name.lower().encode()) >> 8:06x}_"


def _leftovers(entries: dict[str, Entry], file_name: str) -> list[Entry]:
    pattern = _temporary_name(file_name) + r"\d+\.(tmp|rom)"
    return [entry for key, entry in entries.items() if re.fullmatch(pattern, key)]


def _paths(files: list[Entry]) -> list[str]:
    return [f"{FOLDER}/{file.name}" for file in files]
