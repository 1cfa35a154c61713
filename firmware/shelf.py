"""The ROMs in the order of their file names. Only those near the current one are in memory."""

import gc

from micropython import const

from firmware import library

_REACH = const(24)
_PAST_THE_END = const(b"\xff\xff\xff")

count = position = 0
_first = 0  # the position of _near[0]
_near: "list[bytes]" = []  # each name in lower case, to sort by, then a zero and the name itself


def open_at(name: bytes) -> "bytes | None":
    """List the card again. Go to this name, or the nearest, and give it; None if there is none."""
    global count, position, _first
    name = name.lower()
    count = position = _first = 0
    _near.clear()
    for found in library.names():
        key = found.lower() + b"\0" + found
        count += 1
        position += key < name
        # MicroPython's own sort is quadratic on a sorted list, which a card's often is.
        high = len(_near)
        low = high if high and _near[-1] < key else 0
        while low < high:
            middle = (low + high) // 2
            if _near[middle] < key:
                low = middle + 1
            else:
                high = middle
        _near.insert(low, key)
        if len(_near) > 2 * _REACH:
            if _near[_REACH] < name:
                _near.pop(0)
                _first += 1
            else:
                _near.pop()
    # The names lie all over the heap, among the garbage. Copies lie close together.
    gc.collect()
    _near[:] = [bytes(memoryview(key)) for key in _near]
    position = min(position, count - 1)
    return _current() if count else None


def move(step: int) -> bytes:
    """Go a few ROMs on or back, and give the name there. From either end it goes round."""
    global position
    target = position + step
    if not 0 <= target < count:
        at_an_end = position == (0 if step < 0 else count - 1)
        target = count - 1 if at_an_end == (step < 0) else 0
    if not _first <= target < _first + len(_near):
        before = count
        open_at(b"" if target == 0 else _PAST_THE_END if target == count - 1 else _current())
        if count != before or not _first <= target < _first + len(_near):
            raise OSError("the card has changed")
    position = target
    return _current()


def _current() -> bytes:
    return _near[position - _first].split(b"\0")[1]
