import pytest

from pillbox_tools.testing import DOWN, KEY1, KEY2, LEFT, MENU, RIGHT, UP
from pillbox_tools.testing.pacing import dropped_draws_while

from . import bot
from .yard import drop, empty_yard, end_with, lose

FRENCH = (DOWN, LEFT, DOWN, RIGHT, KEY1)
SPIDER = (UP, UP, DOWN, DOWN, KEY1)
QUICK_WRITE_NS = 50_000  # waiting for the card is most of what a save costs the chip core
FULL_TABLE = {"best": 90, "scores": [("REX", score) for score in (90, 80, 70, 60, 50)]}


def press_all(console, buttons):
    for button in buttons:
        console.press(button)


def dog_picture(console):
    """The standing dog, at a fixed moment of its wag."""
    console.draw = False
    console.step(60)
    console.step_until(lambda: console.scene.frames % 24 == 4)
    console.draw = True
    console.step()
    return console.screen.art(int(console.scene.dog.x) - 11, 38, 23, 21)


@pytest.mark.pillbox(save={"best": 77})
def test_the_intro_shows_controls_record_and_rules_and_key_2_goes_back(console):
    console.step(2)
    assert all(map(console.shows_text, ("Run", "Bark", "Start", "77")))
    console.press(KEY1)
    assert all(map(console.shows_text, ("steaks: +1", "+3", "-2", "game over")))
    visited = []
    for button in (KEY1, KEY2, KEY2):
        console.press(button)
        visited.append(console.scene_name)
    assert visited == ["Choice", "Rules", "Title"]


def test_each_dog_can_be_chosen_and_looks_its_own_in_each_costume(console):
    pictures = set()
    for breed in range(3):
        console.restart()
        empty_yard(console, breed)
        for code in ((), FRENCH, SPIDER):
            press_all(console, code)
            pictures.add(dog_picture(console))
    assert len(pictures) == 9


@pytest.mark.parametrize(("code", "greeting"), [(FRENCH, "Bonjour!"), (SPIDER, "Spider-Pup!")])
def test_a_hidden_sequence_puts_a_costume_on_and_takes_it_off(console, code, greeting):
    empty_yard(console)
    plain = dog_picture(console)
    press_all(console, (*code[:2], RIGHT, *code[2:]))
    assert dog_picture(console) == plain
    press_all(console, (code[0], *code))
    assert dog_picture(console) != plain
    assert console.shows_text(greeting)
    press_all(console, code)
    assert dog_picture(console) == plain


def test_key_2_pauses(console):
    game = empty_yard(console)
    steak = drop(console, bot.STEAK, 20)
    console.press(KEY2)
    console.step(60)
    assert (steak.y, game.frames) == (0, 0)
    console.press(KEY2)
    console.step(10)
    assert steak.y > 0


def sounds_in(console, action):
    console.sounds.clear()
    action()
    console.step(20)
    return tuple(note.hz for note in console.sounds)


@pytest.mark.pillbox(draw=False)
def test_music_and_effects_are_switched_apart_on_the_pause_screen(console):
    empty_yard(console)

    def audible():
        music = sounds_in(console, lambda: console.step(30))
        bark = sounds_in(console, lambda: console.press(UP))
        # The bark ends below every note of the theme.
        return bool(music), min(bark, default=1000) < 550

    heard = [audible()]
    for switch in (UP, DOWN, UP, DOWN):
        press_all(console, (KEY2, switch, KEY2))
        heard.append(audible())
    assert heard == [(True, True), (False, True), (False, False), (True, False), (True, True)]


def test_bark_gulp_oops_and_bomb_each_have_a_sound(console):
    game = empty_yard(console)
    press_all(console, (KEY2, UP, KEY2))
    effects = {
        sounds_in(console, lambda: console.press(UP)),
        sounds_in(console, lambda: drop(console, bot.STEAK, game.dog.x, 45)),
        sounds_in(console, lambda: drop(console, bot.SQUIRREL, 10, 56)),
        sounds_in(console, lambda: drop(console, bot.BOMB, 10, 56)),
    }
    assert len(effects) == 4
    assert all(effects)


@pytest.mark.parametrize(
    ("score", "message"),
    [
        (-4, "Ruff day, BISCUIT..."),
        (30, "Nice try, BISCUIT!"),
        (100, "Good dog, BISCUIT!"),
        (220, "Bow WOW, BISCUIT!"),
        (400, "Top dog, BISCUIT!"),
    ],
)
def test_the_end_screen_has_the_score_and_a_message_for_it(console, score, message):
    empty_yard(console)
    end_with(console, score)
    assert console.shows_text(message)
    assert console.shows_text(str(score))


