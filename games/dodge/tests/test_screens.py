import pytest

from pillbox_emulator.mailbox import Status
from pillbox_tools.testing import KEY1, KEY2, LEFT, MENU
from pillbox_tools.testing.pacing import dropped_draws_while

from . import bot
from .stage import add_junk, calm_sea, catch, end


@pytest.mark.pillbox(save={"best": 123})
def test_the_title_shows_the_controls_and_the_best_to_music(console):
    console.step(30)
    for text in ("Move", "Laser", "Pause", "Start", "Best", "123"):
        assert console.shows_text(text), text
    assert len(console.sounds) > 1


def test_key_2_pauses_the_junk_and_the_power(console):
    game = calm_sea(console)
    catch(console, bot.SLOW)
    game.junk[0].speed = 1
    before = game.junk[0].y, game.power_time.left, game.crab.x
    console.press(KEY2)
    console.press(LEFT, 30)
    assert console.shows_text("PAUSED")
    assert (game.junk[0].y, game.power_time.left, game.crab.x) == before
    console.press(KEY2)
    assert game.junk[0].y > before[0]


@pytest.mark.pillbox(save={"best": 50})
@pytest.mark.parametrize(("dodges", "best"), [(49, 50), (50, 50), (77, 77)])
def test_the_end_screen_shows_the_count_and_keeps_the_best(console, dodges, best):
    calm_sea(console)
    end(console, dodges)
    assert console.shows_text(str(dodges)) and console.shows_text("50")
    assert console.shows_text("New best!") == (dodges > 50)
    assert console.save == {"best": best}


@pytest.mark.parametrize("won", [False, True])
def test_key_2_plays_again_from_nothing_but_not_at_once(console, won):
    calm_sea(console)
    catch(console, bot.FAST)
    end(console, 300 if won else 40, won)
    for _ in range(10):
        console.press(KEY1)
        console.press(KEY2)
    assert console.scene_name == "Ending"
    console.step(25)
    assert console.shows_text("Play again")
    console.press(KEY2)
    game = console.scene
    assert (game.dodges, game.crab.health, len(game.junk), game.power) == (0, 10, 1, None)
    assert not console.module("pillbox.sound").playing(music=False)


def test_quitting_keeps_the_best(console):
    calm_sea(console).dodges = 31
    console.module("pillbox.scene").exit()
    console.step()
    assert console.save == {"best": 31}


@pytest.mark.pillbox(core="chip", draw=False)
def test_on_the_chip_the_best_survives_a_restart_and_the_menu_has_room(console):
    calm_sea(console)
    console.press(MENU)
    assert console.status == Status.SYSTEM
    console.press(MENU)
    end(console, 87)
    console.restart()
    console.draw = True
    console.step()
    assert console.shows_text("87")


def test_a_paused_game_keeps_its_record_when_play_may_end_and_then_goes_on(console):
    calm_sea(console).dodges = 39
    console.press(KEY2)
    console.module("pillbox._runtime").keep_scenes()  # as sleep does, or a page that is hidden
    assert console.save == {"best": 39}
    console.press(KEY2)
    end(console, 39)
    assert console.shows_text("New best!")


@pytest.mark.pillbox(save={"best": 20})
def test_from_the_title_on_it_needs_no_card(console):
    console.step()
    console.hardware.card.eject()
    calm_sea(console)
    for dodges, won in ((31, False), (300, True)):
        end(console, dodges, won)
        console.step(200)  # the notice goes
        assert console.shows_text("New best!") and console.shows_text("31")
        console.press(KEY2)
        console.step(100)


@pytest.mark.pillbox(core="chip", board="blackpill")
def test_the_slower_board_draws_every_frame_of_a_full_sea(console):
    game = bot.start(console)
    for _ in range(7):
        add_junk(console)
    game.dodges, game.power = 200, bot.SHIELD
    game.power_time.start(480)
    game.next_bubble.start(1)
    assert dropped_draws_while(console, [LEFT, LEFT | KEY1] * 150) == []
    assert game.dodges > 205
