import pytest

from pillbox_base.errors import ConsoleHalted
from pillbox_emulator.devices.buttons import KEY1, KEY2
from pillbox_emulator.devices.clock import MILLISECOND, SECOND
from pillbox_emulator.mailbox import Status
from tests.support import budgets
from tests.support.consoles import IDLE, source_rom

TIMED = """
import time
updates = draws = 0
def update():
    global updates
    updates += 1
    time.sleep_ms(%s)
def draw():
    global draws
    draws += 1
    time.sleep_ms(%s)
"""


def run(console, frames):
    """The frames a second, and the number of draws."""
    start = console.boot().hardware.clock.now
    console.step(0, frames, "auto")
    rate = frames * SECOND / (console.hardware.clock.now - start)
    return rate, int(console.core.evaluate("import main; print(main.draws)"))


def test_sixty_frames_a_second_across_the_wrap_of_both_tick_counters(power_on, core):
    console = power_on(source_rom("a.rom", TIMED % (1, 1)), core=core)
    # Both counters wrap at this moment, two seconds from now.
    console.hardware.clock.ticks_start = 2**30 * MILLISECOND - 2 * SECOND
    console.boot()
    before = int(console.core.evaluate("import time; print(time.ticks_ms())"))
    rate, draws = run(console, 180)
    assert int(console.core.evaluate("print(time.ticks_ms())")) < before
    assert (rate, draws) == (pytest.approx(60, rel=0.005), 180)


@pytest.mark.parametrize(
    ("fps", "update_us"), [(60, 0), (60, 7_000), (60, 14_000), (30, 0), (30, 30_000)]
)
def test_the_rate_is_true_from_an_empty_game_to_a_nearly_full_frame(board, fps, update_us):
    rate, dropped = budgets.frame_rate(board, update_us, fps)
    assert (rate, dropped) == (pytest.approx(fps, rel=budgets.RATE_TOLERANCE), 0)


@pytest.mark.parametrize("fps", [60, 30])
def test_a_tone_lasts_as_long_as_it_says(power_on, core, board, fps):
    main = "from pillbox import sound\nsound.tone(440, 1000)\n" + IDLE
    console = power_on(source_rom("a.rom", main, fps=fps), core=core, board=board)
    console.step(0, fps + 10, "auto")
    start, end = console.hardware.buzzer.changes
    assert end.start - start.start == pytest.approx(SECOND, abs=2 * MILLISECOND)


def test_at_30_frames_a_second_the_menu_and_held_buttons_keep_real_time(power_on):
    main = """
from pillbox import buttons, scene
def update():
    if buttons.repeated(buttons.KEY1): print(scene.frame() * 60 // scene.fps())
def draw(): pass
"""
    console = power_on(source_rom("a.rom", main, fps=30))
    console.step()
    console.step(KEY1 | KEY2, 29)
    assert console.status == Status.GAME
    assert console.output.split()[:5] == ["2", "22", "28", "32", "38"]
    console.step(KEY1 | KEY2)
    assert console.status == Status.SYSTEM
    start = console.hardware.clock.now
    console.step(0, 60)
    assert console.hardware.clock.now - start == pytest.approx(SECOND, rel=0.01)


@pytest.mark.parametrize(("update_ms", "draw_ms"), [(1, 20), (10, 10), (2, 100), (14, 12)])
def test_slow_draws_are_dropped_and_the_game_keeps_its_speed(power_on, update_ms, draw_ms):
    rate, draws = run(power_on(source_rom("a.rom", TIMED % (update_ms, draw_ms))), 600)
    assert rate == pytest.approx(60, rel=0.02)
    spare_ms = 600 * (1000 / 60 - update_ms)
    assert draws == pytest.approx(spare_ms / draw_ms, rel=0.1)


def test_slow_updates_slow_the_game_but_it_is_still_drawn(power_on):
    rate, draws = run(power_on(source_rom("a.rom", TIMED % (25, 1))), 120)
    assert rate == pytest.approx(40, rel=0.05)
    assert draws >= 30


