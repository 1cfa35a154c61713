"""A run with no window, as fast as it will go."""

from collections.abc import Callable
from contextlib import closing

from pillbox_base.errors import ConsoleHalted, ConsoleHung, DeviceFault, PillboxError
from pillbox_base.rom import Rom
from pillbox_tools.claims import TakenOver
from pillbox_tools.run.crashes import leave_crash_replay
from pillbox_tools.run.options import Options
from pillbox_tools.run.outputs import Outputs
from pillbox_tools.run.playthrough import Playthrough
from pillbox_tools.run.trust import Trust


def run_headless(
    game: Rom | None, options: Options, trust: Trust, must_end: Callable[[], bool]
) -> None:
    with (
        closing(Outputs(options)) as outputs,
        closing(Playthrough(game, options, trust)) as playthrough,
    ):
        try:
            problem = _play(playthrough, outputs, must_end)
        finally:
            outputs.add_ending(playthrough)
    if problem:
        raise PillboxError(f"{problem}\n{leave_crash_replay(playthrough)}")


def _play(playthrough: Playthrough, outputs: Outputs, must_end: Callable[[], bool]) -> str | None:
    """Gives what went wrong, if anything did."""
    options = playthrough.options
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
        return f"The game crashed {playthrough.moment}: {playthrough.error_line}"
    return None
