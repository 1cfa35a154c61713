GAME = """
from pillbox import effect, screen

STEPS = screen.make_sprite("#..\\n...\\n...", "...\\n.#.\\n...", "...\\n...\\n..#")
spark = effect.Effect(2)
spark.draw()
for start in (10, 20):
    spark.start(STEPS, start, 5)
    for _ in range(8):
        screen.clear()
        spark.draw()
        spark.update()
        print(*[x for x in range(30) for y in range(10) if screen.get_pixel(x, y)] or "-", end=" ")
try:
    effect.Effect(0)
except ValueError:
    print("refused")
"""


def test_an_effect_plays_each_frame_once_round_its_middle_and_can_start_again(run_code, core):
    assert run_code(GAME, core=core).strip() == "9 9 10 10 11 11 - - 19 19 20 20 21 21 - - refused"


SEVERAL = """
from pillbox import effect, screen

STEPS = screen.make_sprite("#..", "..#")
sparks = effect.Effects(1)
for start in (10, 20.5, None, None):
    sparks.update()
    if start:
        sparks.start(STEPS, start, 5)
    screen.clear()
    sparks.draw()
    print([x for x in range(30) if screen.get_pixel(x, 5)], len(sparks.playing))
"""


def test_several_effects_overlap_in_time_and_each_is_forgotten(run_code, core):
    assert run_code(SEVERAL, core=core).splitlines() == ["[9] 1", "[11, 19] 2", "[21] 1", "[] 0"]
