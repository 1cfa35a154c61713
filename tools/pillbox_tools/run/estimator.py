"""For --watch: finds what each build would cost on the console, while the game plays on.

A thread would take the interpreter from the game, so the chip core gets a process of its own.
"""

import json
import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Callable

from pillbox_base.rom import Rom
from pillbox_emulator.replay import Replay
from pillbox_tools.ending import as_ctrl_c, on_ending

_HEAD_START = 0.2  # seconds, for the game's first pictures
_LOWEST_PRIORITY = 19
_APART_ON_WINDOWS = 0x200 | 0x40  # CREATE_NEW_PROCESS_GROUP, IDLE_PRIORITY_CLASS


class Estimator:
    def __init__(self, script: Replay | None, show: Callable[[str, bool], None]) -> None:
        """`show` is given a text, and whether it is a warning."""
        self._script = script
        self._show = show
        self._lock = threading.Lock()
        self._timer: threading.Timer | None = None
        self._process: subprocess.Popen[bytes] | None = None

    def start(self, rom: Rom) -> None:
        self.cancel()
        with self._lock:
            self._timer = threading.Timer(_HEAD_START, self._estimate, [rom])
            self._timer.start()

    def cancel(self) -> None:
        with self._lock:
            if self._timer:
                self._timer.cancel()
            if self._process:
                self._process.terminate()
            self._timer = self._process = None

    def _estimate(self, rom: Rom) -> None:
        with self._lock:
            if self._timer is not threading.current_thread():
                return
            # -P, or a game's own random.py in the current folder would be taken for Python's.
            self._process = process = subprocess.Popen(
                [sys.executable, "-P", "-m", __name__],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                start_new_session=True,  # Ctrl-C is for the run, which then cancels this
                creationflags=_APART_ON_WINDOWS if sys.platform == "win32" else 0,
            )
        estimate, errors = process.communicate(pickle.dumps((rom, self._script)))
        with self._lock:
            if self._process is process:
                reason = errors.decode(errors="replace").strip().rpartition("\n")[2]
                failure = f"The cost could not be estimated: {reason}", True
                self._show(*(json.loads(estimate) if estimate else failure))


def _serve() -> None:
    if hasattr(os, "nice"):
        os.nice(_LOWEST_PRIORITY)
    from pillbox_tools.check.estimate import estimate

    with on_ending(as_ctrl_c):  # so that its temporary card is removed
        print(json.dumps(estimate(*pickle.load(sys.stdin.buffer))))


if __name__ == "__main__":
    _serve()
