"""Shares out a frame's cost among the Python stacks that were running."""

import functools
import itertools
import random
from collections import Counter, defaultdict

from pillbox_emulator.cores.chip.chip import Chip
from pillbox_emulator.cores.chip.cortex import WFI
from pillbox_emulator.cores.chip.probe import Place, Probe
from pillbox_tools.profiling.results import Cost, Stack

_MEAN_GAP = 2000  # instructions between samples


class Sampler:
    """Instructions are sampled. Every allocation, and all time on a bus, is caught exactly."""

    def __init__(self, chip: Chip) -> None:
        self._chip = chip
        self._probe = Probe(chip.cpu)
        self._gaps = random.Random(0)  # uneven, so as not to fall into step with a loop
        self._last = chip.usage()
        self._samples: Counter[Stack] = Counter()
        self._costs: dict[Stack, Cost] = defaultdict(Cost)
        self._processor = Cost()
        chip.cpu.patch(chip.cpu.symbols["allocation_site"], WFI)
        chip.longest_slice = self._next_gap()
        chip.after_slice = self._after_slice

    def take_frame(self) -> dict[Stack, Cost]:
        """What has run since the last call. The shares add up to the exact totals."""
        samples = self._samples or Counter([self._stack()])
        for stack, count in samples.items():
            share = count / samples.total()
            self._costs[stack].add(
                Cost(share * self._processor.instructions, share * self._processor.ns)
            )
        costs = self._costs
        self._samples, self._costs, self._processor = Counter(), defaultdict(Cost), Cost()
        self._last = self._chip.usage()
        return costs

    def _after_slice(self, instructions: int, ns: int) -> None:
        chip, last = self._chip, self._last
        self._last = now = chip.usage()
        self._processor.instructions += instructions
        self._processor.ns += ns
        exact = Cost(0, now.busy_ns - last.busy_ns - ns, now.allocated_bytes - last.allocated_bytes)
        if exact.ns or exact.allocated_bytes:
            self._costs[self._stack()].add(exact)
        chip.longest_slice -= instructions
        if chip.longest_slice <= 0:
            self._samples[self._stack()] += 1
            chip.longest_slice = self._next_gap()

    def _stack(self) -> Stack:
        return _tidied(self._probe.stack())

    def _next_gap(self) -> int:
        return self._gaps.randint(_MEAN_GAP // 2, _MEAN_GAP * 3 // 2)


@functools.lru_cache(maxsize=4096)
def _tidied(stack: Stack) -> Stack:
    """Each firmware module counts as one function. /flash/main.py would pass for the game's."""
    places: list[Place] = []
    for module, run in itertools.groupby(stack[1:], lambda place: place.in_firmware and place.file):
        places += [Place(module, "(firmware)", 0)] if module else run
    return tuple(places)
