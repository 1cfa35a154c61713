"""Joins the editor's changes to rom.toml with another program's, key by key."""

from typing import NamedTuple

from pillbox_tools.edit.documents.rom_toml import Key, values_in, with_values


class Merge(NamedTuple):
    """Each has both sides' changes, in their layout. They differ only in the keys that clash."""

    mine: bytes
    theirs: bytes
    clashes: list[str]


def merge(base: bytes, mine: bytes, theirs: bytes) -> Merge:
    """Raises PillboxError unless all three are TOML."""
    if mine in (base, theirs):
        return Merge(theirs, theirs, [])
    old, ours, others = values_in(base), values_in(mine), values_in(theirs)
    differing = [key for key in old | ours if old.get(key) != ours.get(key) != others.get(key)]
    changes = {key: ours.get(key) for key in differing}

    def clashes(key: Key) -> bool:
        """They changed the key, removed a table around it, or changed something within it."""
        around = (key[:length] for length in range(1, len(key)))
        within = (each for each in others if each[: len(key)] == key)
        return (
            others.get(key) != old.get(key)
            or any(each in old and others.get(each) != {} for each in around)
            or (key not in ours and any(others[each] != old.get(each) for each in within))
        )

    clashing = [*filter(clashes, changes)]
    # An asset's table that one side removed is kept or lost whole: part of it would be of no use.
    tables = {key[:length] for key in clashing for length in range(2, len(key) + 1)}
    removed = {table for table in tables if (table in ours) != (table in others)}
    whole = {
        key: ours.get(key)
        for key in ours | others
        if any(key[: len(table)] == table for table in removed)
    }
    agreed = {key: changes[key] for key in changes if key not in clashing and key not in whole}
    return Merge(
        with_values(theirs, changes | whole),
        with_values(theirs, agreed),
        [".".join(key) for key in clashing],
    )
