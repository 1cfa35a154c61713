"""Deals words from assets/words.txt, reading one line at a time.

Every line is equally long. The first gives the format and the count; the words follow, easiest
first. wordlist/make_words.py writes the file.
"""

from micropython import const

from pillbox import assets

_LINE = const(11)
_GRADES = const(4)


def _line(number: int) -> str:
    with assets.open("words.txt") as file:
        file.seek(number * _LINE)
        line: bytes = file.read(_LINE)
    return line.decode().rstrip(".\n")


def _count() -> int:
    header = _line(0)
    if not header.startswith("V1 "):
        raise ValueError("make words.txt with make_words.py")
    return int(header[3:])


COUNT = _count()


def deal(grade: int, shuffle: int, turn: int) -> str:
    """Word number `turn` of a run. No two turns below COUNT give the same word.

    A grade that is used up gives way to the next. `shuffle` is any number, and sets the order.
    """
    while True:
        first = COUNT * grade // _GRADES
        size = COUNT * (grade + 1) // _GRADES - first
        if turn < size:
            return _line(1 + first + (shuffle + turn * _stride(shuffle // size, size)) % size)
        turn -= size
        grade = (grade + 1) % _GRADES


def _stride(near: int, size: int) -> int:
    """A step that shares no factor with `size`, and so visits every place before any twice."""
    while True:
        a, b = size, near % size
        while b:
            a, b = b, a % b
        if a == 1:
            return near % size
        near += 1
