from pillbox_emulator import mailbox
from pillbox_emulator.devices.buttons import KEY1, KEY2, LEFT
from pillbox_emulator.devices.clock import SECOND
from pillbox_emulator.mailbox import Status
from tests.support.consoles import shows, source_rom, tap

IDLE_FRAMES = 3 * 60 * 60
GAME = source_rom(
    "game.rom",
    """
from pillbox import buttons, scene, screen, sound
def update():
    if scene.frame() % 60 == 0: sound.tone(440, 2000)
    if buttons.held(63) or buttons.released(63): print("key")
def draw(): screen.text("Awake", 0, 0)
""",
)


def nearly_idle(console):
    console.boot().core.evaluate("from firmware import shell; shell.IDLE_SECONDS = 2")


def test_it_sleeps_after_three_idle_minutes_on_battery(power_on):
    console = power_on(GAME)
    console.hardware.battery.millivolts = 2800
    console.step(0, IDLE_FRAMES - 60, "never")
    assert console.status == Status.GAME
    console.step(0, 120)
    assert console.status == Status.ASLEEP


def test_asleep_all_is_off_and_the_waking_press_is_not_the_games(power_on, core, board):
    console = power_on(GAME, core=core, board=board)
    hardware = console.hardware
    hardware.battery.millivolts = 2800
    nearly_idle(console)
    backlight = hardware.backlight
    console.step(0, 130)
    assert console.status == Status.ASLEEP
    assert not (hardware.panel.lit or hardware.backlight or hardware.buzzer.tone.hz)
    assert not hardware.dac.is_sounding
    assert bool(hardware.dozes) == (board == "h743"), "only that chip may be stopped"
    console.step(KEY1, 10)
    console.step(0, 2)
    assert console.status == Status.GAME
    assert shows(console, "Awake")
    assert hardware.backlight == backlight
    assert hardware.buzzer.tone.hz
    assert console.output == ""


def test_a_pc_gets_in_while_it_sleeps(power_on, board):
    console = power_on(GAME, core="chip", board=board)
    hardware = console.hardware
    hardware.battery.millivolts, hardware.battery.usb_too = 2800, True
    nearly_idle(console)
    console.step(0, 130)
    assert console.status == Status.ASLEEP
    console.core.chip.usb.receive(b"\3")
    console.core.run_until(hardware.clock.now + 2 * SECOND)
    assert console.output.endswith(">>> ")


def test_it_wakes_into_the_menu_that_it_slept_in(power_on):
    console = power_on(GAME)
    console.hardware.battery.millivolts = 2800
    console.step(KEY1 | KEY2, 61)
    console.step(0, 61)
    nearly_idle(console)
    console.step(0, 130)
    assert console.status == Status.ASLEEP
    tap(console, KEY1)
    assert console.status == Status.SYSTEM
    assert not console.hardware.buzzer.tone.hz


def test_it_never_sleeps_or_warns_on_usb_power(power_on):
    console = power_on(GAME)
    nearly_idle(console)
    console.step(0, 130)
    assert console.status == Status.GAME
    assert not shows(console, "Battery low")


def test_the_gauge_falls_and_a_low_battery_is_announced(power_on):
    console = power_on(roms=[GAME])
    gauges = []
    for millivolts in (3100, 2700, 2500, 2300, 2100):
        assert not shows(console, "Battery low")
        console.hardware.battery.millivolts = millivolts
        console.step(LEFT, 61)
        gauges.append(console.picture().art(110, 0, 18, 9).count("."))
    assert gauges == sorted(set(gauges), reverse=True)
    assert shows(console, "Battery low")


def test_power_on_trusts_nothing_in_the_mailbox(power_on, core):
    """Its check word can outlive a short break in the supply that turns the rest to noise."""
    console = power_on(roms=[GAME], core=core, seed=False)
    console.hardware.mailbox[mailbox.CHECK] = mailbox.VALID
    console.hardware.mailbox[:18] = [0xFFFFFFFF] * 18
    console.hardware.buttons.hold(LEFT)
    console.boot().step(LEFT, 2)
    assert shows(console, "Then let go!")
    console.step(0, 2)
    assert shows(console, "game")
    assert console.hardware.backlight == power_on().boot().hardware.backlight


def test_the_launcher_does_not_wait_for_the_clock_crystal(power_on):
    """On a Black Pill `import random` does, for up to a second after power-on."""
    console = power_on(roms=[GAME], core="chip", seed=False)
    console.step()
    assert shows(console, "game")
    assert console.hardware.clock.now < SECOND
