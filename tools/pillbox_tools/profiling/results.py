"""A profile, and the sums that can be drawn from it."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass, field
from statistics import fmean, median_low
from typing import NamedTuple, TypeVar

from pillbox_emulator.cores.chip.probe import Place
from pillbox_emulator.devices.clock import SECOND

FRAME_NS = SECOND / 60

Stack = tuple[Place, ...]  # outermost first
_Key = TypeVar("_Key", bound=Hashable)


@dataclass
class Cost:
    instructions: float = 0
    ns: float = 0  # of the processor and the buses
    allocated_bytes: float = 0

    def add(self, other: "Cost") -> None:
        self.instructions += other.instructions
        self.ns += other.ns
        self.allocated_bytes += other.allocated_bytes


class FrameCost(NamedTuple):
    number: int
    instructions: int
    ns: int
    allocated_bytes: int
    used_card: bool

    @property
    def budget_percent(self) -> float:
        return 100 * self.ns / FRAME_NS


@dataclass
class Profile:
    board: str
    seed: int
    heap_free_at_start: int
    frames: list[FrameCost] = field(default_factory=list)
    # Summed over all frames, and over the worst alone. Empty if only totals were asked for.
    stacks: dict[Stack, Cost] = field(default_factory=lambda: defaultdict(Cost))
    worst_stacks: dict[Stack, Cost] = field(default_factory=dict)

    @property
    def worst(self) -> FrameCost:
        return max(self.frames, key=lambda frame: frame.ns)

    @property
    def worst_without_card(self) -> FrameCost | None:
        """A frame that saves or loads is late on any console, and the loop carries on after it."""
        quiet = (frame for frame in self.frames if not frame.used_card)
        return max(quiet, key=lambda frame: frame.ns, default=None)

    @property
    def mean_instructions(self) -> float:
        return fmean(frame.instructions for frame in self.frames)

    @property
    def mean_ns(self) -> float:
        return fmean(frame.ns for frame in self.frames)

    @property
    def median_allocated_bytes(self) -> int:
        return median_low(frame.allocated_bytes for frame in self.frames)


def by_function(stacks: dict[Stack, Cost], with_calls: bool) -> dict[tuple[str, str], Cost]:
    """By file and function: its own cost, or that and the cost of all that it calls."""
    return _grouped(stacks, lambda stack: (p[:2] for p in (stack if with_calls else stack[-1:])))


def by_game_line(stacks: dict[Stack, Cost]) -> dict[Place, Cost]:
    """A line of the game is charged with the SDK's work for it, but not with the game's own."""
    return _grouped(stacks, lambda stack: [place for place in stack if is_game(place)][-1:])


def allocated_outside_the_game(stacks: dict[Stack, Cost]) -> float:
    """The firmware's loop allocates nothing of its own, but makes room for what it calls."""
    return sum(cost.allocated_bytes for s, cost in stacks.items() if not any(map(is_game, s)))


def is_game(place: Place) -> bool:
    return not place.in_firmware and not place.file.startswith(("pillbox/", "pillbox."))


def _grouped(
    stacks: dict[Stack, Cost], keys: Callable[[Stack], Iterable[_Key]]
) -> dict[_Key, Cost]:
    sums: dict[_Key, Cost] = defaultdict(Cost)
    for stack, cost in stacks.items():
        for key in dict.fromkeys(keys(stack)):  # once, even in a recursion
            sums[key].add(cost)
    return dict(sorted(sums.items(), key=lambda item: -item[1].ns))
