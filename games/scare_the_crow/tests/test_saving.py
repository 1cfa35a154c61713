"""Records, and the run in progress."""

import pytest

from pillbox_tools.testing import DOWN, KEY1, KEY2, LEFT, UP

from .bot import CHARM, HELLOWEEN, HINT, SPELL
from .playing import (
    absent,
    choose,
    go_on,
    hidden,
    miss,
    resume,
    solve,
    start,
)

pytestmark = pytest.mark.pillbox(draw=False)

QUICK_WRITE_NS = 50_000  # waiting for the card is most of what a save costs the chip core
FORMAT_2 = (
    "charm_time charms cursor dealt difficulty draft earlier_best finds frames guesses hints "
    "hit_points letter_clock letter_time lives luck misses potions prize score shown "
    "shuffle solved word word_clock word_time wrong"
)


def state(run, *but):
    return {name: value for name, value in vars(run).items() if name not in but}


def leave_the_game(console):
    console.module("pillbox.scene").exit()
    console.step_until(lambda: console.exited)


def test_the_saved_run_has_the_fields_of_its_format(console):
    run = start(console)
    console.press(KEY2)
    assert (console.save["format"], console.save["run"]) == (2, state(run))
    assert sorted(state(run)) == FORMAT_2.split()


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
    assert console.scene.shown_word() == before["draft"]
    assert console.scene.stage.lost == 1
    assert "".join(console.scene.picker_faces()).count("✗") == 1


def test_each_guess_survives_the_power_switch_at_once(console):
    run = start(console)
    for letter in (absent(run)[0], hidden(run)[0], absent(run)[1], hidden(run)[1]):
        choose(console, letter)
        before = state(run, "frames")
        console.restart(seed=99)
        run = resume(console)
        assert state(run, "frames") == before
        console.step()
    assert run.guesses == 4


@pytest.mark.parametrize("answer", [KEY1, KEY2], ids=["no", "back"])
def test_new_game_asks_before_it_replaces_a_run(console, answer):
    run = start(console)
    choose(console, hidden(run)[0])
    console.restart()
    before, console.draw = console.save, True
    console.step(2)
    for button in (KEY1, DOWN, KEY1):
        console.press(button)
    assert console.shows_text("Give up your saved run?")
    console.press(answer)
    assert console.shows_text("Continue")
    assert console.save == before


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
        "format": 2,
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
    for button in (KEY1, DOWN, KEY1, DOWN, KEY1, KEY1):
        console.press(button)
        console.step()
    assert (console.scene.run.score, console.save["best"]) == (0, run.score)


@pytest.mark.parametrize(("earlier", "record"), [(0, 450), (480, 480)])
def test_the_record_follows_a_score_that_falls_after_a_hidden_tab(console, earlier, record):
    console.restart(save={"best": earlier, "records": [0, earlier, 0, 0]})
    run = start(console)
    run.score, run.hints = 500, 0
    console.emulator.keep()
    assert console.save["best"] == 500
    choose(console, HINT)
    console.restart()
    assert (console.save["best"], console.save["records"]) == (record, [0, record, 0, 0])
    assert console.game.Ending(resume(console)).figures.split()[:2] == ["450", str(record)]


def test_a_peak_that_an_older_version_recorded_stands(console):
    start(console).score = 450
    console.emulator.keep()
    console.restart(save=console.save | {"best": 500, "records": [0, 500, 0, 0]})
    assert resume(console).earlier_best == 500
    assert (console.save["best"], console.save["records"]) == (500, [0, 500, 0, 0])


def test_a_run_in_another_format_is_not_offered(console):
    console.restart(save={"format": 3, "run": {"word": 5}})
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
def test_with_the_card_out_the_word_goes_on_and_the_next_waits_for_it(console):
    console.hardware.card.write_ns = QUICK_WRITE_NS
    run = start(console)
    card = console.hardware.card.eject()
    solve(console)
    go_on(console)
    assert (run.solved, console.scene_name) == (1, "NoCard")
    console.hardware.card.insert(card)
    console.press(KEY1)
    console.press(KEY1)
    assert (run.dealt, run.playing(), console.scene_name) == (2, True, "Play")


@pytest.mark.parametrize("board", ["blackpill", "h743"])
def test_on_the_chip_every_screen_works_and_the_run_and_record_outlast_a_restart(
    make_console, board
):
    console = make_console(core="chip", board=board)

    def go(*buttons, wait=2):
        console.hardware.card.write_ns = QUICK_WRITE_NS
        for button in buttons:
            console.press(button)
            console.step(wait)

    console.step(2)
    go(KEY1, KEY1, LEFT, LEFT, KEY1, UP, LEFT, LEFT, LEFT, KEY1)  # a hint
    run = console.save["run"]
    assert (run["difficulty"], run["hints"]) == (HELLOWEEN, 1)

    console.restart(save=console.save | {"run": run | {"score": 70, "hit_points": 1}})
    console.draw = True
    console.step(2)
    go(KEY1, UP, KEY1, KEY2, UP, KEY1, KEY2, UP, KEY1, KEY2, UP, KEY1)  # each page, then Continue
    assert console.scene.run.shown == run["shown"]
    assert "Z" not in run["word"]
    console.draw = False
    go(LEFT, LEFT)
    go(KEY1, wait=160)
    assert console.scene_name == "Ending"
    assert (console.save["run"], console.save["records"]) == (None, [0, 0, 0, 70])
