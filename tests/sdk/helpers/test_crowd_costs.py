"""Swarms and the raycaster keep to 60 Hz on the slower board. benchmarks/crowds.py has figures."""

import pytest

from tests.support import crowds
from tests.support.drawing_costs import garbage, measure


@pytest.mark.parametrize("game", ["SWARM_AND_BOX", "SWARM_AND_MAP", "RAYCASTER_AND_SPRITES"])
def test_every_frame_is_in_time(game):
    assert crowds.measure(getattr(crowds, game), 8).worst_percent <= 100


def test_what_runs_in_every_frame_leaves_no_garbage_even_at_floats():
    setup = (
        "global raycast, shots, rock; from pillbox import raycast, swarm; "
        "shots = swarm.Swarm(ink8, 99); rock = [(9, 0), (5.5, 8), (-4, 7)]"
    )
    once_a_frame = [
        "shots.spray(9.5, 9, 3, 1.5, 33.3, 90); raycast.walls(level, 1.5, 1.5, 33.3, fade=4.5)",
        "shots.update(); shots.draw(); shots.draw(2); shots.remove_in(0.5, 0, 3, 3)",
        "shots.count_on(level); shots.bounce_off(level)",
    ]
    assert garbage([setup, *once_a_frame])[1:] == [0] * len(once_a_frame)
    calls = [  # these do not even borrow a frame from the heap
        "shots.add(1.5, 2.5, 0.5, 0.5)",
        "screen.polygon(rock, 9.5, 9.5, 33.3, 1.5); screen.fill_polygon(rock, 9, 9, 0.5, 2, 2)",
        "screen.turned_sprite(masked16, 9.5, 9.5, 33.3, 1.5)",
        "raycast.column(ink8, 1.5, 2.5, 30.5, 0.3)",
    ]
    costs = measure([setup, *calls])[1:]
    assert [call for call, cost in zip(calls, costs, strict=True) if cost.allocations] == []


def test_a_game_loads_no_code_for_what_it_does_not_use(play):
    game = "import sys\nfrom pillbox import particles\nprint(*sys.modules)\nupdate = draw = int\n"
    loaded = {name.rpartition(".")[2] for name in play(game).output.split()}
    assert "_things" in loaded
    assert not loaded & {"fixed", "turned", "rays", "slices", "swarm", "_hits"}
