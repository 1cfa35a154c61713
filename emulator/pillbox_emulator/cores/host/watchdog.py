"""Stops console code that runs in another thread and does not come back."""

import ctypes
import os
import sys
import threading
import time
from collections.abc import Callable

_LOOK_EVERY = 0.05


class Interrupted(BaseException):
    """Raised wherever the console's thread happens to be."""


class Watchdog:
    """A context for one stretch of console code, which is interrupted if it outlasts `patience`.

    Patience is in seconds that the process spent computing. It has no end once a debugger is
    in use, since the window goes on computing while the game stands at a prompt.
    """

    def __init__(self, patience: float | None, on_interrupt: Callable[[], None]) -> None:
        self.patience = patience
        self.debugged = "pydevd" in sys.modules  # the debugger of VS Code and PyCharm
        self._on_interrupt = on_interrupt
        self._lock = threading.RLock()
        self._thread = 0
        self._spent = 0.0
        self._fired = False

    def __enter__(self) -> None:
        self._spent = 0.0
        self._thread = threading.get_ident()
        _watched.add(self)
        if not _watcher_runs.locked() and _watcher_runs.acquire(blocking=False):
            threading.Thread(target=_watch, name="pillbox-watchdog", daemon=True).start()

    def __exit__(self, *_: object) -> None:
        with self._lock:
            thread, self._thread = self._thread, 0
            _watched.discard(self)
            if self._fired:
                self._fired = False
                _raise_in(thread, None)

    def interrupt(self) -> None:
        with self._lock:
            if self._thread:
                self._fired = True
                self._on_interrupt()
                _raise_in(self._thread, Interrupted)

    def _look(self, elapsed: float) -> None:
        with self._lock:
            if self.patience is None or self.debugged or not self._thread:
                return
            self._spent += elapsed
            if self._spent > self.patience:
                self._spent = 0.0
                self.interrupt()


_watched: set[Watchdog] = set()
_watcher_runs = threading.Lock()


def _forget_watcher() -> None:
    """A forked process has no watcher, and must start its own."""
    global _watcher_runs
    _watcher_runs = threading.Lock()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_forget_watcher)


def _watch() -> None:
    before = time.process_time()
    while True:
        time.sleep(_LOOK_EVERY)
        now = time.process_time()
        for watchdog in _watched.copy():
            watchdog._look(min(now - before, 2 * _LOOK_EVERY))
        before = now


def _notice_breakpoint(event: str, _: object) -> None:
    if event == "builtins.breakpoint":
        for watchdog in _watched.copy():
            watchdog.debugged |= watchdog._thread == threading.get_ident()


# Looking for pdb on the console's stack from another thread can crash CPython 3.11, and a wrapper
# round breakpoint() would make pdb stop in the wrapper.
sys.addaudithook(_notice_breakpoint)


def _raise_in(thread: int, error: type[BaseException] | None) -> None:
    """None withdraws an error that has not been raised yet."""
    pending = ctypes.py_object(error) if error else None
    ctypes.pythonapi.PyThreadState_SetAsyncExc(ctypes.c_ulong(thread), pending)
