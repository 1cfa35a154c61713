import pytest

from games.doggo.tests import bot
from games.doggo.tests.yard import drop, empty_yard, end_with, lose
from pillbox_tools.testing import DOWN, KEY1, KEY2, LEFT, MENU, RIGHT, UP

FRENCH = (DOWN, LEFT, DOWN, RIGHT, KEY1)
SPIDER = (UP, UP, DOWN, DOWN, KEY1)
FULL_TABLE = {"best": 90, "scores": [["REX", score] for score in (90, 80, 70, 60, 50)]}


def press_all(console, buttons):
    for button in buttons:
        console.press(button)


def dog_picture(console):
    """The standing dog, at a fixed moment of its wag."""
    console.step(60)
    console.step_until(lambda: console.scene.frames % 24 == 5)
    return console.screen.art(console.scene.dog.x - 11, 38, 23, 21)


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
    steak = drop(game, bot.STEAK, 20)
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
        sounds_in(console, lambda: drop(game, bot.STEAK, game.dog.x, 45)),
        sounds_in(console, lambda: drop(game, bot.SQUIRREL, 10, 56)),
        sounds_in(console, lambda: drop(game, bot.BOMB, 10, 56)),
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
    assert (game.score, game.level, game.dog.look.breed) == (0, 1, 2)
    end_with(console, 5)
    console.step(40)
    console.press(KEY1)
    assert (console.scene_name, console.scene.chosen) == ("Choice", 2)


def test_hammering_buttons_does_not_skip_the_end(console):
    drop(empty_yard(console), bot.BOMB, 10, 56)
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


def towards_a_squirrel(game):
    for thing in game.sky.things:
        if thing.falling and thing.kind == bot.SQUIRREL:
            return RIGHT if thing.x > game.dog.x else LEFT
    return 0


def test_on_the_chip_each_stage_leaves_room_for_the_menu_and_a_record_is_kept(make_console):
    # Played on the host core first, because a bot's questions would take the chip's heap.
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

    chip = make_console(core="chip", save=start)
    for frame in range(host.frame):
        chip.step(hold=host.replay.buttons_at(frame))
        assert not chip.exited  # which is what the menu does when it has no room
    assert chip.save["scores"][0] == ("BISCUIT", game.score)
    chip.restart()
    chip.step(2)
    assert game.score > 1
    assert chip.shows_text(str(game.score))
