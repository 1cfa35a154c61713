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


def levels(console):
    hardware = console.hardware
    return round(hardware.buzzer.tone.duty, 2), hardware.panel.contrast, hardware.backlight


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
    assert changed[1] == contrast + 2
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
        "from firmware.parts import card; assert card.store('settings').write(b'\\2' * 9)"
    )
    console = power_on(GAME, card=tmp_path)
    console.step(0, 2)
    assert levels(console) == defaults


def test_settings_hold_without_a_card_and_the_player_is_told(power_on):
    console = power_on(GAME)
    choose(console, "Contrast")
    contrast = console.hardware.panel.contrast
    console.hardware.card.eject()
    tap(console, LEFT, KEY2)
    assert shows(console, "Cannot save")
    quit_game(console)
    console.step(0, 150)
    assert console.status == Status.LAUNCHER
    assert console.hardware.panel.contrast == contrast - 1


def test_it_works_in_the_last_5000_bytes_and_its_settings_still_reach_the_card(power_on, tmp_path):
    main = """
import gc
hoard = [bytearray(400) for _ in range(60)]
while gc.collect() or gc.mem_free() > 5000:
    hoard.append(bytearray(400))
def update(): pass
def draw(): pass
"""
    console = power_on(source_rom("a.rom", main), core="chip", card=tmp_path)
    choose(console, "Backlight")
    assert shows(console, "Backlight")
    tap(console, LEFT, LEFT, DOWN, KEY1)
    console.step(0, 160)
    assert console.status == Status.LAUNCHER
    console.close()
    assert power_on(card=tmp_path).boot().hardware.backlight == 0


def test_a_game_that_filled_the_heap_can_be_left(power_on):
    main = """
hoard = None
def update():
    global hoard
    try:
        while not hoard or hoard[1]:
            hoard = (hoard, 1)
    except MemoryError:
        pass
def draw(): pass
def leave(): print("left")
"""
    console = power_on(source_rom("a.rom", main), core="chip")
    console.step(KEY1 | KEY2, 62)
    assert console.output.startswith("left\n")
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
    assert console.output.split() == ["start", "False", "True"]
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
    main = """
from pillbox import save, scene, screen
hoard = None
def update():
    global hoard
    if scene.frame() == 1:
        try:
            while True:
                hoard = (hoard, 1)
        except MemoryError:
            save.store(1)
def draw(): screen.clear()
"""
    console = power_on(source_rom("a.rom", main), core="chip")
    console.step(0, 4)
    assert shows(console, "Cannot save")
    console.step(0, 150)
    assert not shows(console, "Cannot save")
    assert console.status == Status.GAME
