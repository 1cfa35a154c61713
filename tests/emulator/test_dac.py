"""The DAC and its DMA on both cores, and firmware/chips/ getting round their catches."""

from itertools import groupby

import pytest

from pillbox_base.errors import DeviceFault
from pillbox_emulator.devices.clock import SECOND
from tests.emulator.bench import Bench

SET_UP = """
from array import array
from pyb import DAC
chip.boot()
dac = DAC(1, bits=12, buffering=True)
LEFT, UNIT = 0x4002008C, 1
if "U585" in os.uname().machine:
    mem32[0x4602183C] |= 1 << 14
    LEFT, UNIT = 0x40020398, 2
ramp = array("H", range(1000, 1100))
"""
RAMP = list(range(1000, 1100))
CIRCLE = "dac.write_timed(ramp, 22048, mode=DAC.CIRCULAR)"


def listen(core, board, *lines):
    return Bench(core, board, SET_UP + "\n".join(lines), listening=True)


def heard(bench):
    """The samples after the silence in which the script starts."""
    samples = list(bench.hardware.dac.take())
    return samples[next(at for at, sample in enumerate(samples) if sample != 2048) :]


def levels(samples):
    return [level for level, _ in groupby(samples)]


def test_a_ring_goes_round_at_timer_6s_rate_and_its_register_counts_down(core, board):
    bench = listen(
        *(core, board, "time.sleep_ms(7)", CIRCLE, "time.sleep_us(1_002_000)"),
        "print(mem32[LEFT] / UNIT, pyb.Timer(6).freq())",
    )
    left, hz = bench.numbers()
    assert hz == pytest.approx({"blackpill": 150e6 / 6803, "h743": 96e6 / 4354}[board])
    assert left == pytest.approx(100 - 1.002 * hz % 100, abs=1.5)
    dac, clock = bench.hardware.dac, bench.hardware.clock
    samples = dac.take()
    assert dac.rate == 22_049
    assert len(samples) == pytest.approx(clock.now * hz / SECOND, abs=2)
    first = samples.index(1000)
    assert samples[first - 1] == 248, "its register holds 0 until the first sample is fetched"
    assert list(samples[first : first + 22_000]) == RAMP * 220
    assert not dac.take()


def test_one_pass_ends_on_its_last_sample_and_8_bits_are_the_upper_ones(core, board):
    bench = listen(
        *(core, board, "dac.init(8)", "dac.write(128)", "data = bytes([20, 30, 40])"),
        *("dac.write_timed(data, 22048)", "time.sleep_ms(5)", "print(mem32[LEFT])"),
    )
    assert bench.numbers() == [0]
    assert levels(heard(bench)) == [320, 480, 640]


def test_only_the_output_buffer_keeps_away_from_the_rails(core):
    bench = listen(
        *(core, "h743", "for buffering in (True, False):", " dac.init(12, buffering=buffering)"),
        *(" for level in (0, 4095, 4096 + 500):", "  dac.write(level)", "  time.sleep_ms(2)"),
        *(" data = array('H', [4000, 100, 0xF400])", " dac.write_timed(data, 22048)"),
        " time.sleep_ms(2)",
    )
    bench.run()
    assert levels(heard(bench)) == [248, 3847, 500, 3847, 248, 1024, 0, 4095, 500, 4000, 100, 1024]


@pytest.mark.parametrize("stop", ["dac.deinit()", "DAC(1, bits=12)", "machine.soft_reset()"])
def test_once_stopped_the_pin_keeps_its_level_and_time_goes_on(core, stop):
    bench = listen(
        *(core, "h743", "if not mem32[chip.MAILBOX]:", " mem32[chip.MAILBOX] = 1"),
        *(f" {CIRCLE}", " time.sleep_us(2000)", f" {stop}", "time.sleep_ms(50)"),
    )
    bench.hardware.prepare_mailbox()
    bench.run()
    samples = heard(bench)
    assert len(set(samples[-1000:])) == 1 and samples[-1] in RAMP


