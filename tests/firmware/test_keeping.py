"""What is saved when play ends without Quit, and what the SDK remembers by itself."""

from pillbox_emulator import saves
from pillbox_emulator.console import MENU
from pillbox_emulator.devices.buttons import DOWN, KEY1, KEY2, LEFT, UP
from pillbox_emulator.mailbox import Status
from tests.support.consoles import IDLE, choose, quit_game, shows, source_rom, tap

SWITCHED = """
from pillbox import pause, save, sound
print(sound.music_muted, sound.effects_muted, save.load("nothing"))
def update(): pause.check()
def draw(): pass
"""


def restart(console):
    choose(console, "Restart")
    tap(console, KEY1)
    console.step(0, 2)


def test_the_sound_switches_are_remembered_beside_any_value(power_on, core):
    console = power_on(source_rom("game.rom", SWITCHED), core=core)
    tap(console, 0, KEY2, UP)
    restart(console)
    console.core.evaluate("from pillbox import save; save.store([1, 2])")
    tap(console, KEY2, DOWN)
    restart(console)
    tap(console, KEY2, UP, DOWN)
    restart(console)
    assert console.output.splitlines() == [
        "False False nothing",
        "True False nothing",
        "True True [1, 2]",
        "False False [1, 2]",
    ]


def test_a_game_adds_items_to_the_system_menu(power_on, core):
    main = """
from pillbox import scene
for number in range(5):
    scene.add_menu_item("Item %d" % number, lambda number=number: print(number, scene.frame() > 9))
scene.remove_menu_item("Item 0")
def update(): pass
def draw(): pass
def keep(): print("keep")
def leave(): print("leave")
"""
    console = power_on(source_rom("game.rom", main), core=core)
    console.step(0, 20)
    tap(console, MENU, DOWN)
    assert shows(console, "Item 4") and not shows(console, "Item 0")
    tap(console, KEY1)
    assert console.status == Status.GAME
    tap(console, MENU, UP)
    assert shows(console, "Quit")
    tap(console, KEY1)
    assert console.output.splitlines() == ["1 True", "keep", "leave"]


SCORING = """
from pillbox import buttons, pause, saved, scene, sound
score = 0
sound.play_music(sound.tune("a4:9000"))
def update():
    global score
    score += buttons.pressed(buttons.KEY1)
    pause.check()
def draw(): pass
def keep(): saved.record(score)
"""


def best(console):
    console.core.sync_card()
    return (saves.read_save(console.card, "test") or {}).get("best")


def test_sleep_keeps_a_paused_games_record_and_an_open_menus_setting(power_on, core):
    console = power_on(source_rom("game.rom", SCORING), core=core)
    console.hardware.battery.millivolts = 2800
    tap(console, 0, KEY1, KEY1, KEY2)
    choose(console, "Volume")
    tap(console, LEFT)
    console.core.evaluate("from firmware import shell; shell.IDLE_SECONDS = 1")
    console.step(0, 60)
    assert console.status == Status.ASLEEP
    assert best(console) == 2 and saves.read_data(console.card, "settings")
    tap(console, UP, KEY2)
    assert shows(console, "PAUSED") and not console.hardware.buzzer.tone.hz
    tap(console, KEY2)
    assert console.status == Status.GAME and console.hardware.buzzer.tone.hz


def test_a_battery_that_is_running_flat_keeps_the_record_while_it_can(power_on):
    console = power_on(source_rom("game.rom", SCORING))
    kept = []
    for millivolts, seconds in ((2500, 1), (2150, 1), (2150, 1), (2050, 1), (2020, 10), (1900, 11)):
        console.hardware.battery.millivolts = millivolts
        tap(console, 0, KEY1)
        console.step(0, 60 * seconds, "never")
        kept.append(best(console))
    assert kept == [None, 2, 2, 4, 5, 5]


def test_a_pc_can_ask_for_the_same_between_two_frames(power_on, core):
    console = power_on(source_rom("game.rom", SCORING), core=core)
    tap(console, 0, KEY1)
    console.keep()
    assert best(console) == 1
    assert console.core.evaluate("from pillbox import scene; print(scene.frame())") == "6\n"


def test_leave_runs_only_when_the_scene_is_left(power_on, core):
    console = power_on(source_rom("game.rom", IDLE + "def leave(): print('left')"), core=core)
    console.step()
    console.keep()
    assert console.output == ""
    quit_game(console)
    assert console.output == "left\n"


def test_a_record_that_the_card_missed_is_written_on_quit(power_on, core):
    console = power_on(source_rom("game.rom", SCORING), core=core)
    tap(console, 0, KEY1)
    console.hardware.card.fail_writes = True
    console.keep()
    console.step()
    assert shows(console, "Cannot save") and best(console) is None
    console.hardware.card.fail_writes = False
    quit_game(console)
    assert best(console) == 1
