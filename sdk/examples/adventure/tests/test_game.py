"""`console` is this game in an emulated console, and `bot` is in conftest.py."""

import pytest

from pillbox_tools.testing import KEY1, KEY2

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


def test_the_bot_lights_the_lamp(console, bot):
    bot()
    console.step(300)
    console.draw = True
    console.step()
    assert console.shows_text("Safe home!")
    assert console.save["bag"] == []
    console.press(KEY2)
    assert console.scene.menu.items == ["New game"]
