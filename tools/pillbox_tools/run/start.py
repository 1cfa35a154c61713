"""Chooses how a run goes, and keeps the main thread's loop."""

import os
import sys
import time
from collections.abc import Callable
from contextlib import ExitStack

from pillbox_base.errors import PillboxError
from pillbox_base.rom import Rom
from pillbox_emulator.replay import fingerprint
from pillbox_tools.ending import on_ending
from pillbox_tools.rom import load_game
from pillbox_tools.run.headless import run_headless
from pillbox_tools.run.options import Options
from pillbox_tools.run.trust import Trust
from pillbox_tools.run.watcher import Build, Watcher, try_build
from pillbox_tools.terminal import tell

_ENDED_BY_SIGNAL = 128  # and its number, as a shell has it


def start(options: Options) -> None:
    # A signal only asks. The run ends between two frames, and then completes its files.
    signals: list[int] = []
    with on_ending(signals.append):
        _run(options, lambda: bool(signals))
    if signals and options.headless:
        sys.exit(_ENDED_BY_SIGNAL + signals[0])


def _run(options: Options, must_end: Callable[[], bool]) -> None:
    trust = Trust(options.core, options.card)
    if options.watch:
        if options.game is None:
            raise PillboxError("--watch needs a game to watch, as in: pillbox run my_game --watch")
        _run_in_real_time(try_build(options.game), options, trust, must_end)
        return
    game = None if options.game is None else load_game(options.game)
    recorded = options.script and options.script.rom
    if recorded and recorded != (game and fingerprint(game)):
        tell("This replay was recorded with another game or version, so it may go differently.")
    if options.headless:
        run_headless(game, options, trust, must_end)
    else:
        _run_in_real_time(game, options, trust, must_end)


def _run_in_real_time(
    build: Build | None, options: Options, trust: Trust, must_end: Callable[[], bool]
) -> None:
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # NumPy's threads slow the start
    from pillbox_emulator.recording.sound import sample_rate
    from pillbox_emulator.window.exchange import FRAME_SECONDS, Exchange
    from pillbox_tools.run.console_thread import ConsoleThread

    exchange = Exchange(sample_rate(options.plays_jack))
    on_chip = trust.core_for(build if isinstance(build, Rom) else None) == "chip"
    with ExitStack() as cleanup:
        # The window goes first, so that closing it feels instant.
        threads = cleanup.enter_context(ExitStack())
        watcher = None
        if options.watch and options.game is not None and build is not None:
            watcher = Watcher(options.game, build)
        app = None
        if not options.headless:
            os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
            from pillbox_emulator.window.app import App

            app = App(exchange, on_chip, options.watch)
            cleanup.callback(app.close)
        console = ConsoleThread(build, options, trust, exchange)
        console.start()
        threads.callback(console.stop)
        if watcher:
            watcher.start(console.reload)
            threads.callback(watcher.stop)
        if app:
            app.connect_devices()
        while not (console.has_ended or must_end()) and (app is None or app.open):
            if app:
                app.tick(console.is_at_breakpoint)
            else:
                time.sleep(FRAME_SECONDS)
            console.unstick()
