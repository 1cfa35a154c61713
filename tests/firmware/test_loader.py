import io
import random
import zipfile

import pytest

from pillbox_base.rom import Rom
from pillbox_emulator.console import Console
from pillbox_emulator.devices.buttons import KEY1
from pillbox_emulator.devices.clock import SECOND
from pillbox_emulator.mailbox import Status
from pillbox_tools.rom import load_game
from tests.support.consoles import (
    IDLE,
    choose,
    leave_crash_screen,
    repacked,
    shows,
    source_rom,
    tap,
)

STEP = {"host": 1, "chip": 195}
DICE = "import random\nprint(random.getrandbits(30))\n" + IDLE


def test_a_roms_modules_may_have_the_firmwares_names(play, core):
    names = ["board", "game", "settings", "boot", "menu", "shell", "config", "library"]
    files = {f"{name}.py": f"NAME = {name!r}\n" for name in names}
    main = "".join(f"import {name}\nprint({name}.NAME)\n" for name in names)
    main += "from levels.deep import one\nprint(one.NAME)\n"
    main += (
        "from pillbox import buttons\ndef update(): 1 // (not buttons.held(1))\ndef draw(): pass"
    )
    files |= {"main.py": main, "levels/deep/one.py": "NAME = 'one'", "assets/words.txt": "a"}
    console = play(files, core=core)
    assert console.output.split() == [*names, "one"]
    choose(console, "Resume")
    assert shows(console, "Backlight")
    tap(console, KEY1, 1)
    assert shows(console, "ZeroDivisionError")


@pytest.mark.parametrize(
    ("at", "change", "ran"),
    [
        (0, 0, "compiled"),
        (1, 1, "source"),  # another version
        (2, 1, "source"),  # another revision of native code
        (2, 13 << 2, "source"),  # another processor
    ],
)
def test_a_module_whose_mpy_cannot_be_loaded_plays_from_its_source(
    make_project, power_on, board, at, change, ran
):
    native = "import micropython\n@micropython.native\ndef say(): print('compiled')\n"
    files = {"main.py": "import part\npart.say()\n" + IDLE, "part.py": native}
    rom = load_game(make_project(files))
    mpy = bytearray(zipfile.ZipFile(io.BytesIO(rom.data)).read("part.mpy"))
    mpy[at] ^= change
    source = native.replace("compiled", "source").encode()
    rom = repacked(rom, {"part.py": source, "part.mpy": bytes(mpy)})
    assert power_on(rom, core="chip", board=board).boot().output == f"{ran}\n"


def test_a_game_of_6000_lines_loads_whole(make_project, power_on, board):
    def module(number):
        return "".join(
            f"class Thing{number}_{n}:\n"
            f"    def __init__(self, x, y):\n"
            f"        self.x = x + {n}\n"
            f"        self.y = y * 0.5\n"
            f"    def move_{number}_{n}(self, speed):\n"
            f"        self.x += speed\n"
            f"        if self.x > 120 and self.y < {n}:\n"
            f"            self.x = 0\n"
            f"            print('Thing {n} of part {number} went round')\n"
            f"        return self.x\n"
            for n in range(60)
        )

    files = {f"part{number}.py": module(number) for number in range(10)}
    assert sum(text.count("\n") for text in files.values()) == 6000
    main = "".join(f"import part{number}\n" for number in range(10))
    main += "print(part9.Thing9_59(1, 2).move_9_59(3))\n" + IDLE
    console = power_on(load_game(make_project(files | {"main.py": main})), core="chip", board=board)
    console.step()
    assert (console.output, console.status) == ("63\n", Status.GAME)


@pytest.mark.parametrize(
    ("rom", "reason"),
    [
        (source_rom("a.rom", format=2, title=None), "update the firmware"),
        (source_rom("a.rom", sdk=4), "update the firmware"),
        (Rom("a.rom", source_rom("a.rom").data[:-30]), "damaged"),
    ],
)
def test_a_rom_that_cannot_start_says_why(power_on, core, rom, reason):
    console = power_on(rom, core=core)
    console.step()
    assert console.status == Status.CRASHED
    assert reason in console.output
    assert "Traceback" not in console.output
    assert shows(console, reason.split()[0])
    leave_crash_screen(console)
    assert console.status == Status.LAUNCHER


def test_damaged_code_is_never_run(power_on, core):
    rom = source_rom("a.rom", "print(1111)\n" + IDLE)
    console = power_on(Rom("a.rom", rom.data.replace(b"1111", b"2222")), core=core).boot()
    assert console.status == Status.CRASHED
    assert "damaged" in console.output
    assert "2222" not in console.output


def test_no_damage_to_a_compiled_module_gets_it_run(make_project, power_on):
    rom = load_game(make_project("print('ran')\n" + IDLE))
    with zipfile.ZipFile(io.BytesIO(rom.data)) as archive:
        mpy = archive.read("main.mpy")
    start = rom.data.index(mpy)
    damaged = [rom.data[:at] + b"\0" + rom.data[at + 1 :] for at in range(start, start + len(mpy))]
    for data in [data for data in damaged if data != rom.data][4::20]:
        console = power_on(Rom("a.rom", data), core="chip").boot()
        assert "damaged" in console.output
        assert "ran" not in console.output


