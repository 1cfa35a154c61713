"""Whether a game holds 60 frames a second on the chip."""

from collections.abc import Sequence

from pillbox_tools.check.findings import Clause, Finding, failed, passed, skipped
from pillbox_tools.check.session import Session
from pillbox_tools.profiling.results import FRAME_NS, FrameCost

_SECOND = 60
_MOST_LOST_IN_A_SECOND = 6  # frames: a hitch as a level starts goes unseen below this
_FEW = 3
_LATE_SHARE = 1 / 200
_CARD_SHARE = 1 / 10  # a save is always late, but not every frame may save


class Hopelessness:
    """Ends the run of a game that has failed already, since a slow game is slow to emulate."""

    def __init__(self, frames: int) -> None:
        self.reached = False
        self._lost = 0.0
        self._late_card_frames = 0
        self._frames = frames

    def add(self, cost: FrameCost) -> None:
        self._lost += _lost(cost)
        self._late_card_frames += cost.used_card and cost.ns > FRAME_NS
        self.reached = self._lost > max(
            2 * _SECOND, self._frames * _MOST_LOST_IN_A_SECOND / _SECOND
        ) or self._late_card_frames > max(_SECOND, self._frames * _CARD_SHARE)


def judge_pace(sessions: Sequence[Session]) -> Finding:
    for session in sessions:
        if fault := _fault(session.costs):
            last_frame, text = fault
            return failed(Clause.PACE, text, session.replay(last_frame))
    costs = [cost for session in sessions for cost in session.costs if not cost.used_card]
    if not costs:
        return skipped(Clause.PACE, "It did not run for long enough to tell.")
    text = _figures(costs)
    if late := sum(cost.ns > FRAME_NS for cost in costs):
        text += f"\nLate frames: {late} of {len(costs):,}, too few to be seen."
    return passed(Clause.PACE, text)


def _fault(costs: Sequence[FrameCost]) -> tuple[int, str] | None:
    """The last frame that it takes to show the fault, and the fault."""
    quiet = [cost for cost in costs if not cost.used_card]
    lost = [_lost(cost) for cost in costs]
    for frame in range(len(costs)):
        if (
            lost[frame]
            and sum(lost[max(frame + 1 - _SECOND, 0) : frame + 1]) > _MOST_LOST_IN_A_SECOND
        ):
            return frame, (
                f"In the second up to frame {frame:,} it fell over {_MOST_LOST_IN_A_SECOND} "
                f"frames behind.\n{_figures(quiet)}"
            )
    late = [cost for cost in quiet if cost.ns > FRAME_NS]
    if len(late) > max(_FEW, len(costs) * _LATE_SHARE):
        text = f"{len(late):,} of {len(costs):,} frames were late, first frame {late[0].number:,}."
        return late[-1].number, f"{text}\n{_figures(quiet)}"
    waiting = [cost for cost in costs if cost.used_card and cost.ns > FRAME_NS]
    if len(waiting) > max(_SECOND // 2, len(costs) * _CARD_SHARE):
        return waiting[-1].number, (
            f"{len(waiting):,} of {len(costs):,} frames waited for the card.\n"
            "Load assets and saves as a scene starts, and save as it ends."
        )
    return None


def _lost(cost: FrameCost) -> float:
    """By how many frames it overran."""
    return 0 if cost.used_card else max(cost.ns / FRAME_NS - 1, 0)


def _figures(costs: Sequence[FrameCost]) -> str:
    worst = max(costs, key=lambda cost: cost.ns)
    mean = sum(cost.budget_percent for cost in costs) / len(costs)
    return (
        f"A frame takes {mean:.0f}% of its time on average, and at worst "
        f"{worst.budget_percent:.0f}% (frame {worst.number:,})."
    )