@pytest.mark.pillbox(save=FULL_TABLE)
def test_a_typed_name_enters_the_leaderboard_and_is_offered_next_time(console):
    empty_yard(console)
    lose(console, 75)
    press_all(console, [KEY2] * 7 + [RIGHT, KEY1, RIGHT, KEY1, LEFT, LEFT, KEY1])
    assert console.shows_text("Nice try, UV!")
    assert console.shows_text("REX")
    assert [score for _, score in console.save["scores"]] == [90, 80, 75, 70, 60]
    console.restart()
    empty_yard(console)
    end_with(console, 95)
    assert (console.save["best"], console.save["scores"][0]) == (95, ("UV", 95))


def test_key_2_plays_again_and_key_1_picks_another_dog(console):
    empty_yard(console, breed=2)
    end_with(console, 12)
    console.step(40)
    console.press(KEY2)
    game = console.scene
    assert (game.score, game.level, game.dog.breed) == (0, 1, 2)
    end_with(console, 5)
    console.step(40)
    console.press(KEY1)
    assert (console.scene_name, console.scene.chosen) == ("Choice", 2)


@pytest.mark.pillbox(draw=False)
def test_hammering_buttons_does_not_skip_the_end(console):
    empty_yard(console)
    drop(console, bot.BOMB, 10, 56)
    for _ in range(80):
        console.press(KEY1 | UP)
    assert console.scene_name == "Naming"
    bot.finish(console)
    press_all(console, [KEY1, KEY2] * 8)
    assert console.scene_name == "End"


def test_quitting_through_the_system_menu_keeps_a_record(console):
    empty_yard(console).score = 41
    press_all(console, (MENU, UP, KEY1))
    console.step(3)
    assert console.exited
    assert console.save["best"] == 41


@pytest.mark.pillbox(save=FULL_TABLE | {"name": "FIDO"})
def test_a_run_that_is_closed_reaches_the_leaderboard_once(console):
    game = empty_yard(console)
    for score in (99, 95):
        game.score = score
        console.emulator.keep()
    console.restart()
    console.step(2)
    assert console.shows_text("Best 95")
    assert console.game.top_dogs.entries == [("FIDO", 95), *FULL_TABLE["scores"][:4]]


@pytest.mark.pillbox(save=FULL_TABLE)
def test_a_record_that_is_lost_again_after_a_hidden_tab_leaves_no_trace(console):
    empty_yard(console).score = 99
    console.emulator.keep()
    press_all(console, (MENU, DOWN, KEY1))
    console.step(2)
    assert console.shows_text("REX") and not console.shows_text("99")
    console.press(KEY2)
    lose(console, 40)
    assert not console.scene.is_record
    assert console.save == FULL_TABLE


def test_a_name_that_is_erased_after_a_hidden_tab_is_not_kept(console):
    empty_yard(console)
    lose(console, 75)
    press_all(console, [KEY2] * 5)
    console.emulator.keep()
    press_all(console, [KEY2] * 2)
    console.emulator.keep()
    assert console.save == {"best": 75, "name": "", "scores": [("BISCUIT", 75)]}


def towards_a_squirrel(game):
    for thing in game.things:
        if thing.kind == bot.SQUIRREL:
            return RIGHT if thing.x > game.dog.x else LEFT
    return 0


def test_on_the_chip_a_game_is_played_to_its_end_and_its_record_is_kept(make_console):
    # Played on the host core first, where a bot is quicker. The H743's floats are the same.
    start = {"best": 1, "scores": [["REX", -score] for score in range(5)]}
    host = make_console(save=start, draw=False)
    game = bot.start(host)
    bot.play(host, bot.EXPERT, frames=300)
    while host.scene is game:
        host.step(hold=towards_a_squirrel(game))
    host.release()
    for name in ("Defeat", "Naming", "End", "Play"):
        host.step_until(lambda name=name: host.scene_name == name)
        host.step(40)
        press_all(host, (MENU, MENU, KEY2 if name == "End" else KEY1))

    chip = make_console(core="chip", board="h743", save=start)
    chip.hardware.card.write_ns = QUICK_WRITE_NS
    for frame in range(host.frame):
        chip.draw = frame % 10 == 0
        chip.step(hold=host.replay.buttons_at(frame))
    assert chip.save["scores"][0] == ("BISCUIT", game.score)
    chip.restart()
    chip.draw = True
    chip.step(2)
    assert game.score > 1
    assert chip.shows_text(f"Best {game.score}")


