"""Each fault of the two boards' ports, on both cores, and firmware/chips/ getting round it."""

import dataclasses

import pytest

from pillbox_base.board import board_names, load_board
from pillbox_base.errors import ConsoleHalted, DeviceFault
from pillbox_emulator import mailbox
from pillbox_emulator.console import Console
from pillbox_emulator.devices.battery import LEAKAGE_MILLIVOLTS
from pillbox_emulator.devices.card import MemoryStorage
from pillbox_emulator.devices.clock import MILLISECOND, SECOND
from tests.emulator.bench import Bench

UNCACHE_FILES = """
mem32[0xE000EDC0] = 0x44
mem32[0xE000ED9C] = 0x08100003
mem32[0xE000EDA0] = 0x0BFFFFE1
mem32[0xE000ED94] = 5
"""
CACHE_ON = "mem32[0x40030400] |= 1\n"


@pytest.fixture(params=board_names())
def board(request):
    return load_board(request.param)


HELD = "bus = panel_bus(polarity={0}, phase={0}); chip.hold_spi_pins(WIRING['panel_spi'])\n".format
FAULTS = [
    ("blackpill", CACHE_ON + UNCACHE_FILES, "before the MPU"),
    ("blackpill", UNCACHE_FILES.replace("0x44", "0xAA") + CACHE_ON, "before the MPU"),
    ("blackpill", UNCACHE_FILES.replace("0BFFFFE1", "08100FE1") + CACHE_ON, "before the MPU"),
    ("blackpill", "chip.boot(); mem32[0xE000ED94] = 0", "before the MPU"),
    ("blackpill", "mem32[0xE000ED94] = 1", "default map"),
    ("blackpill", "mem32[0x40022000] = 1 << 8", "wait states"),
    ("blackpill", "a = ADC('B0'); mem32[0x4202801C] = 1 << 15; a.read_u16()", "clock"),
    (
        "blackpill",
        "a = ADC('B0'); mem32[0x4202801C] = 1 << 15; mem32[0x42028308] = 2 << 18; a.read_u16()",
        "regulator",
    ),
    ("blackpill", "g = chip.Gauge('B0'); mem32[0x42028308] |= 1 << 18; g.millivolts()", "clock"),
    ("blackpill", "machine.lightsleep(10)", "voltage"),
    ("blackpill", "machine.freq(100_000_000)", "wrong clock"),
    ("blackpill", "pyb.Timer(17, freq=10, callback=print)", "hangs"),
    ("blackpill", "pyb.Timer(5, freq=10, callback=print)", "null pointer"),
    ("h743", "pyb.Timer(5, freq=10).callback(print)", "null pointer"),
    ("blackpill", "machine.bootloader()", "broken"),
    ("blackpill", HELD(1) + "bus.write(bytes(1023))", "1,022"),
    ("blackpill", HELD(1) + "bus.write(b'1')", "one byte"),
    ("blackpill", HELD(1) + "bus.init(baudrate=1000000); bus.write(b'12')", "float"),
    ("blackpill", "panel_bus(); mem32[0x4600200C] = 1 << 31", "CFG2"),
    ("h743", HELD(0) + "bus.write(b'12')", "mode 3"),
    ("h743", "panel_bus(polarity=1, phase=1).write(b'12')", "float"),
    ("h743", "machine.freq(192_000_000)", "all four"),
    ("h743", "machine.freq(*[480_000_000] * 4)", "limits"),
    ("h743", "SPI(3)", "/flash"),
    ("h743", "ADC('C4').read_u16()", "too fast"),
    ("h743", "pyb.ADCAll(12)", "mask"),
    ("h743", "machine.lightsleep(10)", "USB"),
    ("h743", "machine.mem8[chip.MAILBOX] = 1", "whole words"),
    ("h743", "card_bus(10_000_000, polarity=1, phase=1).write(b'1')", "mode 0 or 3"),
]


