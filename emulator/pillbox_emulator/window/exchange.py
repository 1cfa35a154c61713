"""All that passes between the window's thread and the console's. Neither waits for the other.

The window sends controls and requests. The console's thread publishes snapshots, and streams sound.
"""

import threading
import time
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from pillbox_base.rom import Rom
from pillbox_emulator.picture import BLANK, Picture
from pillbox_emulator.recording.sound import JACK_RATE
from pillbox_emulator.window.sound_queue import SoundQueue

FRAME_SECONDS = 1 / 60
RECENT_FRAMES = 660  # enough for the graph and a GIF


@dataclass(frozen=True)
class Button:
    bit: int
    down: bool


@dataclass(frozen=True)
class Pause:
    on: bool


@dataclass(frozen=True)
class Rewind:
    on: bool


@dataclass(frozen=True)
class FastForward:
    on: bool


class Step:
    """Pause, and run one frame."""


class Restart:
    pass


@dataclass(frozen=True)
class Open:
    game: Path


@dataclass(frozen=True)
class Reload:
    build: Rom | str  # or else why it failed


class Quit:
    pass


Control = Button | Pause | Rewind | FastForward | Step  # these steer the game that is playing
Request = Restart | Open | Reload | Quit  # and these end it


class Frame(NamedTuple):
    number: int = 0  # how many frames had run, with this one
    picture: Picture = BLANK
    seconds: float = FRAME_SECONDS  # of console time
    backlight: float = 0.5  # 0 to 1
    contrast: float = 0.0  # -1 to 1, around what the panel is made for
    fps: int = 60  # that it was meant to keep
    load: float | None = None  # chip core: the share of its time that was spent working
    heap_used: int = 0  # by the game, garbage aside
    heap_size: int = 0  # that a game may use


class Snapshot(NamedTuple):
    title: str = ""
    recent: tuple[Frame, ...] = (Frame(),)  # up to the one that is to be shown
    problem: str = ""  # why the game has stopped
    activity: str = ""  # such as catching up after a rewind

    @property
    def frame(self) -> Frame:
        return self.recent[-1]


class Notice(NamedTuple):
    text: str = ""
    is_warning: bool = False
    until: float = 0.0


class Exchange:
    def __init__(self, sample_rate: int = JACK_RATE) -> None:
        self.sound = SoundQueue(sample_rate)
        self._controls: deque[Control] = deque()
        self._requests: deque[Request] = deque()
        self._snapshot = Snapshot()
        self._published = threading.Event()
        self._notice = Notice()

    # For any thread

    def send(self, message: Control | Request) -> None:
        """Messages of each kind arrive in order, except that Quit goes first."""
        if isinstance(message, Control):
            self._controls.append(message)
        elif isinstance(message, Quit):
            self._requests.appendleft(message)
        else:
            self._requests.append(message)

    @property
    def has_request(self) -> bool:
        return bool(self._requests)

    @property
    def snapshot(self) -> Snapshot:
        return self._snapshot

    def notify(self, text: str, seconds: float = 2.5, is_warning: bool = False) -> None:
        self._notice = Notice(text, is_warning, time.monotonic() + seconds)

    @property
    def notice(self) -> Notice:
        """The latest, or an empty one when its time is up."""
        notice = self._notice
        return notice if time.monotonic() < notice.until else Notice()

    # For the window's thread

    def wait_for_snapshot(self, seconds: float) -> None:
        self._published.wait(seconds)

    def take_snapshot(self) -> Snapshot:
        self._published.clear()
        return self._snapshot

    # For the console's thread

    def take_controls(self) -> Iterator[Control]:
        while self._controls:
            yield self._controls.popleft()

    def take_request(self) -> Request | None:
        return self._requests.popleft() if self._requests else None

    def publish(self, snapshot: Snapshot) -> None:
        if snapshot != self._snapshot:
            self._snapshot = snapshot
            self._published.set()
