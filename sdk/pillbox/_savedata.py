"""What a game's save holds, for `save`, `saved`, the firmware and the PC's tools.

docs/internals/save-format.md gives the bytes.
"""

from pillbox._savejson import TooLong, decode, encode, escaped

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
        is_version_1 = not (chunks and chunks[0].startswith(b"@"))
        self.entries = _version_1_entries(b"".join(chunks)) if is_version_1 else _entries(chunks)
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

    def fields(self) -> "dict[str, Any]":
        """Those that `saved` has put."""
        return {decode([key]): self._entry(key, None) for key in self.entries if _is_field(key)}

    def is_empty(self) -> bool:
        """Whether the game has stored nothing."""
        return all(key == _SOUND for key in self.entries)

    def switches(self) -> "tuple[bool, bool]":
        """Whether the music is off, and whether the effects are."""
        music, effects = self._entry(_SOUND, (False, False))
        return music, effects

    def set_switches(self, switches: "tuple[bool, bool]") -> None:
        self.entries[_SOUND] = encode(list(switches), LIMIT)
        self.is_changed = True

    def store(self, changes: "dict[Any, object]") -> bool:
        """Replace these fields, by name, or VALUE. If it raises ValueError, nothing has changed."""
        try:
            entries = self._changed(changes)
            self.is_changed |= entries != self.entries
            self.entries = entries
            return not self.is_changed or self.write()
        except MemoryError:
            return self.fail("Out of memory")

    def write(self) -> bool:
        return False

    def fail(self, reason: object) -> bool:
        return False

    def _entry(self, key: bytes, default: object) -> "Any":
        return self.decode(self.entries[key]) if key in self.entries else default

    def _changed(self, changes: "dict[Any, object]") -> "Entries":
        entries = self.entries.copy()
        try:
            for name in changes:
                entries[key_of(name)] = encode(changes[name], LIMIT)
            if sum(counted_size(key, sum(map(len, entries[key]))) for key in entries) <= LIMIT:
                return entries
        except TooLong:
            pass
        del entries
        from pillbox._savesize import explain_excess  # which few games ever have to load

        raise ValueError(explain_excess(self.entries, changes))


def _entries(chunks: "tuple[bytes, ...]") -> "Entries":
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


def _version_1_entries(data: bytes) -> "Entries":
    text = data.rstrip()
    entries = {_INITIAL: [text]} if text else {}
    if switches := data[len(text) :]:
        entries[_SOUND] = encode([b"\t" in switches, b"\n" in switches], LIMIT)
    return entries


def key_of(name: "str | bytes") -> bytes:
    return b'"' + escaped(name) + b'"' if isinstance(name, str) else name


def _is_field(key: bytes) -> bool:
    return key.startswith(b'"')


def counted_size(key: bytes, length: int) -> int:
    """What an entry counts towards the limit, if its JSON has this length."""
    if _is_field(key):
        return len(key) + length + 2  # as in a JSON object, with its colon and comma
    return length if key == VALUE else 0


current = SaveData()  # the firmware puts the running game's here