def test_a_file_larger_than_the_heap_is_read_in_pieces(power_on, core):
    data = random.Random(1).randbytes(200_000)
    main = """
from pillbox import assets
with assets.open("big.bin") as file:
    piece = bytearray(5)
    print(file.seek(0, 2), file.read(1))
    file.seek(150_001)
    print(file.read(3).hex(), file.tell(), file.readinto(piece), piece.hex())
    file.seek(-10, 1)
    print(file.read(2).hex())
    file.seek(-2, 2)
    print(file.readinto(piece), piece[:2].hex())
print(list(assets.open("words.txt", "r")) == ["é" * 40 + "\\n", "\\n", "end"])
print(assets.open("words.txt", "r").read(1) == "é", assets.open("words.txt").readlines()[1:])
words = assets.open("words.txt", "r")
print(words.readline(3) == "éé", words.read(None)[-3:])
"""
    entries = {"raw-data/big.bin": data, "raw-data/words.txt": ("é" * 40 + "\n\nend").encode()}
    console = power_on(source_rom("a.rom", main + IDLE, entries), core=core).boot()
    assert console.output.splitlines() == [
        "200000 b''",
        f"{data[150_001:150_004].hex()} 150004 5 {data[150_004:150_009].hex()}",
        data[149_999:150_001].hex(),
        f"2 {data[-2:].hex()}",
        "True",
        "True [b'\\n', b'end']",
        "True end",
    ]


def test_all_4096_assets_are_found(power_on, core):
    main = f"""
import gc
from pillbox import assets
gc.collect()
print(gc.mem_free() > 280_000)
print(all(assets.open("level%d" % n).read() == b"%d" % n for n in range(4095, -1, -{STEP[core]})))
"""
    entries = {f"raw-data/level{n}": str(n).encode() for n in range(4096)}
    console = power_on(source_rom("a.rom", main + IDLE, entries), core=core, board="h743")
    assert console.boot().output == "True\nTrue\n"


def test_lack_of_memory_is_not_reported_as_damage(power_on):
    main = "from pillbox import assets\nassets.open('big').read()\n" + IDLE
    console = power_on(source_rom("a.rom", main, {"raw-data/big": bytes(900_000)}), core="chip")
    console.step()
    assert shows(console, "MemoryError")
    assert "damaged" not in console.output


@pytest.mark.parametrize(
    "write",
    [
        "open('best.txt', 'w')",
        "open('/flash/main.py', 'a')",
        "open('/rom/main.py', 'w')",
        "os.remove('/flash/boot.py')",
        "os.mkdir('scores')",
    ],
)
def test_a_game_cannot_write_to_flash_and_is_pointed_to_save(power_on, core, write):
    main = f"import os\ndef update(): {write}\ndraw = update"
    console = power_on(source_rom("a.rom", main), core=core, board="h743")
    console.step(0, 2)
    assert shows(console, "main.py, line 2")
    assert "pillbox.save" in console.output
    assert console.core.evaluate("import os; print(sorted(os.listdir('/flash')))") == (
        "['SKIPSD', 'boot.py', 'main.py', 'system']\n"
    )


def test_a_game_reads_on_after_its_card_was_out_for_a_moment(power_on, core):
    main = """
from pillbox import assets
file = assets.open("big")
def update():
    file.seek(file.tell() + 1000)
    print(file.read(1))
def draw(): pass
"""
    console = power_on(source_rom("a.rom", main, {"raw-data/big": b"x" * 5000}), core=core)
    console.step()
    card = console.hardware.card
    card.insert(card.eject())
    console.step()
    assert console.output == "b'x'\n" * 2


def test_a_seed_repeats_and_a_restart_moves_on(power_on, core):
    console = power_on(source_rom("a.rom", DICE), core=core, seed=2**32 - 1)
    choose(console, "Restart")
    tap(console, KEY1)
    first, second = (line for line in console.output.split() if line.isdigit())
    assert first != second
    assert power_on(source_rom("a.rom", DICE), seed=2**32 - 1).boot().output == f"{first}\n"


def test_two_cold_boots_give_different_games(power_on, core):
    consoles = [power_on(source_rom("a.rom", DICE), core=core, seed=False) for _ in range(2)]
    consoles[1].hardware.battery.noise.seed(1)
    first, second = (int(console.boot().output) for console in consoles)
    assert first != second


@pytest.mark.parametrize("kind", ["sdhc", "sdsc", "v1"])
@pytest.mark.parametrize("reinserted", [False, True])
def test_the_card_is_started_again_for_a_game_only_if_it_was_out(kind, reinserted):
    with Console(core="chip", roms=[source_rom("a.rom", "print('here')\n" + IDLE)]) as console:
        card, clock = console.hardware.card, console.hardware.clock
        card.kind = kind
        console.step()
        card.start_ns = SECOND
        after_reset = console.hardware.soft_reset

        def soft_reset():
            after_reset()
            card.insertions += reinserted

        console.hardware.soft_reset = soft_reset
        before = clock.now
        console.step(KEY1)
        assert console.output.endswith("here\n")
        assert (clock.now - before > SECOND) == reinserted


def test_a_file_of_an_earlier_mount_is_not_touched(power_on):
    """Its filesystem has been freed. Trying it would, at best, fail and start the card again."""
    main = """
from firmware.parts import card
from pillbox import assets
file = assets.open("big")
card.unmount()
card.mount()
def update(): print(file.seek(3000), file.read(1))
def draw(): pass
"""
    rom = source_rom("a.rom", main, {"raw-data/big": b"x" * 5000})
    console = power_on(rom, core="chip").boot()
    console.hardware.card.start_ns *= 1000  # too slow to start again
    console.step()
    assert "b'x'" in console.output
    assert console.status == Status.GAME
