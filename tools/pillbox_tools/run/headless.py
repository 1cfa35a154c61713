"""A run with no window, as fast as it will go."""

from collections.abc import Callable
from contextlib import ExitStack

from pillbox_base.errors import ConsoleHalted, ConsoleHung, DeviceFault, PillboxError
from pillbox_base.rom import Rom
from pillbox_tools.claims import TakenOver
from pillbox_tools.run.options import Options
from pillbox_tools.run.outputs import Outputs, leave_crash_replay
from pillbox_tools.run.playthrough import Playthrough
from pillbox_tools.run.trust import Trust


def run_headless(
    game: Rom | None, options: Options, trust: Trust, must_end: Callable[[], bool]
) -> None:
    outputs, playthrough = Outputs(options), None
    with ExitStack() as ending:  # each step is taken even if the one before it fails
        ending.callback(lambda: outputs.close(playthrough and playthrough.console.picture()))
        playthrough = Playthrough(game, options, trust)
        if options.record:
            ending.callback(playthrough.recording.save, options.record)
        ending.callback(playthrough.close)
        ending.callback(outputs.end_game, playthrough)
        problem = _play(playthrough, options, outputs, must_end)
    if problem:
        raise PillboxError(f"{problem}\n{leave_crash_replay(playthrough, options.game, options)}")


def _play(
    playthrough: Playthrough, options: Options, outputs: Outputs, must_end: Callable[[], bool]
) -> str | None:
    """Gives what went wrong, if anything did."""
    frames = options.frames
    if frames is None and options.script:
        frames = options.script.frames
    try:
        playthrough.boot()
        while not (playthrough.frame == frames or playthrough.ended or playthrough.crashed):
            outputs.add(playthrough, playthrough.step())
            if must_end():
                playthrough.keep_progress()
                break
            if playthrough.is_wanted:
                playthrough.keep_progress()
                raise TakenOver
    except (ConsoleHung, ConsoleHalted, DeviceFault) as error:
        return f"The console stopped {playthrough.moment}: {error}"
    if playthrough.crashed:
        error_line = playthrough.last_error.rpartition("\n")[2]
        return f"The game crashed {playthrough.moment}: {error_line}"
    return None