def test_the_h743_plays_stale_samples_but_for_the_lines_that_are_cleaned(core, board):
    bench = listen(
        *(core, board, CIRCLE, "for index in range(100): ramp[index] = 3000"),
        "from uctypes import addressof",
        "print(addressof(ramp) % 32 // 2)",
        "if UNIT == 1: mem32[0xE000EF68] = addressof(ramp) + 2 * 50",
        "time.sleep_ms(20)",
    )
    (skew,) = map(int, bench.numbers())
    fresh = range((50 + skew) // 16 * 16 - skew, 100)[:16] if board == "h743" else range(100)
    expected = [3000 if index in fresh else RAMP[index] for index in range(100)]
    assert sorted(heard(bench)[-100:]) == sorted(expected)


def test_the_chips_own_dac_starts_with_no_click_and_flushes_round_the_rings_end(core, board):
    script = """
        from array import array
        chip.boot()
        ring = array("H", [2048] * 256)
        dac = chip.Dac(ring, 22048)
        time.sleep_us(4000)
        print(dac.position())
        for index in range(-21, 19):
            ring[index] = 3000
        dac.flush(256 - 21, 40)
        time.sleep_ms(15)
    """
    bench = Bench(core, board, script, listening=True)
    assert bench.numbers() == pytest.approx([4000 * 0.022049], abs=2)
    samples = heard(bench)
    assert samples[:41] == [3000] * 40 + [2048] and set(samples) == {2048, 3000}


def test_the_length_of_a_long_buffer_is_cut_to_16_bits(core, board):
    bench = listen(
        *(core, board, "for samples in (40_000, 70_000):", " data = bytearray(2 * samples)"),
        *(" dac.write_timed(data, 10)", " print(mem32[LEFT] // UNIT)", " dac.deinit()"),
    )
    assert bench.numbers() == {"blackpill": [7232, 4464], "h743": [40_000, 4464]}[board]


def test_lightsleep_stops_a_silent_ring_and_the_timers(core):
    bench = listen(
        *(core, "h743", "ramp = array('H', [2048] * 2000)", CIRCLE),
        *("pyb.Timer(2, freq=50, callback=print)", "machine.lightsleep(30)", "print(mem32[LEFT])"),
    )
    bench.hardware.battery.millivolts = 2800
    assert bench.numbers() == pytest.approx([2000], abs=15)
    assert len(bench.hardware.dac.take()) > 0.030 * 22_049


FAULTS = [
    ("blackpill", "pyb.DAC(1).write(1)", "HFSEL"),
    ("blackpill", "mem32[0x4602183C] |= 1 << 14; pyb.DAC(1).write_timed(b'1', 9)", "HFSEL"),
    ("blackpill", "pyb.DAC(2)", "one channel"),
    ("blackpill", "mem32[0xE000EF68] = 0x24000000", "no model"),
    ("h743", f"{SET_UP}{CIRCLE}; machine.lightsleep(5)", "middle of a sound"),
    ("h743", f"{SET_UP}dac.write_timed(ramp, 0)", "above 0"),
]


@pytest.mark.parametrize(("name", "script", "reason"), FAULTS, ids=[row[2] for row in FAULTS])
def test_what_would_go_wrong_on_a_board_stops_the_run(core, name, script, reason):
    bench = Bench(core, name, script)
    bench.hardware.battery.millivolts = 2800
    with pytest.raises(DeviceFault, match=reason):
        bench.run()


def test_a_buffer_must_be_kept_while_it_plays(core):
    bench = listen(
        *(core, "blackpill", "def play(data, mode): dac.write_timed(data, 22048, mode=mode)"),
        *("play(ramp, DAC.CIRCULAR)", "gc.collect()", "print('kept')"),
        *("play(bytearray(20), DAC.NORMAL)", "time.sleep_ms(5)", "gc.collect()", "print('over')"),
        *("play(bytearray(200), DAC.CIRCULAR)", "play(b'', DAC.NORMAL)", "gc.collect()"),
        *("play(bytearray(200), DAC.CIRCULAR)", "sorted(range(9))", "gc.collect()"),
    )
    with pytest.raises(DeviceFault, match="freed"):
        bench.run()
    assert "".join(bench.printed).split() == ["kept", "over"]


def test_wrong_arguments_are_the_ports_errors(core):
    script = "attempt(lambda: pyb.DAC(3))\nattempt(lambda: pyb.DAC(1, bits=10))"
    assert Bench(core, "h743", script).run() == [
        "ValueError DAC(3) doesn't exist",
        "ValueError unsupported bits",
    ]


WATCHING_THE_CLOCK = """
    import random, time
    from pillbox import sound
    sound.play_music(sound.tune("c e g track @bass c3/2 g"))
    def update():
        print(time.ticks_us(), random.getrandbits(8), sound.position(), sound.playing())
        if random.random() < 0.2:
            time.sleep_ms(70)
    def draw():
        print(time.ticks_us())
"""


def test_listening_changes_nothing_that_a_game_sees(play, core):
    listened, unheard = consoles = [
        play(WATCHING_THE_CLOCK, core=core, board="h743", listening=listening)
        for listening in (True, False)
    ]
    for console in consoles:
        console.step(frames=30, draw="auto")
    assert listened.output == unheard.output
    assert listened.core.usage() == unheard.core.usage()
    assert len(set(listened.hardware.dac.take())) > 10
    assert not unheard.hardware.dac.take()
    if core == "host":
        assert not unheard.core.module("pillbox._sound.mixer"), "it mixes only for a listener"
