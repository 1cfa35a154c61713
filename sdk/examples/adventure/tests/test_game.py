"""`console` is this game in an emulated console, and `bot` is in conftest.py."""

import pytest

from pillbox_tools.testing import DOWN, KEY1, KEY2

pytestmark = pytest.mark.pillbox(draw=False)


def test_the_wrong_item_is_kept(console, bot):
    bot("bakery", "baker", "chest Bread")
    assert [item.value for item in console.scene.progress.bag] == ["Bread"]
    assert "chest" not in console.scene.progress.done


def test_the_game_goes_on_from_the_last_door_after_a_restart(console, bot):
    bot("bakery", "baker", "village")
    console.restart()
    console.draw = True
    console.step()
    assert console.shows_text("Continue")
    console.press(KEY1, frames=3)
    assert console.scene.place.entrance.name == "bakery"
    console.press(KEY2)
    assert console.shows_text("Bread")


def test_a_shell_is_found_only_once(console, bot):
    play = console.scene
    shell = play.place.shells[0]
    play.hero.x, play.hero.y = shell.x, shell.y + 2
    bot("bakery", "village")
    assert len(console.save["shells"]) == 1
    assert shell not in play.place.shells


def test_the_hint_follows_the_story(console, bot):
    bot("bakery", "baker")
    console.scene.give_hint()
    console.step()
    assert "fisher" in console.scene.page


BEFORE_THE_LAMP = {"place": "tower", "came_from": "village", "bag": ["LENS"], "done": ["lens"]}


@pytest.mark.parametrize(
    ("answer", "scene", "bag"),
    [([KEY1], "Title", ["LENS"]), ([DOWN, KEY2], "Title", ["LENS"]), ([DOWN, KEY1], "Play", [])],
    ids=["no", "back", "yes"],
)
@pytest.mark.pillbox(save=BEFORE_THE_LAMP | {"best": 4}, draw=True)
def test_new_game_asks_before_it_replaces_a_game(console, answer, scene, bag):
    console.press(DOWN)
    console.press(KEY1)
    assert console.shows_text("Give up your game?")
    for button in answer:
        console.press(button)
    console.step(2)
    console.emulator.keep()
    assert (console.scene_name, console.save["bag"], console.save["best"]) == (scene, bag, 4)


@pytest.mark.pillbox(save=BEFORE_THE_LAMP)
def test_the_ending_waits_for_a_player_who_switches_off_before_it_is_over(console, bot):
    bot("lamp")
    console.press(KEY2)
    console.press(KEY1)
    assert console.scene.page.startswith("It fits!")
    for _ in ("on the last line", "as the ferry sails"):
        console.restart()
        console.press(KEY1)
        console.step(5)
        assert console.scene_name == "Ending"
    console.press(KEY2)
    console.restart()
    assert console.scene.menu.items == ["New game"]


def test_the_bot_lights_the_lamp(console, bot):
    bot()
    console.step(300)
    console.draw = True
    console.step()
    assert console.shows_text("Safe home!")
    assert console.save["bag"] == []
    console.press(KEY2)
    assert console.scene.menu.items == ["New game"]
