"""The highest scores with their names, kept in the game's save."""

from micropython import const

from pillbox import saved, scene, screen
from pillbox._arguments import INTEGER, NUMBER, TEXT, check

_ROW = const(9)


class Leaderboard:
    """A table of scores in one field of the save; see `saved`. Making one reads the card.

    Args:
        size: How many places it has.
        key: The save's field. Give each table its own, such as one for each difficulty.

    Attributes:
        entries: A list of `(name, score)`, the highest first.
        latest: The index of the entry that `add` last made, or -1. `draw` marks it.

    Example:
        table = leaderboard.Leaderboard()
        table.add("ADA", 1200)
        table.add("GRACE", 450)
        table.add("LINUS", 800)

        def draw():
            screen.clear()
            table.draw(14, 10, 100)
    """

    def __init__(self, size: int = 5, key: str = "scores") -> None:
        check(INTEGER, "size", size)
        self._size = size
        self._key = key
        self.latest = -1
        self._load()

    def _load(self) -> None:
        stored: list[tuple[str, int]] = saved.get(self._key, [])
        self.entries = stored[: self._size]

    def place(self, score: int) -> int:
        """The index that this score would take, or -1 if it is too low. Ties go to the earlier."""
        check(NUMBER, "score", score)
        index = 0
        while index < len(self.entries) and self.entries[index][1] >= score:
            index += 1
        return index if index < self._size else -1

    def add(self, name: str, score: int) -> int:
        """Enter a score and save, with the `best` field too if it is a record. Returns `place`."""
        check(TEXT, "name", name)
        self._load()  # a card may have been put in since
        self.latest = self.place(score)
        if self.latest >= 0:
            self.entries.insert(self.latest, (name, score))
            self.entries = self.entries[: self._size]
            saved.put(**{self._key: self.entries, "best": max(score, saved.best())})
        return self.latest

    def rename(self, name: str) -> None:
        """Give the entry that `add` last made another name, and save.

        Add a score as the game ends and rename it after name entry, so that leaving loses nothing.
        """
        check(TEXT, "name", name)
        if self.latest >= 0:
            entry = self.entries[self.latest]
            self._load()
            if entry in self.entries[self.latest : self.latest + 1]:  # else it is another card
                self.entries[self.latest] = (name, entry[1])
                saved.put(**{self._key: self.entries})

    def draw(self, x: int, y: int, w: int) -> None:
        """Draw every place, `w` pixels wide and 9 high each. It does not clear behind itself."""
        try:
            for index in range(self._size):
                screen.number(index + 1, x + 2, y + 1)
                if index < len(self.entries):
                    name, score = self.entries[index]
                    screen.text(name, x + 15, y + 1)
                    screen.number(score, x + w - 1, y + 1, align="right")
                else:
                    screen.text("---", x + 15, y + 1)
                if index == self.latest and scene.frame() % 60 < 40:
                    screen.fill_rect(x, y, w, _ROW, screen.INVERT)
                y += _ROW
        except Exception:
            check(NUMBER, "x y w", x, y, w)
            raise
