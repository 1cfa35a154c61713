import pytest

from pillbox_emulator.console import MENU
from pillbox_emulator.devices.buttons import DOWN, KEY1, KEY2, LEFT, RIGHT, UP
from pillbox_emulator.mailbox import Status
from tests.support.consoles import choose, quit_game, shows, source_rom, tap

GAME = source_rom(
    "game.rom",
    """
from pillbox import buttons, save, scene, screen, sound
print("start")
seen = 0
screen.text("Drawn once", 0, 50)
def update():
    global seen
    seen += buttons.held(63) or buttons.released(63) or buttons.repeated(63)
    if not scene.frame(): sound.tone(440, 9000)
    if buttons.pressed(buttons.UP): print(save.store({"best": scene.frame()}))
def draw(): pass
def leave(): print("leave", scene.frame())
""",
)

FILL_THE_HEAP = """
hoard = None
def fill():
    global hoard
    for size in (4000, 200, 0):
        try:
            while True:
                hoard = (hoard, bytes(size) if size else 0)
        except MemoryError:
            pass
"""


def levels(console):
    hardware = console.hardware
    return round(hardware.buzzer.tone.duty, 2), hardware.panel.volts[0], hardware.backlight


def test_both_keys_open_it_and_the_game_goes_on_untouched(power_on, core):
    console = power_on(GAME, core=core)
    console.step(KEY1 | KEY2, 59)
    assert console.status == Status.GAME
    before = console.picture()
    console.step(KEY1 | KEY2, 100)
    assert console.status == Status.SYSTEM
    assert shows(console, "Resume")
    assert not console.hardware.buzzer.tone.hz
    console.step(0)
    console.step(KEY2)
    console.step(KEY2, 100)
    console.step(0, 5)
    assert console.status == Status.GAME
    assert console.picture() == before
    assert console.hardware.buzzer.tone.hz == pytest.approx(440, abs=1)
    assert console.core.evaluate("import main; print(main.seen)") == "60\n"


def test_the_pc_opens_and_closes_it_and_each_game_frame_has_one_update(power_on):
    console = power_on(GAME).boot()
    game_frames = 0
    for held in (0, MENU, 0, 0, MENU, 0, MENU, 0, UP, KEY1):
        game_frames += console.status == Status.GAME
        console.step(held)
    assert console.output.splitlines() == ["start", f"leave {game_frames}"]
    assert console.status == Status.LAUNCHER


def test_restart_lets_the_game_leave_first(power_on, core):
    console = power_on(GAME, core=core)
    choose(console, "Restart")
    tap(console, KEY1)
    assert [line for line in console.output.splitlines() if "reboot" not in line] == [
        "start",
        "leave 1",
        "start",
    ]


def test_settings_take_effect_and_outlive_the_power(power_on, core, tmp_path):
    console = power_on(GAME, core=core, card=tmp_path)
    console.step(0, 2)
    volume, contrast, backlight = levels(console)
    choose(console, "Volume")
    tap(console, LEFT, DOWN, RIGHT, RIGHT, DOWN, *[RIGHT] * 5, KEY2)
    changed = levels(console)
    assert 0 < changed[0] < volume
    assert changed[1] > contrast
    assert changed[2] == 1 > backlight > 0
    console.close()
    console = power_on(GAME, core=core, card=tmp_path)
    console.step(0, 2)
    assert levels(console) == changed


def test_a_game_that_just_ends_leaves_the_card_alone(power_on, tmp_path):
    console = power_on(GAME, card=tmp_path)
    quit_game(console)
    assert console.status == Status.LAUNCHER
    assert not list(tmp_path.iterdir())


def test_settings_of_another_version_give_the_defaults(power_on, tmp_path):
    console = power_on(GAME, card=tmp_path)
    console.step(0, 2)
    defaults = levels(console)
    console.core.evaluate(
        "from firmware.parts import build; build().store('settings').write(b'\\3' * 41)"
    )
    console = power_on(GAME, card=tmp_path)
    console.step(0, 2)
    assert levels(console) == defaults


def test_settings_hold_without_a_card_and_the_player_is_told(power_on):
    console = power_on(GAME)
    choose(console, "Contrast")
    before = console.hardware.panel.contrast
    console.hardware.card.eject()
    tap(console, LEFT, KEY2)
    contrast = console.hardware.panel.contrast
    assert shows(console, "Cannot save")
    quit_game(console)
    console.step(0, 150)
    assert console.status == Status.LAUNCHER
    assert console.hardware.panel.contrast == contrast < before


def test_a_game_that_filled_the_heap_can_be_quit(power_on):
    main = FILL_THE_HEAP + "def leave(): print('left')\ndef draw(): pass\nupdate = fill"
    console = power_on(source_rom("a.rom", main), core="chip")
    quit_game(console)
    assert console.output == "left\n"
    assert console.status == Status.LAUNCHER


@pytest.mark.parametrize("fault", ["pulled", "failing", "flat battery"])
def test_a_failed_save_is_told_and_the_game_goes_on(power_on, core, fault):
    console = power_on(GAME, core=core)
    console.step()
    before = console.picture()
    card, storage = console.hardware.card, console.hardware.card.storage
    card.fail_writes = fault == "failing"
    console.hardware.battery.millivolts = 1900 * (fault == "flat battery")
    if fault == "pulled":
        card.eject()
    tap(console, UP)
    assert shows(console, "Cannot save")
    assert shows(console, {"pulled": "No card", "failing": "error"}.get(fault, "too low"))
    card.fail_writes = False
    console.hardware.battery.millivolts = 0
    card.insert(storage)
    tap(console, UP)
    console.step(0, 150)
    start, why, *results = console.output.splitlines()
    assert (start, results) == ("start", ["False", "True"]) and why.startswith("Cannot save: ")
    assert console.picture() == before


def test_a_save_that_fails_on_leaving_is_told_before_the_launcher(play):
    console = play("""
        from pillbox import save, scene
        def update(): scene.exit()
        def draw(): pass
        def leave(): save.store(1)
    """)
    console.hardware.card.eject()
    console.step(0, 100)
    assert shows(console, "Cannot save")
    assert console.status == Status.SYSTEM
    console.step(0, 60)
    assert console.status == Status.LAUNCHER


def test_a_save_that_fails_for_lack_of_heap_is_told(power_on):
    main = f"""
from pillbox import save, scene, screen
{FILL_THE_HEAP}
more_than_the_reserve = "x" * 30_000
def update():
    if scene.frame() == 1:
        fill()
        save.store(more_than_the_reserve)
def draw(): screen.clear()
"""
    console = power_on(source_rom("a.rom", main), core="chip")
    console.step(0, 4)
    assert shows(console, "Cannot save")
    console.step(0, 150)
    assert not shows(console, "Cannot save")
    assert console.status == Status.GAME