@pytest.mark.parametrize("frames", [5, 200], ids=["defeat", "name entry"])
@pytest.mark.pillbox(save=FULL_TABLE | {"name": "FIDO"}, draw=False)
def test_a_lost_game_is_on_the_leaderboard_even_if_the_power_is_cut(console, frames):
    empty_yard(console).score = 75
    drop(console, bot.BOMB, 10, 56)
    console.step(frames)
    console.restart()
    assert tuple(console.save["scores"][2]) == ("FIDO", 75)


def test_leaving_during_name_entry_keeps_one_entry_with_what_was_typed(console):
    empty_yard(console)
    lose(console, 75)
    for _ in range(2):
        press_all(console, [KEY2] * 2)
        console.scene.keep()  # as when the console falls asleep
    press_all(console, (KEY2, MENU, UP, KEY1))
    console.step_until(lambda: console.exited)
    assert console.save == {"best": 75, "name": "BI", "scores": [("BI", 75)]}


@pytest.mark.pillbox(save=FULL_TABLE)
def test_the_title_offers_the_leaderboard(console):
    console.step(2)
    assert console.shows_text("Scores")
    console.press(DOWN)
    assert all(map(console.shows_text, ("REX", "90", "50")))
    console.press(KEY2)
    assert console.scene_name == "Title"


@pytest.mark.pillbox(save=FULL_TABLE)
def test_the_system_menu_shows_the_leaderboard_and_a_paused_game_is_as_it_was(console):
    empty_yard(console)
    console.press(KEY2)
    paused = console.screen.art()
    press_all(console, (MENU, DOWN, KEY1))
    console.step(2)
    assert console.shows_text("REX")
    console.press(KEY2)
    assert console.screen.art() == paused


def test_no_words_pop_up_over_others(console):
    game = empty_yard(console)
    game.pop("Phew!", 50, 26)
    game.pop("+3", 52, 28)
    game.pop("+1", 50, 40)
    console.step(20)
    assert [console.shows_text(text) for text in ("Phew!", "+3", "+1")] == [True, False, True]


def test_falling_things_cover_no_tip(console):
    game = empty_yard(console)
    for tip, _ in console.module("tuning").LEVELS:
        game.things.clear()
        for y in range(-4, 36, 4):
            drop(console, bot.STEAK, 30 + y, y)
        game.announce(tip)
        console.step()
        assert console.shows_text(tip)


@pytest.mark.parametrize(("score", "scene"), [(50, "End"), (51, "Naming")])
@pytest.mark.pillbox(save=FULL_TABLE)
def test_only_a_score_that_makes_the_table_is_asked_for_a_name(console, score, scene):
    empty_yard(console)
    lose(console, score)
    assert console.scene_name == scene


@pytest.mark.pillbox(draw=False)
def test_the_whole_game_is_played_with_the_card_pulled_at_the_title(console):
    console.step(2)
    console.hardware.card.eject()
    empty_yard(console)
    console.scene.score = 12
    drop(console, bot.BOMB, 10, 56)
    bot.finish(console)
    assert console.game.top_dogs.entries == [("BISCUIT", 12)]


@pytest.mark.pillbox(core="chip", board="blackpill", draw=False)
def test_the_slower_board_draws_every_frame_of_the_last_level_and_of_name_entry(console):
    game, tuning = bot.start(console), console.module("tuning")
    for _ in tuning.LEVELS:
        game.level_up()
    game.dog.costume = 1
    tuning.HURT_REACH = -1
    console.evaluate("import main; main.scene._runtime.current_scene().when_lost = lambda *_: None")
    console.step(100)
    assert dropped_draws_while(console, ([UP | LEFT] * 9 + [RIGHT] * 9) * 10) == []
    assert len(game.things) >= 6

    console.evaluate(
        "import main; main.scene.switch(main.Naming(main.scene._runtime.current_scene()))"
    )
    console.step(tuning.DEAF_FRAMES)
    assert dropped_draws_while(console, [KEY2, UP | LEFT] * 15) == []
    assert console.scene.entry.name == ""