@pytest.mark.parametrize("stall_ms", [80, 2000])
def test_no_racing_after_a_stall(power_on, stall_ms):
    console = power_on(source_rom("a.rom", TIMED % (f"{stall_ms} * (updates == 5)", 0)))
    run(console, 5)
    rate, draws = run(console, 10)
    assert (rate, draws) == (pytest.approx(60, rel=0.02), 15)


def test_the_camera_is_reset_before_each_draw(play):
    console = play("""
        from pillbox import screen
        def update(): screen.camera(9, 9)
        def draw():
            screen.pixel(0, 0)
            screen.camera(5, 5)
    """)
    console.step(0, 2)
    assert console.picture().art().count("#") == 1
    assert console.picture().ink(0, 0)


@pytest.mark.parametrize("update", ["pass", "while scene.frame(): pass"])
def test_ctrl_c_reaches_the_repl_with_the_buzzer_silent(power_on, update):
    main = f"from pillbox import scene, sound\nsound.tone(440, 9000)\ndef update():\n {update}\n"
    console = power_on(source_rom("a.rom", main + "def draw(): pass"), core="chip")
    console.step()
    console.core.run_until(console.hardware.clock.now + 50 * MILLISECOND)
    assert console.hardware.buzzer.tone.hz
    console.core.chip.usb.receive(b"\3")
    console.core.run_until(console.hardware.clock.now + 2 * SECOND)
    assert "KeyboardInterrupt" in console.output
    assert console.output.endswith(">>> ")
    assert not console.hardware.buzzer.tone.hz


def test_a_bare_except_does_not_swallow_ctrl_c(play):
    console = play(
        """
        def update():
            try:
                while True: pass
            except:
                print("swallowed")
        def draw(): pass
        """,
        core="chip",
    )
    console.core.run_until(console.hardware.clock.now + 50 * MILLISECOND)
    console.core.chip.usb.receive(b"\3")
    console.core.run_until(console.hardware.clock.now + 2 * SECOND)
    assert "swallowed" not in console.output
    assert console.output.endswith(">>> ")


def test_ctrl_c_is_not_lost_while_import_searches_the_rom(power_on):
    main = "print(1)\nfor _ in range(150):\n try: import absent\n except ImportError: pass\n"
    console = power_on(source_rom("a.rom", main + IDLE), core="chip")
    clock = console.hardware.clock
    while not console.output:
        console.core.run_until(clock.now + 5 * MILLISECOND)
    console.core.chip.usb.receive(b"\3")
    console.core.run_until(clock.now + 4 * SECOND)
    assert "KeyboardInterrupt" in console.output


def test_sys_exit_ends_a_game_as_exit_does(play, core):
    console = play(
        """
        import sys
        from pillbox import buttons, sound
        def leave():
            print("left")
            sys.exit()
        def update():
            sound.tone(440, 1000)
            if buttons.pressed(buttons.KEY1): sys.exit(3)
        def draw(): pass
        """,
        core=core,
    )
    console.step(0, 2)
    assert console.hardware.buzzer.tone.hz
    console.step(KEY1, 5)
    assert console.output.splitlines()[0] == "left"
    assert "Traceback" not in console.output
    assert console.status == Status.LAUNCHER
    assert not console.hardware.buzzer.tone.hz


def test_no_button_handler_is_left_for_a_soft_reset_to_trip_over(power_on):
    """The stm32 port makes a new heap first, and forgets the handlers only after that."""
    main = "def update(): raise KeyboardInterrupt\ndef draw(): pass"
    console = power_on(source_rom("a.rom", main), core="chip").boot()
    pins = console.hardware.gpio.pins.values()
    assert sum(bool(pin.trigger) for pin in pins) == 6
    with pytest.raises(ConsoleHalted):
        console.step()
    assert not any(pin.trigger for pin in pins)
