"""What is saved when play ends without Quit, and what the SDK remembers by itself."""

from pillbox_emulator.console import MENU
from pillbox_emulator.devices.buttons import DOWN, KEY1, KEY2, UP
from pillbox_emulator.mailbox import Status
from tests.support.consoles import choose, shows, source_rom, tap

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
