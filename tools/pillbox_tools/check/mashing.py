"""Plays given input and then random input, switching on again whenever the game exits."""

from pillbox_emulator.console import MENU, CoreName
from pillbox_emulator.devices.buttons import KEY2
from pillbox_emulator.mailbox import MAX_SEED, Status
from pillbox_emulator.recording.starting_saves import read_saves
from pillbox_emulator.replay import Replay
from pillbox_tools.check import memory
from pillbox_tools.check.masher import Masher
from pillbox_tools.check.pace import Hopelessness
from pillbox_tools.check.session import Session, Subject

_MOST_SESSIONS = 8


def mash(
    subject: Subject, core: CoreName, start: Replay, frames: int, confirm_leaks: bool = True
) -> list[Session]:
    """`start` gives the seed, the saves and the first frames' buttons. Trouble ends it early.

    With `confirm_leaks`, a game whose memory seems to be growing is played for twice as long.
    """
    assert start.seed is not None
    seed, masher = start.seed, Masher(start.seed)
    sessions: list[Session] = []
    while True:
        with subject.start(core, start, weigh=True) as session:
            sessions.append(session)
            hopeless = Hopelessness(frames)
            _play(session, start, masher, frames, hopeless)
            if confirm_leaks and memory.is_growing(session):
                _play(session, start, masher, 2 * frames, hopeless)
            frames -= session.frames
            if not session.exited or frames <= 0 or len(sessions) == _MOST_SESSIONS:
                return sessions
            session.console.core.sync_card()
            assert session.console.card
            seed = (seed + 1) % MAX_SEED
            start = Replay(seed, read_saves(session.console.card))
        # Key 2 often leaves a title screen, and the game behind it would never be played.
        if len(sessions) >= 2 and session.recording.buttons_at(session.frames - 1) & KEY2:
            masher.allowed &= ~KEY2


def _play(
    session: Session, start: Replay, masher: Masher, frames: int, hopeless: Hopelessness
) -> None:
    while session.running and session.frames < frames and not hopeless.reached:
        if session.frames < start.length:
            session.step(start.buttons_at(session.frames))
        elif session.console.status == Status.SYSTEM:
            session.step(MENU * (session.frames % 2))
        else:
            session.step(masher.buttons(len(set(session.pictures[-2:])) > 1))
        if session.running and session.costs:
            hopeless.add(session.costs[-1])
