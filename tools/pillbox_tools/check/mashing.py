"""Plays given input and then random input, switching on again whenever the game exits."""

from collections.abc import Callable

from pillbox_emulator.console import CoreName
from pillbox_emulator.devices.buttons import KEY2
from pillbox_emulator.mailbox import MAX_SEED
from pillbox_emulator.replay import Replay
from pillbox_tools.check import memory
from pillbox_tools.check.masher import Masher
from pillbox_tools.check.pace import Pace
from pillbox_tools.check.saving import try_saving
from pillbox_tools.check.trial import GameOnBoard, Trial

_MOST_TRIALS = 8


def mash(
    game: GameOnBoard,
    core: CoreName,
    start: Replay,
    frames: int,
    *,
    weigh: bool = True,
    confirm_leaks: bool = True,
    then_quit: bool = False,
    cancelled: Callable[[], bool] = lambda: False,
) -> list[Trial]:
    """`start` gives the seed, the saves and the first frames' buttons. Trouble ends it early.

    Late frames drop their draws, as on a board. A slow game is slow to emulate, so the run
    ends a second after its speed has failed for certain. With `confirm_leaks`, a game whose memory
    seems to be growing is played for twice as long. With `then_quit`, the last trial gets its
    `saving`.
    """
    assert start.seed is not None
    seed, masher, pace = start.seed, Masher(start.seed), Pace(frames)
    trials: list[Trial] = []
    left = frames

    def play(trial: Trial, until: int) -> None:
        while trial.running and trial.frames < until and not cancelled():
            if pace.is_settled:
                trial.cut_short = "it is too slow"
                return
            trial.step(_buttons(trial, start, masher), "auto")
            if trial.running and trial.costs:
                pace.add(trial.costs[-1])

    while True:
        with game.start(core, start, weigh) as trial:
            trials.append(trial)
            play(trial, left)
            if confirm_leaks and not trial.cut_short and memory.is_growing(trial):
                pace.planned += left
                play(trial, 2 * left)
            left -= trial.frames
            if trial.exited and left > 0 and len(trials) == _MOST_TRIALS:
                trial.cut_short = f"the game had exited {_MOST_TRIALS} times"
            if not trial.exited or left <= 0 or trial.cut_short:
                if then_quit and not trial.trouble and not cancelled():
                    trial.saving = try_saving(trial, frames)
                return trials
            seed = (seed + 1) % MAX_SEED
            start = Replay(seed, trial.saves())
        # Key 2 often leaves a title screen, and the game behind it would never be played.
        if len(trials) >= 2 and trial.recording.buttons_at(trial.frames - 1) & KEY2:
            masher.allowed &= ~KEY2


def _buttons(trial: Trial, start: Replay, masher: Masher) -> int:
    if trial.frames < start.length:
        return start.buttons_at(trial.frames)
    return trial.random_buttons(masher)
