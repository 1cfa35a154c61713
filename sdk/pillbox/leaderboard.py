"""The highest scores with their names, kept in the game's save."""

from micropython import const

from pillbox import saved, scene, screen
from pillbox._arguments import INTEGER, NUMBER, TEXT, check

_ROW = const(9)


class Leaderboard:
    """A table of scores in one field of the save; see `saved`.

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
        self._kept: tuple[int, int] | None = None  # the field `best`, before and after `keep`
        self.latest = -1
        self._load()

    def _load(self) -> None:
        """Another Leaderboard may have added to the field. What `keep` put there is no entry."""
        if not self._kept:
            stored: list[tuple[str, int]] = saved.get(self._key, [])
            self.entries = stored[: self._size]

    def _store(self, entries: "list[tuple[str, int]]", score: int) -> "tuple[int, int]":
        """Save in place of what `keep` saved. Returns `best`, without and with this score."""
        earlier = saved.best()
        if self._kept and earlier == self._kept[1]:
            earlier = self._kept[0]
        best = max(score, earlier)
        saved.put(**{self._key: entries, "best": best})
        return earlier, best

    def _with(self, name: str, score: int) -> "list[tuple[str, int]]":
        entries = self.entries[:]
        if (index := self.place(score)) >= 0:
            entries.insert(index, (name, score))
        return entries[: self._size]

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
        self._load()
        self.latest = self.place(score)
        self.entries = self._with(name, score)
        self._store(self.entries, score)
        self._kept = None
        return self.latest

    def keep(self, name: str, score: int) -> None:
        """Save the score of a game that is still going, from a scene's `keep()`.

        The score stands only if play ends here: the next `keep` or `add` replaces it, in the table
        and in `best`. Until the next start it does not show in `entries`. A score of 0 is left out.

        Example:
            table = leaderboard.Leaderboard()
            table.keep("ADA", 50)
            table.add("ADA", 44)
            print(table.entries, saved.best())
        """
        check(TEXT, "name", name)
        check(NUMBER, "score", score)
        self._load()
        self._kept = self._store(self._with(name, score) if score > 0 else self.entries, score)

    def rename(self, name: str) -> None:
        """Give the entry that `add` last made another name, and save.

        Add a score as the game ends and rename it after name entry, so that leaving loses nothing.
        """
        check(TEXT, "name", name)
        if self.latest >= 0:
            entry = self.entries[self.latest]
            self._load()
            if entry in self.entries[self.latest : self.latest + 1]:  # else the field has changed
                self.entries[self.latest] = (name, entry[1])
                self._store(self.entries, entry[1])
                self._kept = None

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
