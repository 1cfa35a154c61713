"""Whether draw() leaves the game's state alone, as it must since the console may skip it."""

import reprlib
from collections.abc import Sequence

from pillbox_base.errors import PillboxError
from pillbox_emulator.mailbox import Status
from pillbox_emulator.replay import Replay
from pillbox_tools.check import state
from pillbox_tools.check.findings import Clause, Finding, failed, passed, skipped
from pillbox_tools.check.session import Session, Subject

_LOOK_EVERY = 23  # frames; a prime, so that it keeps in step with no animation
_NAMED = 4
_ADVICE = "The console skips draw() when it is late. Move the change into update()."
_ABSENT = "<nothing>"
_DRAW_AGAIN = """\
from pillbox import _runtime
from pillbox._draw import canvas
picture = canvas.copy()
_runtime.draw_scene()
canvas.restore(picture)
"""


def judge_by_state(sessions: Sequence[Session]) -> Finding:
    """Plays each session twice on the host core, once without draw(), and compares the memory."""
    for session in sessions:
        subject, replay = session.subject, session.replay_before_trouble()
        if found := _first_difference(subject, replay, range(0, replay.length, _LOOK_EVERY)):
            before = range(max(found[0] - _LOOK_EVERY, 0), found[0] + 1)
            frame, changes = _first_difference(subject, session.replay(found[0]), before) or found
            text = "\n".join([f"On frame {frame:,}:", *changes, _ADVICE])
            return failed(Clause.DRAW, text, session.replay(frame), subject.board)
    return passed(Clause.DRAW, "Its memory and `random` are the same with and without draw().")


def judge_by_pictures(sessions: Sequence[Session]) -> Finding:
    """Needs only the chip core: calls draw() some extra times, and looks for any effect."""
    for first in sessions:
        board, undrawn = first.subject.board, first.undrawn
        with first.subject.start("chip", first.recording) as second:
            for frame, picture in enumerate(first.pictures):
                held = first.recording.buttons_at(frame)
                second.step(held, "never" if frame in undrawn else "always")
                if second.out_of_memory:
                    return skipped(Clause.DRAW, "It leaves too little heap to look.")
                if second.pictures[frame:] != [picture]:
                    text = f"After extra calls of draw(), frame {frame:,} looks different."
                    return failed(Clause.DRAW, f"{text}\n{_ADVICE}", first.replay(frame), board)
                if frame % _LOOK_EVERY == 0 and second.console.status == Status.GAME:
                    try:
                        second.console.core.evaluate(_DRAW_AGAIN)
                    except PillboxError as error:
                        if "MemoryError" in str(error):
                            return skipped(Clause.DRAW, "It leaves too little heap to look.")
                        text = f"A second draw() on frame {frame:,} failed:\n{error}"
                        return failed(Clause.DRAW, text, first.replay(frame), board)
    return passed(Clause.DRAW, "Extra calls of draw() changed none of its pictures.")


def _first_difference(
    subject: Subject, replay: Replay, looks: range
) -> tuple[int, list[str]] | None:
    with subject.start("host", replay) as drawn, subject.start("host", replay) as undrawn:
        for frame in range(replay.length):
            if not (drawn.running and undrawn.running):
                break
            drawn.step(replay.buttons_at(frame))
            undrawn.step(replay.buttons_at(frame), draw="never")
            if drawn.trouble:  # the other clauses tell of that
                break
            if undrawn.trouble or undrawn.exited != drawn.exited:
                return frame, [f"Without draw() it goes another way. {undrawn.trouble or ''}"]
            due = frame in looks or frame == replay.length - 1
            if due and drawn.running and (changes := _changes(drawn, undrawn)):
                return frame, changes
    return None


def _changes(drawn: Session, undrawn: Session) -> list[str]:
    ours, theirs = state.snapshot(drawn.console), state.snapshot(undrawn.console)
    # Drawing may import a module of the SDK's.
    names = [name for name in theirs | ours if not name.startswith(("pillbox.", "firmware"))]
    names += [name for name in theirs if name.startswith("pillbox.") and name in ours]
    changes = []
    for name in names:
        one, other = ours.get(name, _ABSENT), theirs.get(name, _ABSENT)
        if one != other and name == state.RANDOM:
            changes.append("  draw() called `random`")
        elif one != other:
            changes.append(f"  {name} is {_short(one)} with draw(), and {_short(other)} without")
    return changes[:_NAMED]


def _short(value: object) -> str:
    return value if isinstance(value, str) and value.startswith("<") else reprlib.repr(value)
