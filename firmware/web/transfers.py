"""What the player does with saves from outside the game: download, load, and take another title's.

The page calls these, so they take and give only text and truth values.
"""

import json

from firmware.storage import erased
from firmware.web import backup_file
from firmware.web.browser_saves import BrowserSaves


class Transfers:
    def __init__(self, saves: BrowserSaves, max_data_bytes: int) -> None:
        self._saves = saves
        self._max_data_bytes = max_data_bytes

    def backup(self) -> str:
        """The file's text, or "" if nothing is saved."""
        found = self._saves.read_all()
        return json.dumps(backup_file.document_of(found)) + "\n" if found else ""

    def fault_in(self, text: str) -> str:
        """Why this file cannot be loaded, or ""."""
        try:
            self._saves_in(text)
        except ValueError as error:
            return str(error)
        return ""

    def load(self, text: str) -> "str | None":
        """Take a sound file's saves. Returns what to tell the player, or None for lack of room."""
        incoming = self._saves_in(text)
        before = self._saves.read_all()
        after = dict(before)
        games = sorted(name for name in incoming if name in self._saves.titles)
        for name in sorted(incoming):
            if name not in games:
                self._add_copy(after, name, incoming[name])
        copies = []
        for name in games:
            if before.get(name, incoming[name]) != incoming[name]:
                copies.append(self._add_copy(after, erased.copy_name(name, 1), before[name]))
            after[name] = incoming[name]
        changed = {name: after[name] for name in after if name in games or name not in before}
        if not self._saves.write(changed):
            return None
        report = "Loaded the save of %s." % ", ".join(self._saves.titles[name] for name in games)
        if copies:
            report += " What it replaced is kept, and is in a download as %s." % ", ".join(copies)
        return report

    def offers(self, name: str) -> str:
        """As JSON, the titles whose saves this game could go on with. No title is null."""
        titles = sorted(self._saves.offers(name), key=lambda title: (title is None, title or ""))
        return json.dumps(titles)

    def adopt(self, name: str, title: "str | None") -> bool:
        data = self._saves.offers(name).get(title)
        return data is not None and self._saves.write({name: data})

    def start_afresh(self, name: str) -> None:
        """An empty save of its own is what keeps the game from being offered others again."""
        self._saves.write({name: b""})

    def _saves_in(self, text: str) -> "dict[str, bytes]":
        try:
            # Some other file's long strings could take MicroPython a minute to parse.
            document = json.loads(text) if backup_file.KIND in text else None
        except (MemoryError, TypeError, ValueError):  # the second is for a list as a key
            raise ValueError("this is not a backup of saves, or is damaged.")
        found = backup_file.saves_in(document, self._max_data_bytes)
        if not any(found.get(name) for name in self._saves.titles):
            games = "this game" if len(self._saves.titles) == 1 else "these games"
            raise ValueError("this backup holds no save for %s." % games)
        return {name: data for name, data in found.items() if data and self._saves.owner(name)}

    def _add_copy(self, saves: "dict[str, bytes]", name: str, data: bytes) -> str:
        """Add an erased copy, once, and under another number if its own is taken."""
        owner = self._saves.owner(name) or name
        for other in saves:
            if other != owner and self._saves.owner(other) == owner and saves[other] == data:
                return other
        number = 0
        while name in saves:
            number += 1
            name = erased.copy_name(owner, number)
        saves[name] = data
        return name
