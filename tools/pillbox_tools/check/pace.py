"""Whether a game's speed is what a player expects: updates that keep time, and few lost draws."""

from collections import deque
from collections.abc import Sequence
from statistics import fmean

from pillbox_emulator.devices.clock import MILLISECOND, SECOND
from pillbox_tools.check.findings import Clause, Finding, failed, passed, skipped
from pillbox_tools.check.session import Session
from pillbox_tools.profiling.results import FrameCost

_DROPPED_SHARE = 0.05
_FEW_DROPPED = 3
_MOST_LOST_IN_A_SECOND = 100 * MILLISECOND
_LONGEST_COUNTED = 50 * MILLISECOND  # of one pause, as when a level starts: that is not slowness
_LOST_SHARE = 0.02  # of the whole run, in which pauses count in full
_MOST_LOST_IN_A_SHORT_RUN = SECOND // 2
_CARD_SHARE = 0.1  # a save is always late, but not every frame may save
_FEW_WAITS = 30


class Pace:
    """Follows a run of `planned` frames. `fault` is set once the rest cannot make up for it."""

    def __init__(self, planned: int) -> None:
        self.planned = planned
        self.fault: str | None = None
        self._frames = self._dropped = self._waits = 0
        self._lost = 0.0
        self._lost_lately: deque[float] = deque()

    def add(self, cost: FrameCost) -> None:
        self._frames += 1
        self._dropped += cost.dropped_draw and not cost.used_card
        self._waits += cost.used_card and cost.ns > cost.budget_ns
        # A frame that catches up is short, and so wins time back.
        lost = 0 if cost.used_card else cost.elapsed_ns - cost.budget_ns
        self._lost = max(self._lost + lost, 0)
        self._lost_lately.append(min(lost, _LONGEST_COUNTED))
        while len(self._lost_lately) > cost.fps:
            self._lost_lately.popleft()
        self.fault = self.fault or self._fault(cost)

    def _fault(self, cost: FrameCost) -> str | None:
        if (lost := sum(self._lost_lately)) > _MOST_LOST_IN_A_SECOND:
            return (
                f"It slows down: in the second up to frame {cost.number:,} "
                f"its updates fell {lost / MILLISECOND:.0f} ms behind."
            )
        if self._lost > max(_MOST_LOST_IN_A_SHORT_RUN, self.planned * cost.budget_ns * _LOST_SHARE):
            return (
                f"It does not keep time: in {self._frames:,} frames "
                f"its updates fell {self._lost / SECOND:.1f} s behind."
            )
        if self._waits > max(_FEW_WAITS, self.planned * _CARD_SHARE):
            return (
                f"{self._waits:,} of {self._frames:,} frames waited for the card.\n"
                "Load assets and saves as a scene starts, and save as it ends."
            )
        if self._dropped > max(_FEW_DROPPED, self.planned * _DROPPED_SHARE):
            return (
                f"It dropped {self._dropped:,} of {self._frames:,} draws, "
                f"and {_DROPPED_SHARE:.0%} is the limit."
            )
        return None


def judge_pace(runs: Sequence[Sequence[Session]]) -> Finding:
    """`runs` has the sessions of each board."""
    lines = []
    for sessions in runs:
        board = sessions[0].subject.board
        costs = [cost for session in sessions for cost in session.costs]
        if not costs:
            continue
        lines.append(f"{board}: {describe(costs)}")
        pace = Pace(len(costs))
        for session in sessions:
            for cost in session.costs:
                pace.add(cost)
                if pace.fault:
                    text = f"{pace.fault}\n{lines[-1]}"
                    return failed(Clause.PACE, text, session.replay(cost.number), board)
    if not lines:
        return skipped(Clause.PACE, "It did not run for long enough to tell.")
    return passed(Clause.PACE, "\n".join(lines))


def describe(costs: Sequence[FrameCost]) -> str:
    """The worst frame is nearly always a collection or a save, and says little of the game."""
    shares = sorted(cost.budget_percent for cost in costs)
    mean = round(fmean(shares))
    busy = round(shares[int(len(shares) * (1 - _DROPPED_SHARE))])
    # In an even game, those few long frames lift the mean above all the others.
    peaks = f", {busy}% in busy ones" if busy > mean else ""
    dropped = fmean(cost.dropped_draw for cost in costs)
    return f"{mean}% of a frame on average{peaks}; {dropped:.1%} of draws dropped."
