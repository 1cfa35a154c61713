"""Deals words from assets/words.txt, reading one line at a time.

Every line is equally long. The first gives the format and the count; the words follow, easiest
first. wordlist/make_words.py writes the file.
"""

from pillbox import assets

_LINE = 11
_GRADES = 4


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


def deal(difficulty: int, shuffle: int, dealt: int) -> str:
    """The word that follows `dealt` others in a run. None comes twice in the first COUNT.

    A difficulty's quarter that is used up gives way to the next. `shuffle` sets the order.
    """
    while True:
        first = COUNT * difficulty // _GRADES
        count = COUNT * (difficulty + 1) // _GRADES - first
        if dealt < count:
            return _line(1 + first + (shuffle + dealt * _stride(shuffle // count, count)) % count)
        dealt -= count
        difficulty = (difficulty + 1) % _GRADES


def _stride(step: int, count: int) -> int:
    """A step that shares no factor with `count`, and so visits every place before any twice."""
    while True:
        a, b = count, step % count
        while b:
            a, b = b, a % b
        if a == 1:
            return step % count
        step += 1
