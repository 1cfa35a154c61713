"""Which tab may write a game's save. The one that started last takes the game over.

Each game has two keys in the browser's storage, which name a tab: the one that started last, and
the one that is playing. A newcomer sets the first, and reads the save once the second is cleared.
Web Locks would be simpler, but a page served by plain HTTP has none.
"""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_LAST = "pillbox/2/last/"
_PLAYING = "pillbox/2/playing/"


class Turn:
    """This tab's turn with all the games of its page."""

    def __init__(self, storage: "Any", tab: str, games: "list[str]") -> None:
        self._storage = storage
        self._tab = tab
        self._games = games
        self._is_playing = False

    def claim(self) -> None:
        """Ask the tab that is playing to keep its progress and stop."""
        for game in self._games:
            if not self._storage.set(_LAST + game, self._tab):
                self._storage.remove(_LAST + game)  # or an earlier tab would seem a later one

    def is_lost(self) -> bool:
        """Whether another tab has started since `claim`."""
        return any(self._names_another(_LAST + game) for game in self._games)

    def must_wait(self) -> bool:
        return any(self._names_another(_PLAYING + game) for game in self._games)

    def begin(self) -> None:
        """From now on, a tab that was too slow to stop writes nothing."""
        self._is_playing = True
        for game in self._games:
            self._storage.set(_PLAYING + game, self._tab)

    def end(self) -> None:
        self._is_playing = False
        for game in self._games:
            if self._storage.get(_PLAYING + game) == self._tab:
                self._storage.remove(_PLAYING + game)

    def may_write(self, game: str) -> bool:
        """A tab that has lost the game still may, for as long as the newcomer waits."""
        if not self._is_playing:
            return False
        if self._storage.get(_LAST + game) is None:  # the storage was full, or has been cleared
            self._storage.set(_LAST + game, self._tab)
        return self._tab in (self._storage.get(_LAST + game), self._storage.get(_PLAYING + game))

    def _names_another(self, key: str) -> bool:
        return self._storage.get(key) not in (None, self._tab)
