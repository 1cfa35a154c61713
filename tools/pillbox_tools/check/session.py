"""One run of a game from power-on, and all that was seen in it."""

import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import NamedTuple

from pillbox_emulator.console import Console, CoreName, Draw
from pillbox_emulator.cores.chip.core import ChipCore
from pillbox_emulator.errors import ConsoleHalted, ConsoleHung, DeviceFault
from pillbox_emulator.mailbox import Status
from pillbox_emulator.picture import Picture
from pillbox_emulator.replay import Replay, fingerprint
from pillbox_emulator.rom import Rom
from pillbox_emulator.system.board import DEFAULT_BOARD
from pillbox_tools.check import state
from pillbox_tools.profiling.measure import play_frame
from pillbox_tools.profiling.results import FrameCost

_KEPT_OUTPUT = 4000
_TRACEBACK = "Traceback (most recent call last):"
_WEIGH_EVERY = {"chip": 10, "host": 100}  # frames


class Subject(NamedTuple):
    rom: Rom
    board: str = DEFAULT_BOARD

    @contextmanager
    def start(self, core: CoreName, like: Replay, weigh: bool = False) -> Iterator["Session"]:
        """Switches on, with that replay's seed and saves. Its buttons are the caller's to press."""
        recording = Replay(like.seed, dict(like.saves or {}), 0, fingerprint(self.rom))
        session = Session(recording, weigh)
        with like.console(self.rom, core=core, board=self.board, output=session.hear) as console:
            session.boot(console)
            yield session
        del session.console  # a chip core is large, and sessions are kept

    def play(self, core: CoreName, replay: Replay, weigh: bool = False) -> "Session":
        with self.start(core, replay, weigh) as session:
            while session.running and session.frames < replay.length:
                session.step(replay.buttons_at(session.frames))
        return session


class Session:
    console: Console

    def __init__(self, recording: Replay, weigh: bool) -> None:
        self.recording = recording
        self.pictures: list[bytes] = []  # compressed, of each frame that the game finished
        self.costs: list[FrameCost] = []  # on the chip core
        # By frame: the bytes free if garbage were collected. The host core, which has no heap,
        # gives an estimate that is good only for differences.
        self.free: dict[int, int] = {}
        self.trouble: str | None = None  # a crash or a hang, in words
        self.out_of_memory = False
        self.exited = False
        self._weigh = weigh
        self._printed = ""

    @property
    def frames(self) -> int:
        return self.recording.length

    @property
    def running(self) -> bool:
        return not (self.trouble or self.exited)

    def replay(self, last_frame: int | None = None) -> Replay:
        replay = replace(self.recording, changes=list(self.recording.changes))
        replay.truncate(max(self.frames, 1) if last_frame is None else last_frame + 1)
        return replay

    def replay_before_trouble(self) -> Replay:
        return self.replay(len(self.pictures) - 1 if self.trouble else None)

    def picture(self, frame: int) -> Picture:
        return Picture(zlib.decompress(self.pictures[frame]))

    def hear(self, text: str) -> None:
        self._printed = (self._printed + text)[-_KEPT_OUTPUT:]

    def boot(self, console: Console) -> None:
        self.console = console
        with self._watching("while starting"):
            console.boot()

    def step(self, held: int, draw: Draw = "always") -> None:
        frame, console, cost = self.frames, self.console, None
        self.recording.append(held)
        with self._watching(f"on frame {frame:,}"):
            if isinstance(console.core, ChipCore):
                cost = play_frame(console, console.core, held)
            else:
                console.step(held, draw=draw)
        if not self.running:
            return
        self.pictures.append(zlib.compress(console.picture().pages, 1))
        if cost:
            self.costs.append(cost)
        due = self._weigh and frame % _WEIGH_EVERY[console.core_name] == 0
        if due and console.status == Status.GAME and (free := self._free()) is not None:
            self.free[frame] = free

    def _free(self) -> int | None:
        if isinstance(self.console.core, ChipCore):
            return self.console.core.chip.heap_free_if_collected()
        return -state.size(self.console)

    @contextmanager
    def _watching(self, moment: str) -> Iterator[None]:
        try:
            yield
        except ConsoleHung as error:
            self.trouble = f"It hung {moment}. {error}"
        except (ConsoleHalted, DeviceFault) as error:
            self.trouble = f"It stopped the console {moment}. {error}"
        else:
            self.exited = self.console.status == Status.LAUNCHER
            if self.console.status == Status.CRASHED:
                error_text = self._printed.rpartition(_TRACEBACK)[2].strip("\n")
                self.out_of_memory = "\nMemoryError" in f"\n{error_text}"
                what = "ran out of memory" if self.out_of_memory else "crashed"
                self.trouble = f"It {what} {moment}:\n{error_text}"
