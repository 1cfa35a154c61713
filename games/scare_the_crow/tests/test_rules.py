"""Guessing, hit points, lives, countdowns and tools."""

import pytest

from pillbox_tools.testing import DOWN, KEY1, KEY2, LEFT, RIGHT, UP

from .bot import CHARM, EASY, HINT, POTION, SPELL, dictionary
from .playing import (
    DIVE,
    absent,
    choose,
    go_on,
    hidden,
    miss,
    solve,
    start,
)

pytestmark = pytest.mark.pillbox(draw=False)


def look(console):
    console.draw = True
    console.step()
    console.draw = False
    return console.screen


def shows(console, text):
    look(console)
    return console.shows_text(text)


def set_word(console, word):
    run = console.scene.run
    run.word, run.shown = word, "_" * len(word)
    return run


def scarecrow_ink(console):
    """How much ink stands where the scarecrow is, at one moment of its sway."""
    console.step_until(lambda: console.module("pillbox.scene").frame() % 64 == 8)
    return look(console).art(0, 14, 46, 41).count("#")


def tones_of(console, action):
    console.module("pillbox.sound").music_muted = True
    console.step(20)
    console.sounds.clear()
    action()
    return [note.hz for note in console.sounds if note.hz != pytest.approx(1047, abs=1)]


def test_play_shows_blanks_wrong_guesses_hit_points_score_and_picker(console):
    start(console)
    set_word(console, "BANANA")
    choose(console, "NZ")
    console.step(DIVE)
    assert shows(console, "♥♥♥♥♥♡")
    assert console.shows_text("\xd7 Z")
    assert console.shows_text("20")
    console.assert_picture("play")


def test_the_picker_wraps_both_ways(console):
    run = start(console)
    places = []
    for button in (LEFT, UP, RIGHT, DOWN):
        console.press(button)
        places.append(run.cursor)
    assert places == [9, 29, 20, 0]


def test_a_right_guess_reveals_every_occurrence(console):
    start(console)
    run = set_word(console, "BANANA")
    choose(console, "A")
    assert (console.scene.shown_word(), run.hit_points, run.score) == ("_A_A_A", 6, 3 * 5 * 2)


@pytest.mark.parametrize("letter", "AZ")
def test_a_letter_cannot_be_guessed_twice(console, letter):
    start(console)
    run = set_word(console, "BANANA")
    choose(console, letter)
    console.step(DIVE)
    before = run.hit_points, run.score, run.wrong, run.guesses
    choose(console, letter)
    assert (run.hit_points, run.score, run.wrong, run.guesses) == before
    assert shows(console, "Already tried")


def test_the_crow_dives_and_the_part_goes_when_it_lands(console):
    run = start(console)
    stage = console.scene.stage
    hovering = stage.y
    choose(console, absent(run)[0])
    assert stage.lost == 0
    console.step_until(lambda: stage.lost == 1, limit=DIVE)
    assert stage.y > hovering + 2
    console.step(DIVE)
    assert stage.y <= 1


@pytest.mark.parametrize(
    ("difficulty", "lives", "hit_points"), [(0, 3, 7), (1, 2, 6), (2, 2, 5), (3, 1, 4)]
)
def test_each_hit_takes_a_part_and_the_last_a_life(console, difficulty, lives, hit_points):
    run = start(console, difficulty)
    assert (run.lives, run.hit_points) == (lives, hit_points)
    ink = [scarecrow_ink(console)]
    for _ in range(hit_points):
        assert run.lives == lives
        miss(console)
        ink.append(scarecrow_ink(console))
    assert ink == sorted(set(ink), reverse=True)
    assert run.lives == lives - 1
    assert console.scene.shown_word() == run.word


def test_finishing_the_word_scares_the_crow_off_and_starts_the_next_round(console):
    run = start(console)
    first = run.word
    miss(console)
    solve(console)
    console.press(KEY1)  # too soon
    console.step(60)
    assert run.word == first
    assert console.scene.stage.y < -10
    console.press(KEY1)
    assert run.word != first
    assert not console.module("pillbox.sound").playing(music=False)
    assert (console.scene.shown_word(), run.wrong) == ("_" * len(run.word), "")
    assert (run.hit_points, run.lives, console.scene.stage.lost) == (6, 2, 0)
    assert "✗" not in "".join(console.scene.picker_faces())


def test_right_wrong_victory_and_defeat_each_have_a_sound(console):
    run = start(console)
    heard = [
        tones_of(console, lambda: (choose(console, hidden(run)[0]), console.step(20))),
        tones_of(console, lambda: miss(console)),
    ]
    choose(console, hidden(run)[:-1])
    heard.append(tones_of(console, lambda: (solve(console), go_on(console))))
    miss(console, 6)
    console.sounds.clear()
    console.step(60)
    heard.append([note.hz for note in console.sounds])
    assert all(len(tones) >= 3 for tones in heard)
    assert len({tuple(tones) for tones in heard}) == 4


def test_the_whole_word_can_be_guessed_for_a_bonus(console):
    start(console)
    run = set_word(console, "BANANA")
    choose(console, "A" + SPELL + "BNX")
    console.press(KEY2)
    assert console.scene.shown_word() == "BANA_A"
    choose(console, "N")
    assert not run.solved
    console.press(KEY1)
    assert (run.solved, run.prize) == (1, (20 + 60 + 30) * 2)


