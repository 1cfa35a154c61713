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
    then_quit: bool = False,
    cancelled: Callable[[], bool] = lambda: False,
) -> list[Session]:
    """`start` gives the seed, the saves and the first frames' buttons. Trouble ends it early.

    Late frames drop their draws, as on a board. A slow game is slow to emulate, so the run
    ends a second after its speed has failed for certain. With `confirm_leaks`, a game whose memory
    seems to be growing is played for twice as long. With `then_quit`, the last session gets its
    `saving`.
    """
    assert start.seed is not None
    seed, masher, pace = start.seed, Masher(start.seed), Pace(frames)
    sessions: list[Session] = []
    left = frames

    def play(session: Session, until: int) -> None:
        while session.running and session.frames < until and not cancelled():
            if pace.is_settled:
                session.cut_short = "it is too slow"
                return
            session.step(_buttons(session, start, masher), "auto")
            if session.running and session.costs:
                pace.add(session.costs[-1])

    while True:
        with subject.start(core, start, weigh) as session:
            sessions.append(session)
            play(session, left)
            if confirm_leaks and not session.cut_short and memory.is_growing(session):
                pace.planned += left
                play(session, 2 * left)
            left -= session.frames
            if session.exited and left > 0 and len(sessions) == _MOST_SESSIONS:
                session.cut_short = f"the game had exited {_MOST_SESSIONS} times"
            if not session.exited or left <= 0 or session.cut_short:
                if then_quit and not session.trouble and not cancelled():
                    session.saving = try_saving(session, frames)
                return sessions
            seed = (seed + 1) % MAX_SEED
            start = Replay(seed, session.saves())
        # Key 2 often leaves a title screen, and the game behind it would never be played.
        if len(sessions) >= 2 and session.recording.buttons_at(session.frames - 1) & KEY2:
            masher.allowed &= ~KEY2


def _buttons(session: Session, start: Replay, masher: Masher) -> int:
    if session.frames < start.length:
        return start.buttons_at(session.frames)
    return session.random_buttons(masher)
