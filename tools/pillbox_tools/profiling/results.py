"""A profile, and the sums that can be drawn from it."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass, field
from itertools import accumulate
from statistics import fmean, median_low
from typing import Literal, NamedTuple, TypeVar

from pillbox_emulator.cores.chip.probe import Place
from pillbox_emulator.devices.clock import SECOND
from pillbox_tools.game_code import GameCode

Stack = tuple[Place, ...]  # outermost first
COLLECTING = Place("MicroPython", "(garbage collection)", 0)  # a stack by itself
FROM_TEXT = "<string>"  # the file of what `exec` makes

_NOT_THE_GAMES = ("firmware/", "pillbox/", "stdlib/", FROM_TEXT)
_SCENE_CALLERS = {("pillbox/_runtime.py", "update_scene"), ("pillbox/_runtime.py", "draw_scene")}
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
    fps: int
    elapsed_ns: int  # with the wait for the next frame
    dropped_draw: bool

    @property
    def budget_ns(self) -> float:
        return SECOND / self.fps

    @property
    def budget_percent(self) -> float:
        return 100 * self.ns / self.budget_ns


class Holding(NamedTuple):
    name: str
    kind: Literal["module", "asset", "sdk", "other"]
    size: int


class HeapUse(NamedTuple):
    """What is alive at one moment, of all that was made since the game began to load."""

    frame: int | None = None  # None while starting
    holdings: tuple[Holding, ...] = ()  # the largest first

    @property
    def sdk_bytes(self) -> int:
        return sum(holding.size for holding in self.holdings if holding.kind == "sdk")

    @property
    def game_bytes(self) -> int:
        """What counts towards a game's limit."""
        return sum(holding.size for holding in self.holdings) - self.sdk_bytes


@dataclass
class Profile:
    board: str
    seed: int
    heap_free_at_start: int
    fps: int
    frames: list[FrameCost] = field(default_factory=list)
    code: GameCode = field(default_factory=lambda: GameCode(None))
    # The rest is empty if only totals were asked for.
    heap: HeapUse = field(default_factory=HeapUse)  # at its fullest
    collections: dict[int, Cost] = field(default_factory=dict)  # by frame
    # Summed over all frames, and over the worst alone.
    stacks: dict[Stack, Cost] = field(default_factory=lambda: defaultdict(Cost))
    worst_stacks: dict[Stack, Cost] = field(default_factory=dict)
    causes: Counter[tuple[Place, str]] = field(default_factory=Counter)  # ns, as causes.py has them

    @property
    def worst(self) -> FrameCost:
        return max(self.frames, key=lambda frame: frame.ns)

    @property
    def worst_without_card(self) -> FrameCost | None:
        """A frame that saves or loads is late on any console, and the loop carries on after it."""
        quiet = (frame for frame in self.frames if not frame.used_card)
        return max(quiet, key=lambda frame: frame.ns, default=None)

    @property
    def worst_without_collecting(self) -> FrameCost | None:
        """Nor using the card: the most that the game's own code takes."""
        plain = (f for f in self.frames if not f.used_card and f.number not in self.collections)
        return max(plain, key=lambda frame: frame.ns, default=None)

    @property
    def mean_instructions(self) -> float:
        return fmean(frame.instructions for frame in self.frames)

    @property
    def mean_ns(self) -> float:
        return fmean(frame.ns for frame in self.frames)

    @property
    def median_allocated_bytes(self) -> int:
        return median_low(frame.allocated_bytes for frame in self.frames)


def heaviest_second(frames: Sequence[FrameCost]) -> Sequence[FrameCost]:
    """Frames that use the card are left out, as they are late on any console."""
    frames = [frame for frame in frames if not frame.used_card] or frames
    length = min(frames[0].fps, len(frames))
    sums = [0, *accumulate(frame.ns for frame in frames)]
    end = max(range(length, len(sums)), key=lambda end: sums[end] - sums[end - length])
    return frames[end - length : end]


def by_function(stacks: dict[Stack, Cost], with_calls: bool) -> dict[tuple[str, str], Cost]:
    """By file and function: its own cost, or that and the cost of all that it calls."""
    return _grouped(stacks, lambda stack: (p[:2] for p in (stack if with_calls else stack[-1:])))


def by_game_line(stacks: dict[Stack, Cost]) -> dict[Place, Cost]:
    """A line of the game is charged with the SDK's work for it, but not with the game's own."""
    return _grouped(stacks, lambda stack: [place for place in stack if is_game(place)][-1:])


def allocated_to_call_the_game(stacks: dict[Stack, Cost]) -> float:
    """A function with many locals is given room for them by its caller."""
    callers = (cost for s, cost in stacks.items() if s and s[-1][:2] in _SCENE_CALLERS)
    return sum(cost.allocated_bytes for cost in callers)


def is_game(place: Place) -> bool:
    return place != COLLECTING and not place.file.startswith(_NOT_THE_GAMES)


def _grouped(
    stacks: dict[Stack, Cost], keys: Callable[[Stack], Iterable[_Key]]
) -> dict[_Key, Cost]:
    sums: dict[_Key, Cost] = defaultdict(Cost)
    for stack, cost in stacks.items():
        for key in dict.fromkeys(keys(stack)):  # once, even in a recursion
            sums[key].add(cost)
    return dict(sorted(sums.items(), key=lambda item: -item[1].ns))
