"""The saves of a page's games in the browser's storage, each as its bytes in hexadecimal.

A key has the game's title as well as the save's name, since a copied project has the same name.
"""

from firmware.storage import erased
from firmware.web.turn import Turn

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_TITLED = "pillbox/2/save/"  # then the name, a slash and the title
# The settings, and the saves of pages from before 0.3. Those may still be in use, so are only read.
_UNTITLED = "pillbox/1/"


class BrowserSaves:
    def __init__(self, browser: "Any", titles: "dict[str, str]") -> None:
        self.titles = titles  # of the page's games, by the names of their saves
        self.turn = Turn(browser.storage, browser.tab, [self._game(name) for name in titles])
        self._storage = browser.storage

    def read(self, name: str) -> bytes:
        text = self._storage.get(self._key(name))
        return _bytes_of(self._storage.get(_UNTITLED + name) if text is None else text)

    def write(self, saves: "dict[str, bytes]") -> bool:
        """All of them, or none."""
        owners = [owner for owner in map(self.owner, saves) if owner]
        if not all(self.turn.may_write(self._game(owner)) for owner in owners):
            return False
        replaced: list[tuple[str, str | None]] = []
        for name, data in saves.items():
            key = self._key(name)
            before = self._storage.get(key)
            if not self._storage.set(key, data.hex()):
                self._put_back(replaced)
                return False
            replaced.append((key, before))
        if owners and any(saves.values()):
            self._storage.askToLast()
        return True

    def owner(self, name: str) -> "str | None":
        """The save of this page's that `name` is, or is an erased copy of."""
        if name in self.titles:
            return name
        for owner in self.titles:
            if erased.is_copy(name, owner):
                return owner
        return None

    def read_all(self) -> "dict[str, bytes]":
        """The games' saves and their erased copies, where they hold something."""
        names = {key.partition("/")[0] for key in self._keys(_TITLED) + self._keys(_UNTITLED)}
        found = {name: self.read(name) for name in names if self.owner(name)}
        return {name: data for name, data in found.items() if data}

    def offers(self, name: str) -> "dict[str | None, bytes]":
        """For a game with no save of its own, those under other titles. None stands for no title.

        Only the player knows whether the game was retitled or copied.
        """
        if self._storage.get(self._key(name)) is not None:
            return {}
        prefix = _TITLED + name + "/"
        found: dict[str | None, bytes] = {}
        for title in self._keys(prefix):
            data = _bytes_of(self._storage.get(prefix + title))
            if data:
                found[title] = data
        untitled = self.read(name)
        if found and untitled:
            found[None] = untitled
        return found

    def _game(self, name: str) -> str:
        return name + "/" + self.titles[name]

    def _key(self, name: str) -> str:
        owner = self.owner(name)
        return _TITLED + name + "/" + self.titles[owner] if owner else _UNTITLED + name

    def _keys(self, prefix: str) -> "list[str]":
        """What follows the prefix in each key that has it."""
        return list(self._storage.keysAfter(prefix))

    def _put_back(self, replaced: "list[tuple[str, str | None]]") -> None:
        for key, text in reversed(replaced):  # in this order each is sure to fit
            if text is None:
                self._storage.remove(key)
            else:
                self._storage.set(key, text)


def _bytes_of(text: "str | None") -> bytes:
    try:
        return bytes.fromhex(text or "")
    except ValueError:
        return b""
