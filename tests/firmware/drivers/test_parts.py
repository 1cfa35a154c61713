import pytest


def test_buzzer_keeps_its_duty_across_pitches(bench, core, board):
    console = bench(core, board).boot()
    buzzer = console.hardware.buzzer
    assert not buzzer.changes
    for hz in (40, 8000, 440):
        console.run(f"buzzer.play({hz})")
        assert buzzer.tone[1:] == pytest.approx((hz, 0.5), rel=0.002)
    console.run("buzzer.play(0)")
    assert buzzer.tone.hz == 0


def test_volume_and_backlight_rise_with_the_level(bench, core, board):
    console = bench(core, board)
    console.run("buzzer.play(440)")
    duties = []
    for level in range(5):
        console.run(f"buzzer.set_level({level}); backlight.set_level({level})")
        duties.append((console.hardware.buzzer.tone.duty, console.hardware.backlight))
    for column in zip(*duties, strict=True):
        assert list(column) == sorted(set(column))
    assert (duties[0], duties[4][1]) == ((0, 0), 1)


@pytest.mark.parametrize("rail", [3300, 2900])
def test_battery_reads_true_on_a_sagging_rail(bench, core, board, rail):
    console = bench(core, board)
    battery = console.hardware.battery
    battery.rail_millivolts = rail
    assert console.value("battery.millivolts()") == 0
    for battery.millivolts in (1900, 3100):
        assert console.value("battery.millivolts()") == pytest.approx(battery.millivolts, abs=15)


def test_cold_boots_differ_in_entropy_though_not_in_timing(bench, core, board):
    values = set()
    for noise in range(3):
        console = bench(core, board)
        console.hardware.battery.noise.seed(noise)
        values.add(console.value("battery.entropy()"))
    assert len(values) == 3
    assert max(values) < 1 << 30
