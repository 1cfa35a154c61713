"""One writer for each save of a card's folder. The one that asked last gets it."""

import hashlib
import secrets
import time
from contextlib import suppress
from pathlib import Path
from typing import Self

from filelock import FileLock, Timeout

from pillbox_base import paths
from pillbox_base.errors import PillboxError

PATIENCE = 10.0  # seconds for the present writer to keep its progress and let go

_LOOK_EVERY = 0.05  # seconds


class TakenOver(PillboxError):
    def __init__(self) -> None:
        super().__init__(
            "Another window or command has taken this game over, with the progress made here. "
            "Start it again to take it back."
        )


def note_file(card: Path, save: str, suffix: str) -> Path:
    """Notes on a save are kept off its card, which may be full, or go back into a console."""
    place = hashlib.sha256(bytes(card.resolve())).hexdigest()[:16]
    return paths.data_folder() / "notes" / f"{place}-{save}{suffix}"


class Claim:
    """Making one waits until the present writer has seen `is_wanted`, and called `release`."""

    def __init__(self, card: Path, save: str) -> None:
        self.save = save
        self._request = note_file(card, save, ".request")  # holds the token of the last to ask
        self._token = secrets.token_bytes(8)
        self._lock = FileLock(note_file(card, save, ".lock"), thread_local=False)
        self._next_look = 0.0
        # With the disk full, a game must still play. It cannot save then either.
        with suppress(OSError):
            self._request.parent.mkdir(parents=True, exist_ok=True)
            self._request.write_bytes(self._token)
        with suppress(OSError):
            self._wait(card)

    @property
    def is_wanted(self) -> bool:
        """Whether another has asked since. It is cheap enough for every frame."""
        if time.monotonic() < self._next_look:
            return False
        if self._last_to_ask() not in (b"", self._token):
            return True
        self._next_look = time.monotonic() + _LOOK_EVERY
        return False

    def release(self) -> None:
        if self._last_to_ask() == self._token:
            with suppress(OSError):
                self._request.unlink()
        self._lock.release()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.release()

    def _wait(self, card: Path) -> None:
        deadline = time.monotonic() + PATIENCE
        while time.monotonic() < deadline:
            with suppress(Timeout):
                self._lock.acquire(timeout=_LOOK_EVERY, poll_interval=_LOOK_EVERY / 5)
                return
            if self.is_wanted:
                raise TakenOver
        self.release()
        raise PillboxError(
            f"{card}: another window is playing with the save {self.save}, and does not answer. "
            "Close that one, or let it go on, and then try again."
        )

    def _last_to_ask(self) -> bytes:
        try:
            return self._request.read_bytes()
        except OSError:
            return b""
