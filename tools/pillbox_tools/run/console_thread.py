"""The main thread's hold on the console's, which is apart so that no game can jam the window."""

import threading
import time

from pillbox_emulator.window.exchange import Exchange, Quit, Reload
from pillbox_tools.run.hang_guard import HangGuard
from pillbox_tools.run.options import Options
from pillbox_tools.run.supervisor import Supervisor
from pillbox_tools.run.trust import Trust
from pillbox_tools.run.watcher import Build

_GIVE_UP_SECONDS = 2


class ConsoleThread:
    def __init__(
        self, build: Build | None, options: Options, trust: Trust, exchange: Exchange
    ) -> None:
        self._exchange = exchange
        self._guard = HangGuard()
        self._supervisor = Supervisor(options, trust, exchange, self._guard)
        self._failure: BaseException | None = None  # read once the thread has ended
        self._thread = threading.Thread(target=self._run, args=[build], daemon=True)

    def start(self) -> None:
        self._thread.start()

    @property
    def has_ended(self) -> bool:
        return not self._thread.is_alive()

    @property
    def is_at_breakpoint(self) -> bool:
        return self._guard.is_at_breakpoint

    def reload(self, build: Build) -> None:
        self._exchange.send(Reload(build))

    def unstick(self) -> None:
        """Call this often. It breaks into a frame that keeps a request waiting."""
        if self._exchange.has_request:
            self._guard.abort_if_stuck()

    def stop(self) -> None:
        """Completes the outputs, and raises whatever ended the run."""
        self._exchange.send(Quit())
        moved_at = time.monotonic()
        # A thread that waits for the user, at a question or in the debugger, is left behind.
        while self._thread.is_alive() and time.monotonic() < moved_at + _GIVE_UP_SECONDS:
            self._guard.abort_if_stuck()
            self._thread.join(0.02)
            if not self._guard.is_stuck:
                moved_at = time.monotonic()
        self._supervisor.close()
        if self._failure:
            raise self._failure

    def _run(self, build: Build | None) -> None:
        try:
            self._supervisor.run(build)
        except BaseException as error:
            self._failure = error