@pytest.mark.parametrize(("name", "script", "reason"), FAULTS, ids=[row[2] for row in FAULTS])
def test_what_would_wreck_a_board_stops_the_run(core, name, script, reason):
    with pytest.raises(DeviceFault, match=reason):
        Bench(core, name, script).run()


def test_the_h743_can_enter_its_bootloader(core):
    with pytest.raises(ConsoleHalted, match="DFU"):
        Bench(core, "h743", "machine.bootloader()").run()


def test_heap_flash_floats_and_generator_are_the_boards(core, board):
    script = """
        size, _, clusters = os.statvfs("/flash")[:3]
        print(gc.mem_free() + gc.mem_alloc(), size, size * clusters)
        print(+hasattr(os, "urandom"), +hasattr(pyb, "rng"), sys.implementation._mpy >> 10)
    """
    *sizes, urandom, rng, architecture = Bench(core, board, script).numbers()
    assert sizes == [board.chip[key] for key in ("heap", "flash_cluster", "flash_usable")]
    assert urandom == rng == (board.name == "h743")
    if core == "chip":
        assert architecture == {"blackpill": 7, "h743": 8}[board.name]  # armv7emsp, armv7emdp


def test_a_core_reports_the_name_and_version_that_it_is_given(core):
    board = load_board()
    old = {"machine": "PYBv1.1 with STM32F405RG", "version": "1.22.2"}
    script = """
        print(os.uname().machine, os.uname().release)
        print(sys.implementation._machine, sys.implementation.version[:3])
    """
    assert Bench(core, dataclasses.replace(board, chip=board.chip | old), script).run() == [
        "PYBv1.1 with STM32F405RG 1.22.2",
        "PYBv1.1 with STM32F405RG (1, 22, 2)",
    ]


def test_boot_sets_the_speed_which_only_a_hard_reset_undoes(core, board):
    script = """
        boots = mem32[chip.MAILBOX]
        mem32[chip.MAILBOX] = boots + 1
        if boots == 0:
            chip.boot()
        if boots < 2:
            (machine.soft_reset, machine.reset)[boots]()
    """
    bench = Bench(core, board, script)
    hardware, mcu, soft_reset = bench.hardware, bench.hardware.mcu, bench.hardware.soft_reset
    speeds = [mcu.instruction_ps]
    hardware.soft_reset = lambda: (soft_reset(), speeds.append(mcu.instruction_ps))
    hardware.prepare_mailbox()
    bench.run()
    at_reset = {"blackpill": 3.0e12 / 150e6, "h743": 1.8e12 / 480e6}[board.name]
    assert speeds == pytest.approx([at_reset, *[1000 * board.instruction_ns] * 2])
    assert mcu.instruction_ps == at_reset


def test_the_u585_needs_its_prefetch_as_well_as_its_cache(core):
    bench = Bench(core, "blackpill", UNCACHE_FILES + CACHE_ON)
    bench.run()
    assert bench.hardware.mcu.instruction_ps == 20_000


def test_a_frame_holds_the_stated_instructions(board):
    script = """
        import micropython
        @micropython.asm_thumb
        def loop(r0):
            label(again)
            sub(r0, 1)
            bne(again)
        chip.boot()
        start = time.ticks_us()
        loop(500_000)
        print(time.ticks_diff(time.ticks_us(), start), machine.freq()[0])
        print(pyb.Timer(4, freq=100).source_freq())
    """
    microseconds, cpu_hz, timer_hz = Bench("chip", board, script).numbers()
    in_a_frame, timers = {"blackpill": (1_389_000, 150e6), "h743": (1_778_000, 96e6)}[board.name]
    assert 1e12 / 60 / microseconds == pytest.approx(in_a_frame, rel=0.003)
    assert (cpu_hz, timer_hz) == (board.chip["cpu_hz"], timers)


