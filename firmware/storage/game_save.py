"""A game's save as the SDK takes it: a failure is told to the player, and not raised."""

from firmware.storage.errors import CardError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from firmware.interface import Store


class GameSave:
    def __init__(self, store: "Store", refuse: "Callable[[object], None]") -> None:
        self._store = store
        self.refuse = refuse

    def read(self) -> "bytes | None":
        try:
            return self._store.read()
        except CardError as error:
            self.refuse(error)
            return None

    def write(self, data: bytes) -> bool:
        try:
            self._store.write(data)
        except CardError as error:
            self.refuse(error)
            return False
        return True
