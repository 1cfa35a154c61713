"""Whether a game fits the heap, and whether it leaks."""

from collections.abc import Sequence
from itertools import pairwise

from pillbox_tools.check.findings import Clause, Finding, failed, passed, skipped
from pillbox_tools.check.session import Session
from pillbox_tools.profiling import profile_game
from pillbox_tools.rom.convert.source import HEAP_BYTES

_SHORTEST_TO_JUDGE = 1200  # frames
_NOISE = 128  # bytes
_NAMED = 3


def judge_heap(sessions: Sequence[Session]) -> Finding:
    """A roomy board would run more than a game is promised, so running is not enough."""
    for session in sorted(sessions, key=lambda session: not session.used):  # the weighed tell more
        if session.out_of_memory:
            text = f"{session.trouble}\n{_advice(session)}"
            return failed(Clause.HEAP, text, session.replay(), session.subject.board)
    for session in sessions:
        if finding := _over_the_limit(session):
            return finding
    most = most_used(sessions)
    if most is None:
        return skipped(Clause.HEAP)
    text = f"It took at most {most:,} bytes, with the SDK modules that it imports."
    return passed(Clause.HEAP, f"{text} It can count on {HEAP_BYTES:,}.")


def most_used(sessions: Sequence[Session]) -> int | None:
    return max((used for session in sessions for used in session.used.values()), default=None)


def is_growing(session: Session) -> bool:
    """Whether the memory in use rose in each of the run's last two doublings."""
    rises = _rises(session)[1:]
    return bool(rises) and min(rises) >= _NOISE


def leak(session: Session) -> str | None:
    """A leak takes more in each doubling of the time, where a level or a cache soon levels off."""
    rises = _rises(session)
    if not rises or min(rises) < _NOISE or rises[-1] < max(rises[:-1]) * 1.25:
        return None
    lost, frames = sum(rises), session.frames * 7 // 8
    return (
        f"It leaks: the memory in use rose throughout, by {lost:,} bytes in {frames:,} frames.\n"
        "Look for a list or dict that only grows, and for scene.push() without scene.pop()."
    )


def _over_the_limit(session: Session) -> Finding | None:
    """The SDK's modules do not count. Only a profile can tell them apart, and that is slow."""
    rom, board = session.subject
    sdk_bytes = 0
    for frame, used in session.used.items():
        if used - sdk_bytes <= HEAP_BYTES:
            continue
        heap = profile_game(rom, replay=session.replay(frame), board=board).heap
        sdk_bytes = heap.sdk_bytes
        if heap.game_bytes > HEAP_BYTES:
            largest = [f"{h.name} ({h.size:,})" for h in heap.holdings if h.kind != "sdk"][:_NAMED]
            text = (
                f"On frame {frame:,} it holds {heap.game_bytes:,} bytes, and a game has "
                f"{HEAP_BYTES:,}.\nThe largest parts are {', '.join(largest)}."
            )
            return failed(Clause.HEAP, text, session.replay(frame), board)
    return None


def _rises(session: Session) -> list[int]:
    """From an eighth of the run to a quarter, a half and the end.

    Each point is the least that was in use shortly before it, so that busy moments do not count.
    """
    if session.frames < _SHORTEST_TO_JUDGE:
        return []
    points = []
    for end in (session.frames // part for part in (8, 4, 2, 1)):
        near = [used for frame, used in session.used.items() if end * 0.7 <= frame <= end]
        if not near:
            return []
        points.append(min(near))
    return [after - before for before, after in pairwise(points)]


def _advice(session: Session) -> str:
    used = list(session.used.values())
    if not used:
        return f"A game has {HEAP_BYTES:,} bytes. Its profile shows what takes them."
    return (
        f"The bytes in use went from {used[0]:,} at the start to {used[-1]:,} shortly before, "
        f"of {HEAP_BYTES:,}.\nIf they rise steadily, something leaks."
    )
