import ast
import random
from functools import partial

import pytest

from pillbox_emulator.devices.buttons import KEY1, KEY2, LEFT
from pillbox_emulator.devices.clock import MILLISECOND

BOUNCES = ((50_000, 120_000), (900_000, 1_500_000), (4_000_000, 5_000_000))


def polls(console, changes, waits):
    """Plays (ms, mask) changes while the console polls after each of `waits`."""
    hardware = console.boot().hardware

    def begin():
        for at, mask in changes:
            hardware.clock.after(int(at * MILLISECOND), partial(hardware.buttons.hold, mask))

    hardware.clock.after(100 * MILLISECOND, begin)  # by then the statements are compiled
    return ast.literal_eval(
        console.run(f"""
            time.sleep_ms(100)
            print([time.sleep_ms(wait) or keypad.poll() for wait in {waits}])
        """)
    )


def presses(masks, button):
    return sum(bool(now & ~before & button) for before, now in zip([0, *masks], masks))  # noqa: B905


def test_each_button_has_its_bit_and_shows_at_once(bench, core, board):
    console = bench(core, board).boot()
    for bit in range(6):
        console.hardware.buttons.hold(1 << bit)
        assert console.value("keypad.poll()") == 1 << bit
        console.wait(12)


def test_button_held_at_boot_is_held(bench, core):
    console = bench(core)
    console.hardware.buttons.hold(KEY1 | LEFT)
    assert console.value("[keypad.poll(), keypad.poll()]") == [KEY1 | LEFT] * 2
    console.hardware.buttons.hold(LEFT)
    assert console.value("keypad.poll()") == LEFT


@pytest.mark.parametrize("held_ms", [6, 30])
def test_taps_within_one_long_frame_come_out_in_turn(bench, core, held_ms):
    console = bench(core)
    console.hardware.buttons.bounces = BOUNCES
    changes = [(at + d, mask) for at in (50, 120, 190) for d, mask in ((0, KEY2), (held_ms, 0))]
    assert polls(console, changes, [400] + [17] * 7) == [KEY2, 0] * 3 + [0, 0]


@pytest.mark.parametrize("seed", range(3))
def test_no_tap_is_lost_or_doubled_whatever_the_frames_take(bench, core, seed):
    dice = random.Random(seed)
    console = bench(core)
    console.hardware.buttons.bounces = BOUNCES
    console.hardware.clock.ticks_start = ((1 << 30) - 1000) * MILLISECOND  # wraps on the way
    changes, at = [], 0.0
    for index in range(80):
        at += dice.uniform(17, 60)
        changes.append((at, 0 if index % 2 else KEY1))
    waits = [dice.choice((1, 2, 3, 17, 17, 150)) for _ in range(150)] + [3000] + [1] * 80
    masks = polls(console, changes, waits)
    assert (presses(masks, KEY1), masks[-1]) == (40, 0)


def test_press_after_a_week_untouched(bench, core):
    console = bench(core).boot()
    console.hardware.clock.ticks_start += 7 * 24 * 3600 * 1000 * MILLISECOND
    assert polls(console, [(50, LEFT), (80, 0)], [200, 17]) == [LEFT, 0]
