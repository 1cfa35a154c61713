"""Reads and writes a save for a `Store`.

A store replaces only what it has read or written, so that a good save never gives way to the
defaults of a game that could not load it, or to a game from another card.
"""

from binascii import crc32

from micropython import const

from firmware import card, slots
from firmware.card import FAILING, Store

_FOLDER = const("/sd/saves")
_EIO = const(5)
_EACCES = const(13)
_ENOSPC = const(28)


def run(store: Store, writing: bool, data: bytes) -> bytes | None:
    try:
        if not writing:
            return None if card.mount() else _read(store)
        if card.writable():
            card.problem = _write(store, data)
    except OSError as error:
        # FatFs says "denied" when a folder cannot grow, and for a read-only file.
        card.problem = "Card is full or locked" if error.errno in (_ENOSPC, _EACCES) else FAILING
        card.reset()
    finally:
        if card.volume:
            card.volume.muted = False
    return None


def find(store: Store) -> tuple[int, bytes] | None:
    try:
        return slots.read(_FOLDER, store.name)
    except OSError as error:
        if error.errno != _EIO or not card.volume or card.volume.failed:
            raise
        return None  # the card is fine, but the file's entry is torn and leads nowhere


def _read(store: Store) -> bytes | None:
    newest = find(store)
    data = newest[1] if newest else b""
    store.identity = card.identity
    store.known = (crc32(data),)
    return data or None


def _write(store: Store, data: bytes) -> str | None:
    if store.identity not in (None, card.identity):
        return "Card was swapped. Put the first one back"
    newest = find(store)
    old = newest[1] if newest else b""
    if old and store.known is not None and crc32(old) not in store.known:
        return "Card has a save that was not loaded. Restart"
    if data != old:
        store.identity = card.identity
        store.known = crc32(old), crc32(data)  # a write that fails may still have landed
        slots.write(_FOLDER, store.name, newest, data, lambda: setattr(card.volume, "muted", True))
    return None
