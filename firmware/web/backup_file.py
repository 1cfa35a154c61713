"""The backup of saves, as the value that its JSON holds. The PC's tools use this module too."""

from binascii import a2b_base64, b2a_base64, crc32

KIND = "pillbox saves"

_VERSION = 1
_LONGEST_NAME = 64
_NAME_LETTERS = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-"
_NOT_A_BACKUP = "this is not a backup made by `pillbox saves backup` or by a game's page."


def document_of(saves: "dict[str, bytes]") -> "dict[str, object]":
    entries = {
        name: {"data": b2a_base64(data).decode().strip(), "crc32": crc32(name.encode() + data)}
        for name, data in saves.items()
    }
    return {"format": KIND, "version": _VERSION, "saves": entries}


def saves_in(document: object, max_data_bytes: int) -> "dict[str, bytes]":
    """Checks all of it, so that a damaged file restores nothing. Raises ValueError, for users."""
    if not isinstance(document, dict) or document.get("format") != KIND:
        raise ValueError(_NOT_A_BACKUP)
    version, entries = document.get("version"), document.get("saves")
    if isinstance(version, (int, float, str)) and version != _VERSION:
        raise ValueError(
            "this backup has version %s, and this Pillbox reads %d."
            % (repr(version)[:20], _VERSION)
        )
    if version != _VERSION or not isinstance(entries, dict):
        raise ValueError(_NOT_A_BACKUP)
    return {name: _data(name, entry, max_data_bytes) for name, entry in entries.items()}


def _data(name: object, entry: object, max_data_bytes: int) -> bytes:
    if not isinstance(name, str):  # MicroPython's JSON lets any value be a key
        raise ValueError(_NOT_A_BACKUP)
    if not 0 < len(name) <= _LONGEST_NAME or any(letter not in _NAME_LETTERS for letter in name):
        raise ValueError("%s is not the name of a save." % repr(name[:80]))
    if isinstance(entry, dict) and isinstance(entry.get("data"), str):
        try:
            data = a2b_base64(entry["data"])
        except ValueError:
            pass
        else:
            if len(data) <= max_data_bytes and entry.get("crc32") == crc32(name.encode() + data):
                return data
    raise ValueError("the save %s in it is damaged." % name)
