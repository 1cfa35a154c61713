"""Has a save's dicts come back as a game's own, in the order in which they were stored.

The builder passes `save.load` and `saved.get` through `in_order`, which thus stays for good.
"""

import json

from pillbox import _savedata

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def in_order(read: "Any") -> "Any":
    _savedata.current.decode = _decode
    return read


def _decode(chunks: "list[bytes]") -> "Any":
    if not any(b"{" in chunk for chunk in chunks):
        return _savedata.decode(chunks)
    try:
        return _with_dicts(json.loads(_as_lists(chunks)))
    except MemoryError:  # the order is worth less than the save
        return _savedata.decode(chunks)


def _as_lists(chunks: "list[bytes]") -> bytes:
    """Each object becomes a list of an empty object, and then each key and its value."""
    done, unfinished = [], b""
    for chunk in chunks:  # all at once, the pieces would take ten times the text's size
        text = (unfinished + chunk).replace(b"\\\\", b"\\u005c").replace(b'\\"', b"\\u0022")
        pieces = text.split(b'"')
        unfinished = b"" if len(pieces) % 2 else b'"' + pieces.pop()  # a string that goes on
        outside = b'"'.join(pieces[::2]).replace(b"}", b"]").replace(b"{", b"[{},")
        for at, piece in enumerate(outside.replace(b":", b",").split(b'"')):
            pieces[2 * at] = piece
        done.append(b'"'.join(pieces))
    return b"".join(done)


def _with_dicts(value: "Any") -> "Any":
    if type(value) is not list:
        return value
    is_object = value and type(value[0]) is dict
    for at, item in enumerate(value):
        if type(item) is list:
            value[at] = _with_dicts(item)
    if not is_object:
        return value
    if len(value) == 3 and value[1] in ("()", "2^"):
        return _savedata.revive({value[1]: value[2]})
    from _dicts import of  # which a game with no dicts does not load

    return of(*value[1:])
