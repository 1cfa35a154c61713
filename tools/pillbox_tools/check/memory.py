"""Whether a game fits the heap, and whether it leaks."""

from collections.abc import Sequence
from itertools import pairwise

from pillbox_tools.check.findings import Clause, Finding, failed, passed, skipped
from pillbox_tools.check.trial import Trial
from pillbox_tools.profiling import profile_game
from pillbox_tools.rom.convert.source import HEAP_BYTES

_SHORTEST_TO_JUDGE = 1200  # frames
_NOISE = 128  # bytes
_NAMED = 3


def judge_heap(trials: Sequence[Trial]) -> Finding:
    """A roomy board would run more than a game is promised, so running is not enough."""
    for trial in sorted(trials, key=lambda trial: not trial.used):  # the weighed tell more
        if trial.out_of_memory:
            text = f"{trial.trouble}\n{_advice(trial)}"
            return failed(Clause.HEAP, text, trial.replay(), trial.game.board)
    for trial in trials:
        if finding := _over_the_limit(trial):
            return finding
    most = most_used(trials)
    if most is None:
        return skipped(Clause.HEAP)
    text = f"It took at most {most:,} bytes, with the SDK modules that it imports."
    return passed(Clause.HEAP, f"{text} It can count on {HEAP_BYTES:,}.")


def most_used(trials: Sequence[Trial]) -> int | None:
    return max((used for trial in trials for used in trial.used.values()), default=None)


def is_growing(trial: Trial) -> bool:
    """Whether the memory in use rose in each of the run's last two doublings."""
    rises = _rises(trial)[1:]
    return bool(rises) and min(rises) >= _NOISE


def leak(trial: Trial) -> str | None:
    """A leak takes more in each doubling of the time, where a level or a cache soon levels off."""
    rises = _rises(trial)
    if not rises or min(rises) < _NOISE or rises[-1] < max(rises[:-1]) * 1.25:
        return None
    lost, frames = sum(rises), trial.frames * 7 // 8
    return (
        f"It leaks: the memory in use rose throughout, by {lost:,} bytes in {frames:,} frames.\n"
        "Look for a list or dict that only grows, and for scene.push() without scene.pop()."
    )


def _over_the_limit(trial: Trial) -> Finding | None:
    """The SDK's modules do not count. Only a profile can tell them apart, and that is slow."""
    rom, board = trial.game
    sdk_bytes = 0
    for frame, used in trial.used.items():
        if used - sdk_bytes <= HEAP_BYTES:
            continue
        heap = profile_game(rom, replay=trial.replay(frame), board=board).heap
        sdk_bytes = heap.sdk_bytes
        if heap.game_bytes > HEAP_BYTES:
            largest = [f"{h.name} ({h.size:,})" for h in heap.holdings if h.kind != "sdk"][:_NAMED]
            text = (
                f"On frame {frame:,} it holds {heap.game_bytes:,} bytes, and a game has "
                f"{HEAP_BYTES:,}.\nThe largest parts are {', '.join(largest)}."
            )
            return failed(Clause.HEAP, text, trial.replay(frame), board)
    return None


def _rises(trial: Trial) -> list[int]:
    """From an eighth of the run to a quarter, a half and the end.

    Each point is the least that was in use shortly before it, so that busy moments do not count.
    """
    if trial.frames < _SHORTEST_TO_JUDGE:
        return []
    points = []
    for end in (trial.frames // part for part in (8, 4, 2, 1)):
        near = [used for frame, used in trial.used.items() if end * 0.7 <= frame <= end]
        if not near:
            return []
        points.append(min(near))
    return [after - before for before, after in pairwise(points)]


def _advice(trial: Trial) -> str:
    used = list(trial.used.values())
    if not used:
        return f"A game has {HEAP_BYTES:,} bytes. Its profile shows what takes them."
    return (
        f"The bytes in use went from {used[0]:,} at the start to {used[-1]:,} shortly before, "
        f"of {HEAP_BYTES:,}.\nIf they rise steadily, something leaks."
    )