def test_a_wrong_word_costs_one_hit_point_and_tells_nothing(console):
    start(console)
    run = set_word(console, "BANANA")
    choose(console, "A" + SPELL + "BNX")
    console.press(KEY1)
    assert (run.hit_points, run.wrong, console.scene.shown_word()) == (5, "", "_A_A_A")


def test_key_2_leaves_spelling_for_nothing_and_then_pauses(console):
    run = start(console, timers=True)
    choose(console, SPELL + "E")
    for _ in range(2):
        console.press(KEY2)
    assert (run.draft, run.hit_points, console.scene_name) == ("", 6, "Play")
    console.press(KEY2)
    left = run.word_time, run.letter_time
    console.step(100)
    assert shows(console, "PAUSED")
    assert (run.word_time, run.letter_time) == left


def test_with_no_countdowns_waiting_is_free(console):
    run = start(console)
    console.step(3700)
    assert (run.hit_points, run.lives) == (6, 2)


def test_the_letter_countdown_costs_a_hit_point_and_restarts_with_each_guess(console):
    run = start(console, timers=True)
    console.step(600)
    choose(console, hidden(run)[0])
    assert console.step_until(lambda: run.hit_points < 6) == 12 * 60 - 2
    assert (run.hit_points, run.lives) == (5, 2)


def test_the_word_countdown_costs_a_life(console):
    run = start(console, EASY, timers=True)
    console.step_until(lambda: run.word_time == 1, limit=4000)
    assert (run.hit_points, run.lives) == (3, 3)
    console.step(DIVE + 5)
    assert (run.hit_points, run.lives) == (0, 2)
    go_on(console)
    assert run.hit_points == 7
    assert run.word_time > 59 * 60


def test_points_grow_with_hit_points_and_time_left(make_console):
    def score(misses, waiting):
        console = make_console()
        run = start(console, timers=True)
        miss(console, misses)
        console.step(waiting)
        solve(console)
        return run.score

    assert score(0, 0) > score(0, 300) > score(2, 300)


def test_hints_come_from_the_stock_and_then_cost_points(console):
    start(console)
    run = set_word(console, "BLACKSMITH")
    choose(console, HINT * 3)
    assert (run.shown.count("_"), run.hints, run.score) == (8, 0, 0)
    assert shows(console, "Too few points")
    choose(console, [*hidden(run)[:5], HINT])
    assert (run.shown.count("_"), run.score) == (2, 0)


def test_a_hint_can_finish_the_word(console):
    run = start(console)
    choose(console, [*hidden(run)[:-1], HINT])
    assert run.solved == 1


def test_the_charm_makes_guesses_free_for_five_seconds(console):
    run = start(console)
    choose(console, CHARM)
    began = console.frame
    choose(console, absent(run)[:8])
    assert (run.hit_points, len(run.wrong), run.charms) == (6, 8, 0)
    console.step_until(lambda: not run.charm_time)
    assert console.frame - began == 5 * 60 - 2
    choose(console, CHARM)
    miss(console)
    assert run.hit_points == 5


def test_a_potion_restores_hit_points_and_parts_and_is_never_wasted(console):
    run = start(console)
    choose(console, POTION)
    assert run.potions == 1
    miss(console, 3)
    choose(console, POTION * 2)
    assert (run.hit_points, run.potions, console.scene.stage.lost) == (5, 0, 1)
    run.potions = 1
    choose(console, POTION)
    assert run.hit_points == 6


def test_potions_come_every_third_word_and_at_random_and_charms_every_fifth(console):
    run = start(console)
    potions, charms = [], []
    for word in range(1, 31):
        run.potions = run.charms = 0
        solve(console)
        potions += [word] * run.potions
        charms += [word] * run.charms
        go_on(console)
    assert set(range(3, 31, 3)) < set(potions)
    assert len(potions) < 20
    assert charms == [5, 10, 15, 20, 25, 30]


def test_harder_difficulties_deal_harder_words(console):
    start(console)
    words = console.module("words")

    def common_letters(difficulty):
        dealt = [words.deal(difficulty, 12345, turn) for turn in range(100)]
        return sum(len(set(word) & set("EARIOTNS")) for word in dealt)

    assert common_letters(0) > common_letters(1) > common_letters(2) > common_letters(3)


@pytest.mark.parametrize(("difficulty", "shuffle"), [(0, 0), (3, 9_876_543)])
def test_a_run_deals_the_whole_list_before_any_word_twice(console, difficulty, shuffle):
    start(console)
    words = console.module("words")
    dealt = [words.deal(difficulty, shuffle, turn) for turn in range(words.COUNT)]
    assert sorted(dealt) == dictionary()


def test_outlasting_the_list_ends_the_run(console):
    run = start(console)
    run.dealt = len(dictionary())
    solve(console)
    console.step_until(lambda: console.scene_name == "Ending")
    assert console.scene.heading == "NO WORDS LEFT!"
    assert (console.save["run"], console.save["best"]) == (None, run.score)


def test_the_prompt_names_the_letter_under_the_cursor_in_every_frame(console):
    start(console)
    console.draw = True
    console.hold(RIGHT)
    for _ in range(40):
        console.step()
        assert console.shows_text("Guess " + "ABCDEFGHIJ"[console.scene.run.cursor])


def test_a_refusal_goes_when_the_cursor_leaves_its_key(console):
    start(console)
    set_word(console, "BANANA")
    choose(console, "AA")
    console.press(RIGHT)
    assert shows(console, "Guess B")
