"""One save in the browser's storage, which other tabs may write at any time."""

from firmware.storage.errors import CardError
from pillbox import _runtime

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class TabStore:
    """It refuses to change a field that another tab has changed, unless to raise the best score.

    Reading the save again does not lift that: the game may still be playing its old run.
    """

    def __init__(self, browser: "Any", name: str) -> None:
        self._browser = browser
        self._name = name
        self._seen: bytes | None = None
        self._theirs: set[str | None] = set()  # the fields that other tabs have changed

    def read(self) -> "bytes | None":
        try:
            data = bytes.fromhex(self._browser.read(self._name))
        except ValueError:
            data = b""
        if self._seen is not None:
            self._theirs |= _changed(self._seen, data)
        self._seen = data
        return data or None

    def write(self, *chunks: bytes) -> None:
        data = b"".join(chunks)
        old = b"" if self._seen is None else self.read()
        if old and self._theirs:
            clashes = self._theirs & _changed(old, data)
            if clashes and not (clashes == {"best"} and _is_record(old, data)):
                raise CardError("Another tab has saved. Reload this one")
        if not self._browser.write(self._name, data.hex()):
            raise CardError("Browser storage is full or off")
        self._seen = data


def _fields(data: bytes) -> "dict[str | None, Any]":
    """A save that is not a dict counts as one field."""
    try:
        value: Any = _runtime.SaveData(data).fields()
    except ValueError:
        value = data
    return value if isinstance(value, dict) else {None: value}


def _changed(before: bytes, after: bytes) -> "set[str | None]":
    if before == after:
        return set()
    old, new = _fields(before), _fields(after)
    return set(old) ^ set(new) | {key for key in old if key in new and old[key] != new[key]}


def _is_record(before: bytes, after: bytes) -> bool:
    old, new = _fields(before).get("best"), _fields(after).get("best")
    return isinstance(old, (int, float)) and isinstance(new, (int, float)) and new > old
