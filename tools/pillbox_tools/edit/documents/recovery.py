"""Keeps a copy of unsaved changes outside the project, for after a crash."""

import base64
import hashlib
import json
import os
import secrets
from pathlib import Path

from filelock import FileLock, Timeout

from pillbox_base import paths
from pillbox_tools.edit.documents.drafts import Drafts, write_safely
from pillbox_tools.rom.convert.source import FileError

FORMAT = 1


class Journal:
    """One editor's copy. It is locked while that editor runs, so no other takes it for lost."""

    def __init__(self, project: Path, path: Path | None = None) -> None:
        self._project = project
        name = hashlib.sha256(os.fsencode(project)).hexdigest()[:16]
        self.path = path or paths.data_folder() / "unsaved" / f"{name}-{secrets.token_hex(4)}.json"
        self._others = f"{name}-*.json"
        self._lock = FileLock(self.path.with_suffix(".lock"), timeout=0)
        self._version = 0

    def keep(self, drafts: Drafts) -> None:
        if drafts.version != self._version:
            self._write(drafts)
            self._version = drafts.version

    def _write(self, drafts: Drafts) -> None:
        files = {
            os.path.relpath(path, self._project): [
                _encoded(drafts.saved[path]),
                _encoded(drafts.contents[path]),
            ]
            for path in drafts.unsaved
        }
        if not files:
            self.discard()
            return
        if not self._lock.is_locked:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            self._lock.acquire()
        write_safely(self.path, json.dumps({"format": FORMAT, "files": files}).encode())

    def abandoned(self) -> list["Journal"]:
        """Those of this project whose editors have gone, now locked by this one. Oldest first."""
        found = []
        for path in sorted(self.path.parent.glob(self._others), key=os.path.getmtime):
            journal = Journal(self._project, path)
            try:
                journal._lock.acquire()
            except Timeout:
                continue
            found.append(journal)
        return found

    def files(self) -> dict[Path, tuple[bytes | None, bytes]]:
        """What each held on the disk, and what it had become."""
        try:
            record = json.loads(self.path.read_bytes())
            if record["format"] != FORMAT:
                raise FileError(self.path, "these unsaved changes are from a newer Pillbox")
            return {
                Path(os.path.normpath(self._project / name)): (
                    None if saved is None else base64.b64decode(saved),
                    base64.b64decode(content),
                )
                for name, (saved, content) in record["files"].items()
            }
        except (ValueError, LookupError, TypeError, AttributeError):
            raise FileError(self.path, "this copy of unsaved changes is damaged") from None

    def discard(self) -> None:
        self.path.unlink(missing_ok=True)
        if self._lock.is_locked:
            self.release()
            Path(self._lock.lock_file).unlink(missing_ok=True)

    def release(self) -> None:
        self._lock.release()


def _encoded(content: bytes | None) -> str | None:
    return None if content is None else base64.b64encode(content).decode()
