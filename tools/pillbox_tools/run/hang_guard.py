"""Lets the main thread see that the console's is stuck, and free it."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from pillbox_emulator.cores.host import HostCore
from pillbox_tools.run.playthrough import Playthrough

_USUAL_SECONDS = 0.25  # a frame gets time to end by itself, because it may be writing a save


class _Call(NamedTuple):
    playthrough: Playthrough | None
    stuck_at: float


class HangGuard:
    def __init__(self) -> None:
        self._call: _Call | None = None  # only the console's thread sets this
        self._aborted: _Call | None = None  # and only the main thread this

    @contextmanager
    def watching(
        self, playthrough: Playthrough | None, seconds: float = _USUAL_SECONDS
    ) -> Iterator[None]:
        """Round what may never return: a game's code or, with None, a question to the user."""
        outer, self._call = self._call, _Call(playthrough, time.monotonic() + seconds)
        try:
            yield
        finally:
            self._call = outer

    @property
    def is_stuck(self) -> bool:
        return self._stuck_call() is not None

    @property
    def is_at_breakpoint(self) -> bool:
        call = self._stuck_call()
        core = call.playthrough.console.core if call and call.playthrough else None
        return isinstance(core, HostCore) and core.watchdog.debugged

    def abort_if_stuck(self) -> None:
        """The game's code then raises ConsoleHalted."""
        call = self._stuck_call()
        if call and call.playthrough and call is not self._aborted:
            self._aborted = call
            call.playthrough.console.core.abort()

    def _stuck_call(self) -> _Call | None:
        call = self._call
        return call if call and time.monotonic() > call.stuck_at else None
