"""One run of a game from power-on, and all that was seen in it."""

import zlib
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from pillbox_base.board import DEFAULT_BOARD
from pillbox_base.errors import ConsoleHalted, ConsoleHung, DeviceFault
from pillbox_base.rom import Rom
from pillbox_emulator.console import MENU, Console, CoreName, Draw
from pillbox_emulator.cores.chip.core import ChipCore
from pillbox_emulator.mailbox import Status
from pillbox_emulator.picture import Picture
from pillbox_emulator.recording.starting_saves import Saves, read_saves
from pillbox_emulator.replay import Replay
from pillbox_tools.check import state
from pillbox_tools.check.findings import Finding
from pillbox_tools.check.masher import Masher
from pillbox_tools.profiling.measure import GameExited, is_worth_weighing, play_frame, stop_at_exit
from pillbox_tools.profiling.results import FrameCost
from pillbox_tools.tracebacks import Printed

_WEIGH_HOST_EVERY = 100  # frames


class GameOnBoard(NamedTuple):
    rom: Rom
    board: str = DEFAULT_BOARD

    @contextmanager
    def start(self, core: CoreName, like: Replay, weigh: bool = False) -> Iterator["Trial"]:
        """Switches on, with that replay's seed and saves. Its buttons are the caller's to press."""
        recording = Replay.recording(self.rom, like.seed, like.saves or {})
        trial = Trial(self, recording, weigh)
        hear = trial.printed.add
        with like.console(self.rom, core=core, board=self.board, output=hear) as console:
            trial.boot(console)
            yield trial
        del trial.console  # a chip core is large, and trials are kept

    def play(
        self, core: CoreName, replay: Replay, weigh: bool = False, undrawn: Collection[int] = ()
    ) -> "Trial":
        """Draws every frame but those in `undrawn`."""
        with self.start(core, replay, weigh) as trial:
            while trial.running and trial.frames < replay.length:
                frame = trial.frames
                trial.step(replay.buttons_at(frame), "never" if frame in undrawn else "always")
        return trial


class Trial:
    console: Console

    def __init__(self, game: GameOnBoard, recording: Replay, weigh: bool = False) -> None:
        self.game = game
        self.recording = recording
        self.pictures: list[bytes] = []  # compressed, of each frame that the game finished
        self.costs: list[FrameCost] = []  # on the chip core
        # By frame: the bytes taken since the game began to load, less garbage. The host core,
        # which has no heap, gives an estimate that is good only for differences.
        self.used: dict[int, int] = {}
        self.trouble: str | None = None  # a crash or a hang, in words
        self.out_of_memory = False
        self.exited = False
        self.cut_short: str | None = None  # why random input ended early, with the game still well
        self.saving: Finding | None = None  # what came of quitting it, if that was tried
        self.printed = Printed(game.rom)
        self._weigh = weigh

    @property
    def frames(self) -> int:
        return self.recording.length

    @property
    def running(self) -> bool:
        return not (self.trouble or self.exited)

    @property
    def undrawn(self) -> set[int]:
        return {cost.number for cost in self.costs if cost.dropped_draw}

    def replay(self, last_frame: int | None = None) -> Replay:
        return self.recording.first(max(self.frames, 1) if last_frame is None else last_frame + 1)

    def replay_before_trouble(self) -> Replay:
        return self.replay(len(self.pictures) - 1 if self.trouble else None)

    def continued(self) -> "Trial":
        """A trial for further frames on this console, which are then not judged with these."""
        further = Trial(self.game, self.replay())
        further.console, further.printed, further.exited = self.console, self.printed, self.exited
        return further

    def picture(self, frame: int) -> Picture:
        return Picture(zlib.decompress(self.pictures[frame]))

    def saves(self) -> Saves:
        self.console.core.sync_card()
        assert self.console.card
        return read_saves(self.console.card)

    def random_buttons(self, masher: Masher) -> int:
        if self.console.status == Status.SYSTEM:
            return self.closing_the_menu()
        return masher.buttons(len(set(self.pictures[-2:])) > 1)

    def closing_the_menu(self) -> int:
        """Buttons that tap it, frame by frame."""
        return MENU if self.frames % 2 else 0

    def boot(self, console: Console) -> None:
        self.console = console
        stop_at_exit(console)
        with self._watching("while starting"):
            console.boot()

    def step(self, held: int, draw: Draw = "always") -> None:
        frame, console, cost = self.frames, self.console, None
        self.recording.append(held)
        with self._watching(f"on frame {frame:,}"):
            if isinstance(console.core, ChipCore):
                cost = play_frame(console, console.core, held, draw)
            else:
                console.step(held, draw=draw)
        if not self.running:
            return
        self.pictures.append(zlib.compress(console.picture().pages, 1))
        if cost:
            self.costs.append(cost)
        due = is_worth_weighing(cost) if cost else frame % _WEIGH_HOST_EVERY == 0
        if self._weigh and due and console.status == Status.GAME and (used := self._used()):
            self.used[frame] = used

    def _used(self) -> int | None:
        on_chip = self.console.core_name == "chip"
        return self.console.core.game_heap() if on_chip else state.size(self.console)

    @contextmanager
    def _watching(self, moment: str) -> Iterator[None]:
        try:
            yield
        except GameExited:
            self.exited = True
        except ConsoleHung as error:
            self.trouble = f"It hung {moment}. {error}"
        except (ConsoleHalted, DeviceFault) as error:
            self.trouble = f"It stopped the console {moment}. {error}"
        else:
            self.exited = self.console.status == Status.LAUNCHER
            if self.console.status == Status.CRASHED:
                self.out_of_memory = self.printed.ran_out_of_memory
                what = "ran out of memory" if self.out_of_memory else "crashed"
                self.trouble = f"It {what} {moment}:\n{self.printed.last_error}"