def test_the_u585s_wrong_answers(core):
    script = """
        print(ADC(Pin("B0")).read_u16() * 3300 // 65535, pyb.ADC(Pin("B0")).read() * 3300 // 4095)
        attempt(lambda: mem16[0x0BFA07A5])
        attempt(lambda: pyb.Timer(1))
        pyb.Timer(6, freq=10)
    """
    bench = Bench(core, "blackpill", script)
    bench.hardware.battery.millivolts = 3000
    readings, *errors = bench.run()
    assert list(map(int, readings.split())) == pytest.approx([60, 1210], abs=3)
    assert errors == [
        "ValueError address 0bfa07a5 is not aligned to 2 bytes",
        "ValueError Timer(1) doesn't exist",
    ]


def test_the_u585_pulls_a15_and_b15_down_until_boot(core):
    script = """
        def show():
            for control, name in (("B5", "A15"), ("B14", "B15")):
                pin, control = Pin(name, Pin.IN, Pin.PULL_UP), Pin(control, Pin.OUT, value=0)
                print(pin())
                control(1)
                print(pin())
        show()
        chip.boot()
        show()
    """
    assert Bench(core, "blackpill", script).numbers() == [1, 0, 1, 0, 1, 1, 1, 1]


def test_the_h743s_wrong_answers(core):
    script = """
        print(machine.freq())
        attempt(lambda: SPI(1))
        print(ADC(ADC.CORE_VREF).read_u16() * 3300 // 65535)
    """
    *lines, reference = Bench(core, "h743", script).run()
    assert lines == [
        "(480000000, 240000000, 120000000, 120000000)",
        "ValueError SPI(1) is reserved",
    ]
    assert abs(int(reference) - 1210) > 100


@pytest.mark.parametrize(("cells", "rail"), [(0, 3300), (2500, 3300), (1900, 3000)])
def test_the_gauge_reads_the_cells_or_the_diodes_leakage(core, board, cells, rail):
    script = """
        chip.Gauge(WIRING["battery"])  # as before a soft reset
        gauge = chip.Gauge(WIRING["battery"])
        print(gauge.millivolts(), gauge.entropy(), gauge.entropy())
    """
    bench = Bench(core, board, script)
    bench.hardware.battery.millivolts, bench.hardware.battery.rail_millivolts = cells, rail
    millivolts, first, second = bench.numbers()
    assert millivolts == pytest.approx(cells or LEAKAGE_MILLIVOLTS, abs=10)
    assert first != second and 0 <= min(first, second) <= max(first, second) < 2**30


@pytest.mark.parametrize("supply", ["cells", "usb", "both"])
def test_doze_stops_only_an_h743_with_no_pc(core, board, supply):
    bench = Bench(core, board, "Pin(WIRING['buttons'][0]).irq(print)\nchip.doze()")
    battery, clock = bench.hardware.battery, bench.hardware.clock
    battery.millivolts, battery.usb_too = 0 if supply == "usb" else 2800, supply == "both"
    bench.run()
    assert bench.hardware.dozes == (board.name == "h743" and supply == "cells")
    assert 15 * MILLISECOND <= clock.idle <= 20 * MILLISECOND


@pytest.mark.parametrize(
    ("name", "asked", "hz"),
    [
        ("blackpill", 4_000_000, 2_343_750),
        ("blackpill", 10_000_000, 9_375_000),
        ("h743", 4_000_000, 3_000_000),
        ("h743", 10_000_000, 6_000_000),
    ],
)
def test_the_panels_bus_has_its_true_rate_and_takes_10_us_to_start(core, name, asked, hz):
    script = f"{HELD(1)}bus.init(baudrate={asked}); chip.hold_spi_pins(WIRING['panel_spi'])"
    bench = Bench(core, name, script + "\nbus.write(b'ab')")
    bench.run()
    bus, clock = bench.hardware.panel_bus, bench.hardware.clock
    assert bus.part.heard == (b"ab", hz)
    start = clock.now
    bus.transfer(bytes(1000))
    assert clock.now - start == 10_000 + 8000 * SECOND // hz


