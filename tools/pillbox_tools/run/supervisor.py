"""The loop of the console's thread: which game plays, and what happens when it ends or fails."""

import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import replace
from pathlib import Path

from pillbox_base.errors import ConsoleHalted, PillboxError
from pillbox_emulator.window.exchange import (
    FRAME_SECONDS,
    Exchange,
    Open,
    Quit,
    Reload,
    Request,
    Restart,
    Snapshot,
)
from pillbox_tools.claims import TakenOver
from pillbox_tools.rom import load_game, read_manifest
from pillbox_tools.run.crashes import leave_crash_replay
from pillbox_tools.run.estimator import Estimator
from pillbox_tools.run.hang_guard import HangGuard
from pillbox_tools.run.inputs import Inputs
from pillbox_tools.run.options import Options
from pillbox_tools.run.outputs import Outputs
from pillbox_tools.run.playthrough import Playthrough
from pillbox_tools.run.timeline import Timeline
from pillbox_tools.run.trust import Refused, Trust
from pillbox_tools.run.watcher import Build, try_build
from pillbox_tools.terminal import printable, tell

_LONGEST_CATCH_UP = 0.1  # seconds


class Supervisor:
    def __init__(
        self, options: Options, trust: Trust, exchange: Exchange, guard: HangGuard
    ) -> None:
        self._options = options
        self._trust = trust
        self._exchange = exchange
        self._guard = guard
        self._inputs = Inputs(exchange)
        self._outputs = Outputs(options)
        self._estimator = Estimator(options.script, self._report)
        self._game = options.game  # as it would be named on the command line. None is the launcher
        self._timeline: Timeline | None = None
        self._problem = ""  # why there is no timeline
        self._is_over = False
        self._due = 0.0
        trust.while_asking = self._asking

    def run(self, build: Build | None) -> None:
        with self._surviving_failure():
            self._start(build, self._game)
        while not self._is_over:
            with self._surviving_failure():
                self._turn()
        self._keep_progress()

    def close(self) -> None:
        """Once `run` has ended, or has been given up on."""
        with closing(self._outputs):
            self._end_game()

    def _turn(self) -> None:
        timeline = self._timeline
        if request := self._exchange.take_request():
            self._grant(request)
        elif timeline is None:
            self._inputs.skip_taps()
            self._wait(FRAME_SECONDS)
        elif timeline.playthrough.has_run_its_frames:
            self._is_over = True
        elif timeline.playthrough.is_wanted:
            self._keep_progress()
            self._end_game()
            raise TakenOver
        else:
            had_crashed = timeline.playthrough.crashed
            seconds = timeline.tick()
            self._follow(timeline, had_crashed)
            self._publish()
            self._wait(seconds)

    def _grant(self, request: Request) -> None:
        match request:
            case Quit():
                self._is_over = True
            case Restart():
                self._start(None if self._game is None else try_build(self._game), self._game)
            case Reload(build):
                self._start(build, self._options.game)
                has_failed = self._timeline is None or self._timeline.problem
                self._exchange.notify("" if has_failed else "Reloaded", 1)
            case Open(path):
                self._open(path)

    def _open(self, path: Path) -> None:
        try:
            game = load_game(path)
            self._trust.core_for(game)
        except (PillboxError, OSError) as error:
            self._report(str(error))
            if not (self._timeline or self._problem):  # the game was aborted to make way
                self._exchange.send(Restart())
        else:
            self._start(game, str(path))

    def _start(self, build: Build | None, game: str | None) -> None:
        self._keep_progress()
        self._end_game()
        self._game, self._problem = game, ""
        if isinstance(build, str):
            self._problem = build
            tell(build)
            return
        options = self._options
        if game != options.game:
            options = replace(options, game=game, script=None, record=None)
        title = printable(read_manifest(build.data)["title"]) if build else ""
        self._exchange.publish(Snapshot(title))
        playthrough = Playthrough(build, options, self._trust)
        timeline = Timeline(playthrough, self._inputs, self._exchange, self._outputs, self._guard)
        self._timeline = timeline
        timeline.boot()
        if options.watch and build and not playthrough.crashed:
            self._estimator.start(build)
        self._follow(timeline, had_crashed=False)

    def _follow(self, timeline: Timeline, had_crashed: bool) -> None:
        """Sees to a game that has crashed or exited."""
        playthrough = timeline.playthrough
        if playthrough.crashed and not had_crashed:
            tell(f"The game crashed {playthrough.moment}. {leave_crash_replay(playthrough)}")
            if self._options.watch:
                timeline.show_problem(playthrough.last_error)
        if not playthrough.ended:
            return
        if self._options.watch:
            timeline.halt(timeline.problem or "The game has ended.")
        elif self._options.frames is not None:
            self._is_over = True
        else:
            self._start(None, None)

    def _keep_progress(self) -> None:
        if self._timeline and not self._timeline.playthrough.has_run_its_frames:
            try:
                self._timeline.keep_progress()
            except PillboxError as error:
                tell(f"The game could not save: {printable(str(error))}")

    def _end_game(self) -> None:
        timeline, self._timeline = self._timeline, None
        self._exchange.sound.hush()
        self._estimator.cancel()
        if timeline:
            with closing(timeline.playthrough) as playthrough:
                self._outputs.add_ending(playthrough)

    @contextmanager
    def _surviving_failure(self) -> Iterator[None]:
        try:
            yield
        except PillboxError as error:
            self._on_failure(error)
        self._publish()

    def _on_failure(self, error: PillboxError) -> None:
        timeline, message = self._timeline, printable(str(error))
        if timeline and isinstance(error, Refused):  # a ROM that was picked in the launcher
            self._report(message)
            self._end_game()
            self._exchange.send(Restart())
            return
        if timeline and isinstance(error, ConsoleHalted) and self._exchange.has_request:
            self._end_game()  # it was aborted, to make way for that request
            return
        if timeline:
            timeline.halt(message)
            where = leave_crash_replay(timeline.playthrough)
            message = f"The console stopped {timeline.playthrough.moment}: {message}\n{where}"
        elif self._outputs.is_empty:  # not even the first console could be made
            raise error
        else:
            self._problem = message
        if self._options.frames is not None and not self._options.watch:
            raise PillboxError(message)
        tell(message)

    def _publish(self) -> None:
        shown, timeline = self._exchange.snapshot, self._timeline
        if timeline:
            self._exchange.publish(Snapshot(shown.title, timeline.recent, timeline.problem))
        else:
            self._exchange.publish(Snapshot(shown.title, shown.recent, self._problem))

    def _wait(self, seconds: float) -> None:
        now = time.perf_counter()  # on Windows, monotonic() ticks in 16 ms before Python 3.13
        self._due = max(self._due, now - _LONGEST_CATCH_UP) + seconds
        # Sleeping, even for no time, lets the window's thread have the interpreter.
        time.sleep(max(self._due - now, 0))

    @contextmanager
    def _asking(self) -> Iterator[None]:
        self._exchange.notify("There is a question in the terminal", 10)
        with self._guard.watching(None):
            yield

    def _report(self, message: str, is_warning: bool = True) -> None:
        tell(message)
        self._exchange.notify(message, 8, is_warning)
