"""The console's side of a run in real time: which game plays, and what happens when it fails.

It has a thread of its own, so that no game can jam the window.
"""

import threading
import time
from collections import deque
from collections.abc import Callable
from contextlib import closing
from dataclasses import replace
from pathlib import Path

from pillbox_base.errors import PillboxError
from pillbox_emulator.cores.host import HostCore
from pillbox_emulator.picture import Picture
from pillbox_emulator.window.exchange import FRAME_SECONDS, Link
from pillbox_tools.claims import TakenOver
from pillbox_tools.rom import load_game, read_manifest
from pillbox_tools.run.estimator import Estimator
from pillbox_tools.run.options import Options
from pillbox_tools.run.outputs import Outputs, leave_crash_replay
from pillbox_tools.run.player import Player
from pillbox_tools.run.playthrough import Playthrough
from pillbox_tools.run.trust import Refused, Trust
from pillbox_tools.run.watcher import Build, try_build
from pillbox_tools.terminal import printable, tell

_STUCK_SECONDS = 0.25
_CLOSING_SECONDS = 2


class _Interrupted(Exception):
    """The user wants something other than what this thread is busy with."""


class Live:
    def __init__(self, build: Build | None, options: Options, trust: Trust, link: Link) -> None:
        self._options = options
        self._trust = trust
        self._link = link
        self._outputs = Outputs(options)
        self._estimator = Estimator(options.script, self._show_estimate)
        self._player: Player | None = None
        self._game = options.game  # what is playing, as it would be named on the command line
        self._last_picture: Picture | None = None
        self._rebuilt: deque[Build] = deque(maxlen=1)
        self._crashed = False
        self._aborted = False
        self._closing = False
        self._failure: BaseException | None = None
        self._thread = threading.Thread(target=self._run, args=[build], daemon=True)
        link.watching = options.watch
        trust.before_asking = lambda: link.notify("There is a question in the terminal", 10)

    def start(self) -> None:
        self._thread.start()

    def reload(self, build: Build) -> None:
        self._rebuilt.append(build)

    def unstick(self) -> None:
        """From another thread: break into a frame that keeps a reload or a restart waiting.

        A frame first gets time to end by itself, because it may be writing a save. One that stands
        in the debugger is shown as such.
        """
        player = self._player
        since = player and player.busy_since
        stuck = since and time.monotonic() - since > _STUCK_SECONDS
        core = player.playthrough.console.core if player and stuck else None
        self._link.debugging = isinstance(core, HostCore) and core.watchdog.debugged
        if core and self._wanted_elsewhere() and not self._aborted:
            self._aborted = True
            core.abort()

    def stop(self) -> None:
        """Completes the outputs, and raises whatever ended the run."""
        self._closing = True
        deadline = time.monotonic() + _CLOSING_SECONDS
        while self._thread.is_alive():
            waits_for_user = self._trust.asking or self._aborted  # the latter, in the debugger
            if waits_for_user and time.monotonic() > deadline:
                break
            self.unstick()
            self._thread.join(0.02)
        try:
            self._end_game()
        finally:
            self._outputs.close(self._last_picture)
        if self._failure:
            raise self._failure

    def _wanted_elsewhere(self) -> bool:
        return self._closing or bool(self._rebuilt or self._link.requests)

    def _give_way(self) -> None:
        if self._wanted_elsewhere():
            raise _Interrupted

    def _run(self, build: Build | None) -> None:
        try:
            self._guarded(lambda: self._begin(build, self._game))
            while not self._closing:
                self._guarded(self._turn)
            self._keep_progress()
        except BaseException as error:
            self._failure = error
        finally:
            self._link.finished = True

    def _guarded(self, action: Callable[[], None]) -> None:
        try:
            action()
        except _Interrupted:
            pass
        except Refused as error:  # a ROM that was picked in the launcher
            self._complain(str(error))
            self._link.requests.append("restart")
        except PillboxError as error:
            if self._player is None and self._last_picture is None:
                raise  # the console could not even be made: a bad option or card
            self._halt(error)

    def _turn(self) -> None:
        link, player = self._link, self._player
        if self._rebuilt:
            self._begin(self._rebuilt.pop(), self._options.game)
            link.notify("" if link.problem else "Reloaded", 1)
        elif link.requests:
            request = link.requests.popleft()
            if isinstance(request, Path):
                self._play_dropped(request)
            else:
                self._begin(None if self._game is None else try_build(self._game), self._game)
        elif player is None:
            time.sleep(FRAME_SECONDS)
        elif player.playthrough.frame == self._options.frames:
            self._closing = True
        elif player.playthrough.is_wanted:
            self._keep_progress()
            self._end_game()
            raise TakenOver
        else:
            player.tick(last_frame=player.playthrough.frame + 1 == self._options.frames)
            self._look_at(player)

    def _play_dropped(self, path: Path) -> None:
        try:
            game = load_game(path)
            self._trust.core_for(game)
        except (PillboxError, OSError) as error:
            self._complain(str(error))
            if self._aborted:
                self._link.requests.append("restart")
        else:
            self._begin(game, str(path))

    def _begin(self, build: Build | None, game: str | None) -> None:
        """`game` is how the build would be named on the command line. None is the launcher."""
        link, options = self._link, self._options
        self._keep_progress()
        self._end_game()
        self._game, self._crashed, self._aborted, link.problem = game, False, False, None
        if isinstance(build, str):
            link.problem = build
            tell(build)
            return
        link.title = printable(read_manifest(build.data)["title"]) if build else ""
        if game != options.game:
            options = replace(options, game=game, script=None)
        try:
            playthrough = Playthrough(build, options, self._trust)
        except Refused as error:
            raise PillboxError(str(error)) from None
        self._player = Player(playthrough, link, self._outputs, self._give_way)
        self._player.boot()
        if options.watch and build and not playthrough.crashed:
            self._estimator.start(build)
        self._look_at(self._player)

    def _keep_progress(self) -> None:
        player = self._player
        if player and not self._aborted and player.playthrough.frame != self._options.frames:
            try:
                player.keep_progress()
            except PillboxError as error:
                tell(f"The game could not save: {printable(str(error))}")

    def _end_game(self) -> None:
        player, self._player = self._player, None
        self._link.sound.hush()
        self._estimator.cancel()
        if player:
            playthrough = player.playthrough
            self._last_picture = playthrough.console.picture()
            try:
                with closing(playthrough):
                    self._outputs.end_game(playthrough)
            finally:
                if self._options.record and self._game == self._options.game:
                    playthrough.recording.save(self._options.record)

    def _look_at(self, player: Player) -> None:
        playthrough, link = player.playthrough, self._link
        was_crashed, self._crashed = self._crashed, playthrough.crashed
        if self._crashed and not was_crashed:
            where = leave_crash_replay(playthrough, self._game, self._options)
            tell(f"The game crashed {playthrough.moment}. {where}")
            if self._options.watch:
                link.problem = playthrough.last_error
        if not playthrough.ended:
            return
        if self._options.watch:
            player.halted = True
            link.problem = link.problem or "The game has ended."
        elif self._options.frames is not None:
            self._closing = True
        else:
            self._begin(None, None)

    def _halt(self, error: PillboxError) -> None:
        player = self._player
        if player:
            player.halted = True
        if self._aborted:
            return
        self._link.problem = message = printable(str(error))
        if player:
            playthrough = player.playthrough
            where = leave_crash_replay(playthrough, self._game, self._options)
            message = f"The console stopped {playthrough.moment}: {message}\n{where}"
        if self._options.frames is not None and not self._options.watch:
            raise PillboxError(message)
        tell(message)

    def _show_estimate(self, estimate: str, is_warning: bool) -> None:
        tell(estimate)
        self._link.notify(estimate, 8, is_warning)

    def _complain(self, message: str) -> None:
        tell(message)
        self._link.notify(message, 8, is_warning=True)
