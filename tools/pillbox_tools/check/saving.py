"""Whether the game saves as it is quit, and starts again from that save."""

from collections.abc import Sequence

from pillbox_emulator.console import MENU
from pillbox_emulator.devices.buttons import KEY1, UP
from pillbox_emulator.mailbox import Status
from pillbox_emulator.recording.starting_saves import Saves
from pillbox_emulator.replay import Replay
from pillbox_tools.check.findings import Clause, Finding, failed, passed, skipped
from pillbox_tools.check.masher import Masher
from pillbox_tools.check.trial import Trial

_QUIT = (0, MENU, 0, 0, UP, 0, 0, KEY1)  # Quit is the menu's last item
_LONGEST_WAIT = 600  # frames for a menu to close, or a notice to go
_FEWEST_FRAMES = 60


def try_saving(last: Trial, frames: int) -> Finding:
    """Quits the trial, whose console must still be on, and plays a sixth as long again."""
    board = last.game.board
    ending = last.continued()
    _quit(ending)
    if ending.trouble:
        return failed(Clause.SAVING, f"It was quit. {ending.trouble}", ending.replay(), board)
    if ending.printed.failed_save:
        return _could_not_save(ending)
    if not (saves := last.saves()):
        return passed(Clause.SAVING, f"{board}: it quits, and has saved nothing.")
    return _start_again(last, saves, max(frames // 6, _FEWEST_FRAMES))


def judge_saving(runs: Sequence[Sequence[Trial]]) -> Finding:
    """`runs` has the trials of each board."""
    for trial in (trial for trials in runs for trial in trials[:-1]):
        if trial.printed.failed_save:
            return _could_not_save(trial)
    findings = [finding for trials in runs if (finding := trials[-1].saving)]
    if len(findings) < len(runs):  # which is another clause's news
        return skipped(Clause.SAVING, "It stopped before it could be quit.")
    if failure := next((finding for finding in findings if finding.failed), None):
        return failure
    return passed(Clause.SAVING, "\n".join(finding.text for finding in findings))


def _could_not_save(trial: Trial) -> Finding:
    text = f"It could not save: {trial.printed.failed_save}."
    return failed(Clause.SAVING, text, trial.replay(), trial.game.board)


def _quit(trial: Trial) -> None:
    for _ in range(_LONGEST_WAIT):
        if not trial.running or trial.console.status == Status.GAME:
            break
        trial.step(trial.closing_the_menu())
    for held in (*_QUIT, *[0] * _LONGEST_WAIT):
        if trial.running:
            trial.step(held)


def _start_again(last: Trial, saves: Saves, frames: int) -> Finding:
    seed, board = last.recording.seed or 0, last.game.board
    masher = Masher(seed)
    with last.game.start("chip", Replay(seed, saves)) as trial:
        while trial.running and trial.frames < frames:
            trial.step(trial.random_buttons(masher), "auto")
    if trial.trouble:
        text = f"It was started again with its save. {trial.trouble}"
        return failed(Clause.SAVING, text, trial.replay(), board)
    text = f"{board}: it saves as it quits, and plays on from that for {trial.frames:,} frames."
    return passed(Clause.SAVING, text)
