"""What a game's save holds, for `save`, `saved`, the firmware and the PC's tools.

docs/internals/save-format.md gives the bytes.
"""

import json
from math import ldexp

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    Entries = dict[bytes, list[bytes]]  # JSON in chunks, which need no large gap in the heap

LIMIT = 64_000

# The keys of the entries that are not fields. A field's key is its name in quotes.
VALUE = b"value"
_SOUND = b"sound"
_INITIAL = b"initial"  # all of a version 1 save, which did not tell the value from fields

_VERSION = b"@2"  # no JSON starts so, and version 1 was plain JSON


class SaveData:
    """It is held as JSON, so a game shares no object with it. Raises ValueError for bad data.

    By itself it has no card to write to. The firmware's subclass has.
    """

    def __init__(self, *chunks: bytes) -> None:
        self.entries = parse(chunks) if chunks else {}
        self.decode = decode  # see stdlib/_saved_dicts.py
        self.was_read = False  # by the game
        self.is_changed = False  # since it was last written

    def chunks(self) -> "list[bytes]":
        """What to write, and what to make an equal save from."""
        chunks = [_VERSION]
        for key in sorted(self.entries):
            chunks.append(b"\n" + key + b"\t")
            chunks += self.entries[key]
        return chunks

    def value(self, default: object) -> "Any":
        self.was_read = True
        return self._entry(VALUE if VALUE in self.entries else _INITIAL, default)

    def field(self, name: str, default: object) -> "Any":
        self.was_read = True
        key = key_of(name)
        if key in self.entries:
            return self._entry(key, default)
        initial = self._entry(_INITIAL, None)
        return initial.get(name, default) if isinstance(initial, dict) else default

    def is_empty(self) -> bool:
        """Whether the game has stored nothing."""
        return all(key == _SOUND for key in self.entries)

    def switches(self) -> "tuple[bool, bool]":
        """Whether the music is off, and whether the effects are."""
        music, effects = self._entry(_SOUND, (False, False))
        return music, effects

    def set_switches(self, switches: "tuple[bool, bool]") -> None:
        self.entries[_SOUND] = _as_entry(switches)
        self.is_changed = True

    def store(self, changes: "dict[Any, object]") -> bool:
        """Replace these fields, by name, or VALUE. If it raises ValueError, nothing has changed."""
        from pillbox._savejson import changed  # the firmware may unload it after each write

        entries = changed(self.entries, changes)
        del changed  # or its code would stay in the heap, which the write may need
        self.is_changed |= entries != self.entries
        self.entries = entries
        return not self.is_changed or self.write()

    def write(self) -> bool:
        return False

    def _entry(self, key: bytes, default: object) -> "Any":
        return self.decode(self.entries[key]) if key in self.entries else default


def parse(chunks: "tuple[bytes, ...]") -> "Entries":
    if not chunks[0].startswith(b"@"):  # version 1
        data = b"".join(chunks)
        text = data.rstrip()
        entries = {_INITIAL: [text]} if text else {}
        if switches := data[len(text) :]:
            entries[_SOUND] = _as_entry((b"\t" in switches, b"\n" in switches))
        return entries
    lines: list[list[bytes]] = [[]]
    for chunk in chunks:
        pieces = chunk.split(b"\n")
        lines[-1].append(pieces[0])
        lines += [[piece] for piece in pieces[1:]]
    if b"".join(lines[0]) != _VERSION:
        raise ValueError("unknown version of a save")
    entries = {}
    for line in lines[1:]:
        start = line.pop(0)
        while line and b"\t" not in start:
            start += line.pop(0)
        key, text = start.split(b"\t")
        entries[key] = [text] + line
    return entries


def _as_entry(switches: "tuple[bool, bool]") -> "list[bytes]":
    return [json.dumps(switches, separators=(",", ":")).encode()]


def key_of(name: "str | bytes") -> bytes:
    return b'"' + escaped(name) + b'"' if isinstance(name, str) else name


def escaped(string: str) -> bytes:
    text = string.encode().replace(b"\\", b"\\\\").replace(b'"', b'\\"')
    while text and (lowest := min(text)) < 32:
        text = text.replace(bytes((lowest,)), b"\\u%04x" % lowest)
    return text


def decode(chunks: "list[bytes]") -> "Any":
    try:
        return _decode_whole(chunks[0] if len(chunks) == 1 else b"".join(chunks))
    except MemoryError:
        from pillbox._savestream import Stream

        return revive(json.load(Stream(chunks)))


def _decode_whole(text: bytes) -> "Any":
    value = json.loads(text)
    return revive(value) if b'"()"' in text or b'"2^"' in text else value


def revive(value: "Any") -> "Any":
    """Bring back the tuples and exact floats, which JSON has no way to write."""
    if type(value) is dict:
        if "2^" in value:
            return ldexp(*value["2^"])
        if "()" in value:
            return tuple(revive(value["()"]))
        for key in value:
            value[key] = revive(value[key])
    elif type(value) is list:
        for index in range(len(value)):
            value[index] = revive(value[index])
    return value


current = SaveData()  # the firmware puts the running game's here
