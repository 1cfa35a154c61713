"""Shares out a frame's cost among the Python stacks that were running."""

import random
from collections import Counter, defaultdict, deque
from itertools import pairwise

from pillbox_emulator.cores.chip import ChipCore
from pillbox_emulator.cores.chip.c_calls import CCalls
from pillbox_emulator.cores.chip.chip import HEAP_BLOCK
from pillbox_emulator.cores.chip.cortex import WFI
from pillbox_emulator.cores.chip.probe import Place, Probe
from pillbox_tools.game_code import GameCode
from pillbox_tools.profiling.causes import explain, explain_collection
from pillbox_tools.profiling.dataclass_methods import DataclassMethods
from pillbox_tools.profiling.ledger import Ledger
from pillbox_tools.profiling.results import COLLECTING, MIXING, Cost, Stack

# A look at the stack is what takes the PC's time, so these bound the looks in a busy frame.
_SHORTEST_MEAN_GAP = 2000  # instructions between samples
_SAMPLES_A_FRAME = 60
_SMALL_TRACED = 32  # allocations of one block, which are mostly floats
_SHARE_TRACED_AFTERWARDS = 1 / 16

_COLLECTOR = ("gc_collect", "gc_helper_", "gc_mark_", "gc_sweep_")  # MicroPython's C functions


class Sampler:
    """Make it before the console boots. It follows allocation from when the game begins to load."""

    def __init__(self, core: ChipCore, code: GameCode) -> None:
        self._core = core
        self._chip = chip = core.chip
        self._probe = Probe(chip.cpu)
        self._c_calls = CCalls(chip.cpu, self._probe)
        self._methods = DataclassMethods(code)
        self.ledger = Ledger(chip, self._probe)
        self._random = random.Random(0)  # uneven gaps do not fall into step with a loop
        self._mean_gap: int | None = None  # until the first frame
        self._lately = deque([0.0], maxlen=3)  # the instructions of each frame
        self._collector = [
            range(start, end)
            for (start, name), (end, _) in pairwise(
                sorted((address, name) for name, address in chip.cpu.symbols.items())
            )
            if name.startswith(_COLLECTOR)
        ]
        self._after_allocation = chip.cpu.symbols["allocation_site"] + len(WFI)
        self._processor = Cost()
        self._clear()
        chip.after_slice = self._await_game

    def start_frame(self, number: int) -> None:
        if self._mean_gap:
            self._lately.append(self._processor.instructions)
        self._mean_gap = max(_SHORTEST_MEAN_GAP, int(min(self._lately) / _SAMPLES_A_FRAME))
        self._chip.longest_slice = self._random.randint(1, self._mean_gap)
        self.ledger.frame = number
        self._clear()

    def end_frame(self) -> dict[Stack, Cost]:
        """The shares add up to the exact totals."""
        self._charge_untraced()
        samples = self._samples or Counter([self._stack()])
        for stack, count in samples.items():
            share = count / samples.total()
            self._costs[stack].add(
                Cost(share * self._processor.instructions, share * self._processor.ns)
            )
        return self._costs

    def causes(self) -> dict[tuple[Place, str], int]:
        """The frame's time, in so far as it can be explained."""
        ns = self._processor.ns / (self._samples.total() or 1)
        return {cause: round(count * ns) for cause, count in self._causes.items()}

    def _clear(self) -> None:
        self._causes: Counter[tuple[Place, str]] = Counter()
        self._samples: Counter[Stack] = Counter()
        self._collection: list[tuple[Place, str]] | None = None  # the causes of one that is on
        self._costs: dict[Stack, Cost] = defaultdict(Cost)
        self._processor = Cost()
        self._small = self._untraced = 0
        self._last_small: Stack = ()
        self._last = self._chip.usage()

    def _await_game(self, instructions: int, ns: int) -> None:
        if free := self._core.heap_free_at_start:
            self.ledger.free_at_start = free
            self._chip.cpu.patch(self._after_allocation - len(WFI), WFI)
            self._chip.after_slice = self._after_slice
            self._clear()

    def _after_slice(self, instructions: int, ns: int) -> None:
        chip, last = self._chip, self._last
        self._last = now = chip.usage()
        self._processor.instructions += instructions
        self._processor.ns += ns
        if on_a_bus := now.busy_ns - last.busy_ns - ns:
            self._costs[self._stack()].ns += on_a_bus
        self._untraced += now.allocated_bytes - last.allocated_bytes
        if chip.cpu.pc == self._after_allocation:
            self._trace_allocation(now.allocated_bytes - last.allocated_bytes)
        if self._mean_gap:
            chip.longest_slice -= instructions
            if chip.longest_slice <= 0:
                self._take_sample()
                gap = self._mean_gap
                chip.longest_slice = self._random.randint(gap // 2, gap * 3 // 2)

    def _take_sample(self) -> None:
        if any(self._chip.cpu.pc in code for code in self._collector):
            self._sample_collection()
            return
        self._collection = None
        stack = self._stack()
        self._samples[stack] += 1
        if cause := explain(stack, self._c_calls.running()):
            self._causes[cause] += 1

    def _sample_collection(self) -> None:
        if self._collection is None:  # one look at the stack serves for all of it
            self._collection = explain_collection(self._stack(), self._c_calls.running())
        self._samples[COLLECTING,] += 1
        self._causes.update(self._collection)

    def _trace_allocation(self, size: int) -> None:
        if self.ledger.opened is not None:
            self._small = 0
        if size > HEAP_BLOCK:
            stack = self._stack()
            self._costs[stack].allocated_bytes += size
            self._untraced -= size
            self.ledger.note_allocation(stack)
        elif self._small < _SMALL_TRACED or self._random.random() < _SHARE_TRACED_AFTERWARDS:
            self._small += 1
            self._last_small = self._stack()
            self._charge_untraced()
            self.ledger.note_allocation(self._last_small)
        else:
            self.ledger.note_allocation(None)

    def _charge_untraced(self) -> None:
        if self._untraced:
            self._costs[self._last_small].allocated_bytes += self._untraced
            self._untraced = 0

    def _stack(self) -> Stack:
        stack = self._probe.stack()[1:]  # /flash/main.py would pass for the game's
        if any(place.file == MIXING.file for place in stack):
            return (MIXING,)
        return self._methods.named_in(stack, self._c_calls.running())
