"""The order and the spelling of the ROMs' file names, which only the launcher needs."""

from heapq import heapify, heappop

from micropython import const

from firmware.storage import library

_THUMBY = const(b".thumby.rom")


def in_order() -> "list[bytes]":
    """In alphabetical order, with Thumby's games after the others."""
    # MicroPython's own sort is quadratic on a sorted list, which a card's often is.
    keys = [(sort_key(name), name) for name in library.listed()]
    heapify(keys)
    return [heappop(keys)[1] for _ in range(len(keys))]


def sort_key(name: bytes) -> bytes:
    name = name.lower()
    return b"\xff" + name if name.endswith(_THUMBY) else name


def is_thumby(name: bytes) -> bool:
    return name.lower().endswith(_THUMBY)


def stem(name: bytes) -> bytes:
    return name[: -len(_THUMBY) if is_thumby(name) else -4]
