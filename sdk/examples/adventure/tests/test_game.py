"""`console` is this game in an emulated console, and `bot` is in conftest.py."""

import pytest

from pillbox_tools.testing import DOWN, KEY1, KEY2, MENU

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


@pytest.mark.parametrize(("key", "label", "scene"), [(KEY1, "OK", "Play"), (KEY2, "Bag", "Bag")])
def test_each_key_does_what_a_new_items_panel_says(console, bot, key, label, scene):
    console.scene.say("Here.", gift=console.module("story").Item.AXE)
    console.step(10)
    console.draw = True
    console.press(KEY1)
    assert console.shows_text("Got the axe!") and console.shows_text(label)
    console.press(key)
    assert console.scene_name == scene


@pytest.mark.pillbox(core="host")
def test_no_crab_leaves_its_map_or_comes_to_where_the_hero_enters(console, bot):
    world, touch = console.module("world"), console.module("pillbox.collide").things
    for name, level in world.MAPS.items():
        for way in (mark["type"] for mark in level.objects if mark["type"] in world.MAPS):
            place = world.Place(world.Progress(name, came_from=way, done=["web"]))
            hero = place.new_hero()
            for crab in place.crabs * 800:
                crab.update(place.level)
                assert 0 <= crab.x <= 8 * level.columns - crab.w, name
                assert not touch(crab, hero) and not touch(crab, place.entrance), name


@pytest.mark.parametrize("first", [KEY1, KEY2, KEY1 | KEY2], ids=["1", "2", "together"])
@pytest.mark.parametrize("scene", ["Play", "Bag"])
@pytest.mark.pillbox(save={"place": "shore", "came_from": "village", "bag": ["BREAD"]})
def test_holding_both_keys_opens_the_system_menu_and_does_nothing_else(console, bot, scene, first):
    bot("fisher")
    if scene == "Bag":
        console.press(KEY2)
    console.step(5, hold=first)
    console.press(KEY1 | KEY2, frames=70)
    assert console.status.name == "SYSTEM"
    console.press(MENU)
    console.step(5)
    assert console.scene_name == scene
    assert [item.value for item in console.scene.progress.bag] == ["Bread"]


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
