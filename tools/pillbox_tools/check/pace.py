"""Whether a game's speed is what a player expects: updates that keep time, and few lost draws."""

import math
from collections import deque
from collections.abc import Sequence
from statistics import fmean

from pillbox_emulator.devices.clock import MILLISECOND, SECOND
from pillbox_tools.check.findings import Clause, Finding, failed, passed, skipped
from pillbox_tools.check.trial import Trial
from pillbox_tools.profiling.results import FrameCost, heaviest_second

_DROPPED_SHARE = 0.05
_FEW_DROPPED = 3
_MOST_LOST_IN_A_SECOND = 100 * MILLISECOND
_LONGEST_COUNTED = 50 * MILLISECOND  # of one pause, as when a level starts: that is not slowness
_LOST_SHARE = 0.02  # of the whole run, in which pauses count in full
_MOST_LOST_IN_A_SHORT_RUN = SECOND // 2
_CARD_SHARE = 0.1  # a save is always late, but not every frame may save
_FEW_WAITS = 30
_CLOCKS_STEP = MILLISECOND
_WAITS_FOR_THE_CARD = f"""\
over {_CARD_SHARE:.0%} of its frames wait for the card.
Load assets and saves as a scene starts, and save as it ends."""


class Pace:
    """Follows a run of `planned` frames. `fault` is set once the rest cannot make up for it."""

    def __init__(self, planned: int) -> None:
        self.planned = planned
        self.fault: str | None = None
        self.is_settled = False  # a second later, by when it is known how much must be cut
        self._since_fault = 0
        self._dropped = self._waits = 0
        self._lost = 0.0
        self._lost_lately: deque[float] = deque()

    def add(self, cost: FrameCost) -> None:
        if cost.dropped_draw and not cost.used_card:
            self._dropped += 1
        if cost.used_card and cost.ns > cost.budget_ns:
            self._waits += 1
        # A frame that catches up is short, and so wins time back.
        lost = 0 if cost.used_card else cost.elapsed_ns - cost.budget_ns
        self._lost = max(self._lost + lost, 0)
        self._lost_lately.append(min(lost, _LONGEST_COUNTED))
        while len(self._lost_lately) > cost.fps:
            self._lost_lately.popleft()
        self.fault = self.fault or self._fault(cost)
        if self.fault:
            self._since_fault += 1
            self.is_settled = self._since_fault >= cost.fps

    def _fault(self, cost: FrameCost) -> str | None:
        most_lost = max(_MOST_LOST_IN_A_SHORT_RUN, self.planned * cost.budget_ns * _LOST_SHARE)
        if sum(self._lost_lately) > _MOST_LOST_IN_A_SECOND:
            return "it slows down: its updates fall behind, even with draws dropped."
        if self._lost > most_lost:
            return "it does not keep time: its pauses add up."
        if self._waits > max(_FEW_WAITS, self.planned * _CARD_SHARE):
            return _WAITS_FOR_THE_CARD
        if self._dropped > max(_FEW_DROPPED, self.planned * _DROPPED_SHARE):
            return f"it drops over {_DROPPED_SHARE:.0%} of its draws."
        return None


def judge_pace(runs: Sequence[Sequence[Trial]]) -> Finding:
    """`runs` has the trials of each board."""
    lines = []
    for trials in runs:
        board = trials[0].game.board
        costs = [cost for trial in trials for cost in trial.costs]
        if not costs:
            continue
        lines.append(f"{board}: {describe(costs)}")
        pace = Pace(len(costs))
        for trial in trials:
            for cost in trial.costs:
                pace.add(cost)
                if pace.fault:
                    return _failure(pace.fault, trial, cost.number)
    if not lines:
        return skipped(Clause.PACE)
    return passed(Clause.PACE, "\n".join(lines))


def _failure(fault: str, trial: Trial, frame: int) -> Finding:
    board = trial.game.board
    if fault != _WAITS_FOR_THE_CARD:
        cut, last_frame = what_to_cut(trial.costs)
        fault, frame = f"{fault}\n{cut}", max(frame, last_frame)
    return failed(Clause.PACE, f"{board}: {fault}", trial.replay(frame), board)


def what_to_cut(costs: Sequence[FrameCost]) -> tuple[str, int]:
    """In words, and the last frame that they tell of."""
    frames = heaviest_second(_as_if_drawn([*map(_with_its_sleep, costs)]))
    which = f"frames {frames[0].number:,} to {frames[-1].number:,} need"
    if fmean(frame.budget_percent for frame in frames) <= 100:  # so the work comes in bursts
        frames = [max(frames, key=lambda frame: frame.ns)]
        which = f"frame {frames[0].number:,} needs"
    share = fmean(frame.budget_percent for frame in frames)
    if share <= 100:
        return "Its work fits, so look for a `time.sleep`.", 0
    cut = math.ceil(100 * (share - 100) / share)
    return f"Cut {cut}% of the work: {which} {share:.0f}% of the budget.", frames[-1].number


def describe(costs: Sequence[FrameCost]) -> str:
    """The worst frame is nearly always a collection or a save, and says little of the game."""
    costs = [cost for cost in costs if not cost.used_card] or costs
    shares = sorted(cost.budget_percent for cost in _as_if_drawn(costs))
    mean = round(fmean(shares))
    busy = round(shares[int(len(shares) * (1 - _DROPPED_SHARE))])
    # In an even game, those few long frames lift the mean above all the others.
    peaks = f", {busy}% in busy ones" if busy > mean else ""
    dropped = fmean(cost.dropped_draw for cost in costs)
    return f"{mean}% of a frame on average{peaks}; {dropped:.1%} of draws dropped."


def _with_its_sleep(cost: FrameCost) -> FrameCost:
    """A frame that overran did not wait for the next, so all of its time was the game's."""
    overran = cost.elapsed_ns > cost.budget_ns + _CLOCKS_STEP
    return cost._replace(ns=cost.elapsed_ns) if overran else cost


def _as_if_drawn(costs: Sequence[FrameCost]) -> list[FrameCost]:
    """A frame that dropped its draw would have taken as long as the next that did not."""
    drawn = [cost.ns for cost in costs if not (cost.dropped_draw or cost.used_card)]
    result, index = [], 0
    for cost in costs:
        if cost.dropped_draw and drawn:
            cost = cost._replace(ns=max(cost.ns, drawn[min(index, len(drawn) - 1)]))
        elif not cost.used_card:
            index += 1
        result.append(cost)
    return result
