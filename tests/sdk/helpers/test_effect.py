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
