"""Records, and the run in progress."""

import re

import pytest

from games.scare_the_crow.tests.bot import CHARM, HELLOWEEN, HINT, SPELL
from games.scare_the_crow.tests.playing import (
    absent,
    choose,
    go_on,
    hidden,
    miss,
    resume,
    solve,
    start,
)
from pillbox_emulator.mailbox import Status
from pillbox_tools.testing import DOWN, KEY1, KEY2, LEFT, MENU, RIGHT, UP

pytestmark = pytest.mark.pillbox(draw=False)

FORMAT_1 = (
    "charm_time charms cursor dealt difficulty draft earlier_best finds frames guesses hints "
    "hit_points letter letter_clock letter_time lives luck misses potions prize score shown "
    "shuffle solved whole word word_clock word_time wrong"
)


def saved_run(console):
    return dict(zip(FORMAT_1.split(), console.save["run"], strict=True))


def state(run, *but):
    return {name: value for name, value in vars(run).items() if name not in but}


def leave_the_game(console):
    console.module("pillbox.scene").exit()
    console.step_until(lambda: console.exited)


def test_the_saved_run_has_the_fields_of_its_format(console):
    run = start(console)
    console.press(KEY2)
    assert (console.save["format"], saved_run(console)) == (1, state(run))


def test_a_run_that_is_left_resumes_exactly(console):
    run = start(console, timers=True)
    solve(console)
    go_on(console)
    miss(console)
    choose(console, HINT + CHARM + SPELL + absent(run)[0])
    leave_the_game(console)
    before = state(run)
    assert before["draft"] and before["charm_time"] and before["wrong"]
    assert console.save["best"] == run.score
    console.restart(seed=99)
    assert state(resume(console)) == before
    assert console.scene.board.word == before["draft"]
    assert console.scene.stage.lost == 1
    assert "".join(console.scene.picker.faces).count("✗") == 1


def test_a_guess_survives_the_power_switch_once_the_buttons_have_rested(console):
    run = start(console)
    miss(console, 2)
    choose(console, hidden(run)[0])
    console.step(60)
    console.restart(seed=99)
    assert state(resume(console), "frames") == state(run, "frames")


def test_pausing_saves_the_clocks_too(console):
    run = start(console, timers=True)
    console.step(100)
    console.press(KEY2)
    console.restart()
    assert state(resume(console)) == state(run)


def test_restarts_change_neither_the_words_nor_the_luck(make_console):
    def play(restarting):
        console = make_console()
        start(console)
        story = []
        for word in range(8):
            run = console.scene.run
            choose(console, HINT)
            hinted = run.shown
            solve(console)
            story.append((run.word, hinted, run.finds, run.score))
            console.step(3)
            if restarting:
                console.restart(seed=50 + word)
                resume(console)
            go_on(console)
        return story

    story = play(restarting=True)
    assert story == play(restarting=False)
    assert len({word for word, *_ in story}) == 8


def test_a_lost_run_leaves_its_record_and_cannot_be_continued(console):
    console.restart(save={"best": 9000, "records": [0, 9000, 0, 0]})
    run = start(console, HELLOWEEN)
    choose(console, hidden(run)[0])
    miss(console, 4)
    console.step(2)
    assert console.save == {
        "format": 1,
        "run": None,
        "best": 9000,
        "records": [0, 9000, 0, run.score],
    }


def test_a_new_game_keeps_the_score_of_the_run_that_it_replaces(console):
    run = start(console)
    solve(console)
    console.step(3)
    console.restart(seed=2)
    console.step(2)
    for button in (KEY1, DOWN, KEY1, KEY1):
        console.press(button)
        console.step()
    assert (console.scene.run.score, console.save["best"]) == (0, run.score)


def test_a_run_in_another_format_is_not_offered(console):
    console.restart(save={"format": 2, "run": {"word": 5}})
    console.step(2)
    console.press(KEY1)
    assert "Continue" not in console.scene.menu.items


def test_play_goes_on_when_the_battery_is_too_low_to_save(console):
    console.hardware.battery.millivolts = 1900
    run = start(console)
    solve(console)
    go_on(console)
    assert (run.dealt, console.save) == (2, None)


@pytest.mark.pillbox(core="chip")
def test_on_the_chip_every_screen_fits_and_the_run_and_record_outlast_a_restart(console):
    """By buttons alone, since reading the game's state would use its heap."""

    def go(*buttons, wait=2):
        for button in buttons:
            console.press(button)
            console.step(wait)

    def open_the_system_menu():
        go(MENU)
        assert console.status == Status.SYSTEM
        go(MENU)

    console.step(2)
    go(KEY1, KEY1, LEFT, LEFT, KEY1, UP, LEFT, LEFT, LEFT, KEY1, KEY2)  # a hint, and a pause
    run = saved_run(console)
    assert (run["difficulty"], run["hints"]) == (HELLOWEEN, 1)

    console.restart(save=console.save | {"run": [*(run | {"score": 70, "hit_points": 1}).values()]})
    console.step(2)
    go(KEY1, UP, KEY1, KEY2, UP, KEY1, KEY2, UP, KEY1, KEY2, UP, KEY1)  # each page, then Continue
    open_the_system_menu()
    assert saved_run(console)["shown"] == run["shown"]
    assert "Z" not in run["word"]
    go(LEFT, LEFT)
    go(KEY1, wait=210)
    open_the_system_menu()
    report = console.evaluate(
        "import gc, micropython; gc.collect(); print(gc.mem_free()); micropython.qstr_info()"
    )
    assert int(report.split()[0]) > 5000
    # Name 621 would need a new table of 4.5 KB in one piece. Sleep and notices add a few names.
    assert int(re.search(r"n_qstr=(\d+)", report)[1]) <= 610

    console.restart()
    console.draw = True
    console.step(2)
    go(KEY1, DOWN, KEY1)
    assert console.shows_text("70")
    go(KEY2, UP, KEY1, RIGHT, KEY1)
    assert saved_run(console)["difficulty"] == 2
