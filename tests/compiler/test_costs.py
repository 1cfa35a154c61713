"""Instruction counts repeat exactly, so the gains are held here."""

import pytest

from tests.support import workloads


@pytest.mark.parametrize(
    ("code", "gain"),
    [
        (workloads.PHYSICS, 100),
        (workloads.PIXEL_EFFECT, 40),
        (workloads.FLOOD_FILL, 5.5),
        (workloads.OBJECTS, 14),
        (workloads.VECTORS, 40),
    ],
    ids=["physics", "pixel effect", "flood fill", "objects", "vectors"],
)
def test_machine_code_is_many_times_as_fast(code, gain):
    costs = workloads.costs(code)
    assert costs.bytecode > gain * costs.machine_code


def test_a_character_is_not_sought_among_the_names():
    assert 0 < workloads.character_cost() <= 50
