"""What a look-up among 1,000 keys costs on the U585, in instructions: the mean of all."""

from collections.abc import Iterator

from benchmarks.report import Row
from tests.support import lookups


def rows() -> Iterator[Row]:
    for keys, costs in lookups.costs().items():
        for use, cost in costs.items():
            measured = f"{cost.bytecode:,.0f}; compiled {cost.compiled:,.0f}"
            if use in lookups.LOOK_UPS:
                is_met = max(cost) <= lookups.TARGET
                yield Row(f"{keys}: {use}", measured, f"{lookups.TARGET:,}", is_met)
            else:
                yield Row(f"{keys}: {use}", measured)
