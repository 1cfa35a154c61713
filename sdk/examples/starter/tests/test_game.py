"""`console` is this game in an emulated console. The tests play it by its buttons."""

from pillbox_tools.testing import KEY2, LEFT, RIGHT, Playtest


def test_the_cat_walks_right(console: Playtest) -> None:
    start = console.scene.x
    console.press(RIGHT, frames=10)
    assert console.scene.x == start + 20


def test_a_caught_star_scores_and_the_best_score_is_saved(console: Playtest) -> None:
    play = console.scene
    for _ in range(100):
        console.step(hold=LEFT if play.star_x < play.x else RIGHT)
    assert play.score == 1

    console.hold(LEFT)
    console.release(RIGHT)
    console.step_until(lambda: console.shows_text("GAME OVER"))
    assert console.save == {"best": play.score}
    console.press(KEY2)
    assert console.scene.score == 0