def test_soft_spi_is_charged_by_the_byte(core, board):
    script = """
        chip.boot()
        def measure(rate, size):
            bus, block = card_bus(rate), bytearray(size)
            start = time.ticks_us()
            mem32[chip.MAILBOX + 76] = 1
            bus.write(block)
            mem32[chip.MAILBOX + 76] = 1
            print(time.ticks_diff(time.ticks_us(), start))
        measure(250_000, 1)  # fills MicroPython's cache of look-ups
        for rate, size in ((250_000, 512), (10_000_000, 512), (10_000_000, 1024)):
            measure(rate, size)
    """
    bench = Bench(core, board, script)
    _, slow, fast, twice = bench.numbers()
    instructions = 512 * {"blackpill": 203, "h743": 213}[board.name]
    assert twice - fast == pytest.approx(instructions * board.instruction_ns / 1000, abs=2)
    assert slow - fast == pytest.approx(512 * 16 * 2, abs=2)
    if core == "chip":
        a, b, c, d = (mark.instructions for mark in bench.core.marks[-4:])
        assert (d - c) - (b - a) == instructions


def test_the_card_answers_only_on_its_own_pins(core):
    script = """
        chip.boot()
        select = Pin("B12", Pin.OUT, value=1)
        def reset_card(bus):
            select(1)
            bus.write(b"\\xff" * 10)
            select(0)
            bus.write(b"\\x40\\0\\0\\0\\0\\x95")
            print(+(1 in list(bus.read(8, 255))))
        reset_card(SPI(2))  # whose clock is on B10
        reset_card(card_bus(250_000, sck=Pin("A5")))
        reset_card(card_bus(500_000))  # too fast for a card that is starting
        reset_card(card_bus(250_000))
    """
    bench = Bench(core, "blackpill", script)
    bench.hardware.card.insert(MemoryStorage(1024))
    assert bench.numbers() == [0, 0, 0, 1]


def test_soft_spi_leaves_miso_with_no_pull(core, board):
    script = """
        miso = Pin(WIRING["card_miso"], Pin.IN, Pin.PULL_UP)
        bus = card_bus(250_000)
        print(bus.read(1)[0])
        miso.init(Pin.IN, Pin.PULL_UP)
        print(bus.read(1)[0])
    """
    bench = Bench(core, board, script)
    bench.hardware.card_bus.miso_pulled_up = False
    assert bench.numbers() == [0, 255]


@pytest.mark.parametrize(
    ("name", "action", "starts"),
    [
        ("blackpill", "open('new', 'w').close()", True),
        ("blackpill", "import urandom", True),
        ("h743", "open('new', 'w').close()", True),
        ("h743", "import urandom", False),
    ],
)
def test_starting_the_rtc_waits_for_its_crystal_and_spares_only_the_mailbox(
    core, name, action, starts
):
    backup = {"blackpill": 0x46007D00, "h743": 0x58004050}[name]
    script = f"""
        mem32[{backup}] = mem32[chip.MAILBOX] = 7
        {action}
        print(mem32[{backup}], mem32[chip.MAILBOX], time.ticks_ms() // 1000)
    """
    assert Bench(core, name, script).numbers() == ([0, 7, 1] if starts else [7, 7, 0])


def test_the_mailbox_is_noise_until_a_console_has_something_to_put_in_it(board):
    for seed in (False, 5):
        with Console(board=board.name, seed=seed) as console:
            words = console.hardware.mailbox
            assert (words[mailbox.CHECK] == mailbox.VALID) == bool(seed)
            assert words.count(0) == (mailbox.REGISTERS - 3 if seed else 0)
            assert console.hardware.starts_cold != bool(seed)


def test_the_h743_takes_two_draws_for_a_float(core, board):
    script = """
        import urandom
        urandom.seed(1)
        print(urandom.getrandbits(32), int(urandom.random() * 2**52), urandom.getrandbits(32))
        urandom.seed(1)
        print(*[urandom.getrandbits(32) for _ in range(4)])
    """
    first, fraction, after, *draws = Bench(core, board, script).numbers()
    assert first == draws[0] == 2002244
    assert after == draws[3 if board.name == "h743" else 2]
    if board.name == "h743":
        assert fraction / 2**52 == 0.5551630243303616


