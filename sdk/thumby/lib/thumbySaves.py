"""`saveData`: a dictionary that is kept as a JSON file."""

import binascii as _binascii
import json as _json
import os as _os

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_BYTES = "__b"  # in front of the key of a value that is in Base64


class _Saves:
    def __init__(self) -> None:
        self._folder = "/Saves/temp"
        self._items: dict[str, Any] | None = None  # until the game first needs them

    def setName(self, name: str) -> None:
        self._folder = "/Saves/" + name
        self._items = None
        self._loaded()

    def getName(self) -> str:
        return self._folder

    def setItem(self, key: str, value: object) -> None:
        if key.startswith(_BYTES):
            raise ValueError("a key cannot start with " + _BYTES)
        self.delItem(key)
        if isinstance(value, (bytes, bytearray)):
            key, value = _BYTES + key, _binascii.b2a_base64(bytes(value)).decode()
        self._loaded()[key] = value

    def hasItem(self, key: str) -> bool:
        items = self._loaded()
        return key in items or _BYTES + key in items

    def getItem(self, key: str) -> "Any":
        items = self._loaded()
        if key not in items and _BYTES + key in items:
            return _binascii.a2b_base64(items[_BYTES + key])
        return items.get(key)

    def delItem(self, key: str) -> "Any":
        value = self.getItem(key)
        self._loaded().pop(key, None)
        self._loaded().pop(_BYTES + key, None)
        return value

    def save(self, backup: bool = False) -> None:
        text = _json.dumps(self._loaded())
        self._make_folder()
        if backup and (old := self._read("persistent")):
            self._write("backup", old)
        self._write("persistent", text)

    def _loaded(self) -> "dict[str, Any]":
        if self._items is None:
            self._make_folder()
            self._items = {}
            for name in "persistent", "backup":
                try:
                    self._items = _json.loads(self._read(name))
                    break
                except ValueError:
                    pass
        return self._items

    def _make_folder(self) -> None:
        try:
            _os.mkdir(self._folder)
        except OSError:
            pass  # it is there already

    def _read(self, name: str) -> str:
        try:
            with open("%s/%s.json" % (self._folder, name)) as file:
                return str(file.read())
        except OSError:
            return ""

    def _write(self, name: str, text: str) -> None:
        with open("%s/%s.json" % (self._folder, name), "w") as file:
            file.write(text)


saveData = _Saves()
