"""Plays given input and then random input, switching on again whenever the game exits."""

from collections.abc import Callable

from pillbox_emulator.console import MENU, CoreName
from pillbox_emulator.devices.buttons import KEY2
from pillbox_emulator.mailbox import MAX_SEED, Status
from pillbox_emulator.recording.starting_saves import read_saves
from pillbox_emulator.replay import Replay
from pillbox_tools.check import memory
from pillbox_tools.check.masher import Masher
from pillbox_tools.check.pace import Pace
from pillbox_tools.check.session import Session, Subject

_MOST_SESSIONS = 8


def mash(
    subject: Subject,
    core: CoreName,
    start: Replay,
    frames: int,
    *,
    weigh: bool = True,
    confirm_leaks: bool = True,
    cancelled: Callable[[], bool] = lambda: False,
) -> list[Session]:
    """`start` gives the seed, the saves and the first frames' buttons. Trouble ends it early.

    Late frames drop their draws, as on a board. A slow game is slow to emulate, so the run
    ends once its speed has failed for certain. With `confirm_leaks`, a game whose memory seems to
    be growing is played for twice as long.
    """
    assert start.seed is not None
    seed, masher, pace = start.seed, Masher(start.seed), Pace(frames)
    sessions: list[Session] = []

    def play(session: Session, until: int) -> None:
        while session.running and session.frames < until and not cancelled():
            if pace.fault:
                session.cut_short = "it is too slow"
                return
            session.step(_buttons(session, start, masher), "auto")
            if session.running and session.costs:
                pace.add(session.costs[-1])

    while True:
        with subject.start(core, start, weigh) as session:
            sessions.append(session)
            play(session, frames)
            if confirm_leaks and not session.cut_short and memory.is_growing(session):
                pace.planned += frames
                play(session, 2 * frames)
            frames -= session.frames
            if not session.exited or frames <= 0:
                return sessions
            if len(sessions) == _MOST_SESSIONS:
                session.cut_short = f"the game had exited {_MOST_SESSIONS} times"
                return sessions
            session.console.core.sync_card()
            assert session.console.card
            seed = (seed + 1) % MAX_SEED
            start = Replay(seed, read_saves(session.console.card))
        # Key 2 often leaves a title screen, and the game behind it would never be played.
        if len(sessions) >= 2 and session.recording.buttons_at(session.frames - 1) & KEY2:
            masher.allowed &= ~KEY2


def _buttons(session: Session, start: Replay, masher: Masher) -> int:
    if session.frames < start.length:
        return start.buttons_at(session.frames)
    if session.console.status == Status.SYSTEM:
        return MENU * (session.frames % 2)
    return masher.buttons(len(set(session.pictures[-2:])) > 1)