def test_boot_unmounts_the_h743s_romfs(core):
    script = """
        for _ in range(2):
            print(sorted(os.listdir("/")))
            chip.boot()
    """
    bench = Bench(core, "h743", script)
    bench.hardware.mcu.has_romfs = True
    assert bench.run() == ["['flash', 'rom']", "['flash']"]


def test_the_h743s_flash_is_slow_to_read(board):
    script = """
        chip.boot()
        data = bytearray(40_000)
        start = time.ticks_us()
        open("data", "rb").readinto(data)
        print(time.ticks_diff(time.ticks_us(), start) / 1000)
    """
    (milliseconds,) = Bench("chip", board, script).numbers()
    assert milliseconds == pytest.approx({"h743": 13.3, "blackpill": 0}[board.name], abs=2)


@pytest.mark.parametrize("skip_card", [False, True])
def test_without_skipsd_the_h743_boots_from_a_card_or_waits_for_one(
    core, board, skip_card, tmp_path
):
    looks = board.name == "h743" and not skip_card
    (tmp_path / "main.py").write_text("import os; print(os.getcwd())")
    bench = Bench(core, board, "print(os.getcwd())", skip_card, card=tmp_path)
    assert bench.run() == ["/sd" if looks else "/flash"]
    bench = Bench(core, board, "print(time.ticks_ms() // 100)", skip_card)
    assert bench.numbers() == [26 if looks else 0]


def test_a_timers_counter_moves_its_next_callback(core, board):
    script = """
        chip.boot()
        calls = [0] * 5
        def note(timer):
            calls[0] += 1
            calls[calls[0]] = time.ticks_diff(time.ticks_us(), start)
        timer = pyb.Timer(2, freq=10, callback=note)
        start, last = time.ticks_us(), timer.period()
        time.sleep_ms(60)
        print(100 * timer.counter() / last)
        timer.counter(last * 3 // 4)  # sooner
        time.sleep_ms(115)
        timer.counter(0)  # later
        time.sleep_ms(150)
        timer.callback(None)
        time.sleep_ms(100)
        timer.callback(note)  # the timer has run on
        time.sleep_ms(60)
        timer.counter(last + 1)  # it must go through all 32 bits first
        time.sleep_ms(500)
        print(*[call / 1000 for call in calls[1:]])
    """
    assert Bench(core, board, script).numbers() == pytest.approx([60, 85, 275, 475, 0], abs=1.5)


def test_a_timers_callback_that_raises_is_not_called_again(core):
    bench = Bench(core, "h743", "pyb.Timer(2, freq=100, callback=len)\ntime.sleep_ms(50)")
    assert not bench.core.run_to_frame()
    assert "".join(bench.printed).count("uncaught exception in Timer(2) interrupt handler") == 1
    bench.core.close()


def test_sleep_ms_counts_ticks_and_so_returns_early(core):
    script = """
        time.sleep_ms(1)
        time.sleep_us(700)
        start = time.ticks_us()
        time.sleep_ms(2)
        print(time.ticks_diff(time.ticks_us(), start))
    """
    assert Bench(core, "blackpill", script).numbers() == pytest.approx([1300], abs=60)


def test_a_read_only_mount_refuses_every_change(core):
    script = """
        os.mkdir("folder")
        open("file", "w").close()
        vfs.umount("/flash")
        vfs.mount(vfs.VfsFat(pyb.Flash(start=0)), "/flash", readonly=True)
        os.chdir("/flash")
        for name, mode in (("new", "w"), ("file", "a"), ("file", "r+"), ("no/such", "w")):
            attempt(lambda: open(name, mode))
        attempt(lambda: os.mkdir("folder"))
        attempt(lambda: os.rmdir("folder"))
        attempt(lambda: os.remove("file"))
        attempt(lambda: os.rename("file", "other"))
        print(open("data").read(1))
    """
    assert Bench(core, "blackpill", script).run() == ["OSError 30"] * 8 + ["x"]
