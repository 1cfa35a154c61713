"""Whether a game fits the heap, and whether it leaks."""

from collections.abc import Sequence
from itertools import pairwise

from pillbox_tools.check.findings import Clause, Finding, failed, passed, skipped
from pillbox_tools.check.session import Session

ROOM_FOR_THE_MENU = 5000
_SHORTEST_TO_JUDGE = 1200  # frames
_NOISE = 128  # bytes


def judge_heap(sessions: Sequence[Session]) -> Finding:
    last = sessions[-1]
    if last.out_of_memory:
        return failed(Clause.HEAP, f"{last.trouble}\n{_advice(last)}", last.replay())
    least = least_free(sessions)
    if least is None:
        return skipped(Clause.HEAP, "It did not run for long enough to tell.")
    text = f"At least {least:,} bytes stayed free."
    if least < ROOM_FOR_THE_MENU:
        text += f"\nMind that the system menu and saving need about {ROOM_FOR_THE_MENU:,}."
    return passed(Clause.HEAP, text)


def least_free(sessions: Sequence[Session]) -> int | None:
    return min((free for session in sessions for free in session.free.values()), default=None)


def is_growing(session: Session) -> bool:
    """Whether the memory in use rose in each of the run's last two doublings."""
    losses = _losses(session)[1:]
    return bool(losses) and min(losses) >= _NOISE


def leak(session: Session) -> str | None:
    """A leak takes more in each doubling of the time, where a level or a cache soon levels off."""
    losses = _losses(session)
    if not losses or min(losses) < _NOISE or losses[-1] < max(losses[:-1]) * 1.25:
        return None
    lost, frames = sum(losses), session.frames * 7 // 8
    return (
        f"It leaks: the memory in use rose throughout, by {lost:,} bytes in {frames:,} frames.\n"
        "Look for a list or dict that only grows, and for scene.push() without scene.pop()."
    )


def _losses(session: Session) -> list[int]:
    """From an eighth of the run to a quarter, a half and the end.

    Each point is the most that was free shortly before it, so that busy moments do not count.
    """
    if session.frames < _SHORTEST_TO_JUDGE:
        return []
    points = []
    for end in (session.frames // part for part in (8, 4, 2, 1)):
        near = [free for frame, free in session.free.items() if end * 0.7 <= frame <= end]
        if not near:
            return []
        points.append(max(near))
    return [before - after for before, after in pairwise(points)]


def _advice(session: Session) -> str:
    free = list(session.free.values())
    if not free:
        return "Load big assets and code only for the scenes that need them: see `pillbox.lazy`."
    return (
        f"Free bytes went from {free[0]:,} at the start to {free[-1]:,} shortly before.\n"
        "If they fall steadily, something leaks. If not, a piece is too large for the heap's gaps."
    )
