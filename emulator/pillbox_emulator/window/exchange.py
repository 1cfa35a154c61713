"""All that passes between the window's thread and the console's. Neither waits for the other."""

import threading
import time
from collections import deque
from pathlib import Path
from typing import Literal, NamedTuple

from pillbox_emulator.picture import BLANK, Picture
from pillbox_emulator.recording.sound import JACK_RATE
from pillbox_emulator.window.sound_queue import SoundQueue

FRAME_SECONDS = 1 / 60
KEPT_FRAMES = 3600
_KEPT_EDGES = 32

Request = Literal["restart"] | Path  # a path is a game that was dropped on the window


class Frame(NamedTuple):
    number: int = 0  # how many frames had run, with this one
    picture: Picture = BLANK
    seconds: float = FRAME_SECONDS  # of console time
    backlight: float = 0.5  # 0 to 1
    contrast: float = 0.0  # -1 to 1, around what the glass is made for
    fps: int = 60  # that it was meant to keep
    load: float | None = None  # chip core: the share of its time that was spent working
    heap_used: int = 0  # by the game, garbage aside
    heap_size: int = 0  # that a game may use


class Taps:
    """Hands each button's presses and releases to the console one a frame, so that none is lost."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._held = 0
        self._given = 0
        self._edges: dict[int, int] = {}  # by button: how many the console has yet to see

    def set(self, bit: int, down: bool) -> None:
        with self._lock:
            if down != bool(self._held & bit):
                self._held ^= bit
                edges = self._edges.get(bit, 0) + 1
                self._edges[bit] = edges if edges <= _KEPT_EDGES else edges - 2

    def next_frame(self) -> int:
        with self._lock:
            for bit, edges in self._edges.items():
                if edges:
                    self._given ^= bit
                    self._edges[bit] -= 1
            return self._given

    def forget(self) -> None:
        """Drop the taps made while nothing was running. What is held now stays held."""
        with self._lock:
            self._given = self._held
            self._edges.clear()


class Link:
    def __init__(self, sample_rate: int = JACK_RATE) -> None:
        # Set by the window.
        self.taps = Taps()
        self.requests: deque[Request] = deque()
        self.paused = False
        self.rewinding = False
        self.fast_forward = False
        self._rewind_tapped = False
        self._steps = threading.Semaphore(0)
        # Set by the console's thread.
        self.sound = SoundQueue(sample_rate)
        self.title = ""
        self.problem: str | None = None  # why nothing is running
        self.activity = ""  # such as catching up after a rewind
        self.debugging = False
        self.watching = False
        self.frame = Frame()
        self.fresh = threading.Event()
        self.finished = False
        self.notice_is_warning = False
        self._history: deque[Frame] = deque(maxlen=KEPT_FRAMES)
        self._lock = threading.Lock()
        self._notice = ("", 0.0)

    def hold_rewind(self, down: bool) -> None:
        self.rewinding = down
        self._rewind_tapped |= down

    def take_rewind(self) -> bool:
        tapped, self._rewind_tapped = self._rewind_tapped, False
        return tapped or self.rewinding

    def ask_for_step(self) -> None:
        self._steps.release()

    def take_step(self) -> bool:
        return self._steps.acquire(blocking=False)

    def notify(self, text: str, seconds: float = 2.5, is_warning: bool = False) -> None:
        self.notice_is_warning = is_warning
        self._notice = (text, time.monotonic() + seconds)

    @property
    def notice(self) -> str:
        text, until = self._notice
        return text if time.monotonic() < until else ""

    def show(self, frame: Frame) -> None:
        self.frame = frame
        self.fresh.set()

    def add(self, frame: Frame) -> None:
        """Show a frame that has just run. It replaces any that a rewind has gone back over."""
        with self._lock:
            while self._history and self._history[-1].number >= frame.number:
                self._history.pop()
            self._history.append(frame)
        self.show(frame)

    def history(self) -> list[Frame]:
        """The kept frames, up to the one that is shown."""
        with self._lock:
            frames, shown = list(self._history), self.frame.number
        return frames[: max(0, len(frames) - frames[-1].number + shown)] if frames else []
