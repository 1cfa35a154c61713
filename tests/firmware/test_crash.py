import re

import pytest

from pillbox_emulator import saves
from pillbox_emulator.devices.buttons import DOWN, KEY1, KEY2
from pillbox_emulator.mailbox import Status
from pillbox_tools.typos import is_mistake_in_a_name
from tests.support.consoles import IDLE, leave_crash_screen, shows, source_rom, tap

FILL = """
hoard = None
def fill():
    global hoard
    while True:
        hoard = (hoard, 0)
"""


def test_the_screen_and_the_log_give_the_error_and_the_games_own_line(play, core, tmp_path):
    files = {
        "main.py": """\
            from pillbox import buttons, sound
            import rules
            def update():
                sound.tone(440, 5000)
                if buttons.pressed(buttons.KEY1): rules.keep()
            def draw(): pass
        """,
        "rules.py": "from pillbox import save\ndef keep():\n    save.store({1: 2})\n",
    }
    (card := tmp_path / "card").mkdir()
    console = play(files, core=core, card=card)
    console.step(0, 2)
    assert console.hardware.buzzer.tone.hz
    console.step(KEY1, 2)
    assert console.status == Status.CRASHED
    assert not console.hardware.buzzer.tone.hz
    assert all(shows(console, text) for text in ("ValueError", "cannot save", "rules.py, line 3"))
    assert 'File "rules.py", line 3' in console.output

    console.step(0)
    console.step(KEY1)
    assert console.status == Status.CRASHED, "a player still hammering the keys must see it"
    leave_crash_screen(console)
    assert console.status == Status.LAUNCHER
    console.core.sync_card()
    log = (card / "crash.log").read_text()
    assert log.startswith("Crash 1: Test\n")
    assert 'File "rules.py", line 3' in log
    assert "ValueError: cannot save" in log


@pytest.mark.parametrize(
    ("main", "texts"),
    [
        ("x = 1\ndef (", ["SyntaxError", "main.py, line 2"]),
        ("def f(): f()\ndef update(): f()\ndef draw(): pass", ["RuntimeError", "main.py, line 1"]),
        ("def update(): pass\ndef draw(): next(iter(()))", ["StopIteration", "main.py, line 2"]),
        ("x = 1\nraise KeyError('a\\n  File \"b\"\\n' + 'é' * 900)", ["main.py, line 2"]),
        ("def draw(): pass", ["TypeError", "a scene needs"]),
    ],
)
def test_every_kind_of_failure_reaches_the_screen(power_on, core, main, texts):
    console = power_on(source_rom("a.rom", main), core=core)
    console.step(0, 2)
    assert console.status == Status.CRASHED
    assert [text for text in texts if shows(console, text)] == texts


@pytest.mark.parametrize("ending", [IDLE + "fill()", "update = draw = fill"])
def test_a_full_heap_still_gives_the_file_and_line(power_on, ending):
    console = power_on(source_rom("a.rom", FILL + ending), core="chip")
    console.step(0, 2)
    assert shows(console, "MemoryError")
    assert shows(console, "main.py, line 6"), console.output
    console.core.sync_card()
    assert "MemoryError" in (console.card / "crash.log").read_text()
    leave_crash_screen(console)
    assert console.status == Status.LAUNCHER


def test_a_heap_that_cannot_be_freed_still_leads_back_to_the_launcher(power_on):
    main = "from pillbox import sound\nsound.x = None\nwhile True: sound.x = (sound.x, 0)"
    console = power_on(source_rom("a.rom", main), core="chip")
    console.step(0, 2)
    assert 'File "/rom/main.py", line 3' in console.output
    assert shows(console, "MemoryError")
    leave_crash_screen(console)
    assert console.status == Status.LAUNCHER


def test_the_log_keeps_its_size_and_the_latest_and_sets_an_old_one_aside(bench, core, tmp_path):
    (tmp_path / "crash.log").write_text("Of an earlier firmware")
    console = bench(core, card=tmp_path)
    console.run("""
        from firmware.storage import crash_log
        for number in range(10):
            crash_log.add(card, "Game %d\\n" % number + "é" * 900)
    """)
    console.core.sync_card()
    log = (tmp_path / "crash.log").read_text(encoding="utf-8")
    assert len(log.encode()) == len(saves.BLANK_CRASH_LOG)
    assert re.findall(r"^Crash (\d+): Game", log, re.MULTILINE) == ["9", "10", *"345678"]
    assert (tmp_path / "crash.log~").read_text() == "Of an earlier firmware"


def test_a_save_that_crashes_its_game_is_erased_after_asking_and_copied(power_on, core, tmp_path):
    main = "from pillbox import save\nprint('level', save.load({'level': 1})['level'])\n" + IDLE
    saves.write_save(tmp_path, "test", 120)
    saves.write_save(tmp_path, "erased1-test", "an earlier copy")
    console = power_on(source_rom("a.rom", main), core=core, card=tmp_path)
    console.step(0, 31)
    assert shows(console, "Erase save")
    tap(console, KEY2, KEY1, KEY2, KEY2, KEY2)
    console.core.sync_card()
    assert saves.read_save(tmp_path, "test") == 120, "hammering the keys must not erase it"
    tap(console, DOWN, KEY1)
    assert console.status == Status.GAME and console.output.endswith("level 1\n")
    console.core.sync_card()
    kept = [saves.read_save(tmp_path, name) for name in ("test", "erased1-test", "erased2-test")]
    assert kept == [None, "an earlier copy", 120]


def test_a_save_that_the_game_has_not_read_is_not_blamed(power_on, tmp_path):
    saves.write_save(tmp_path, "test", 120)
    console = power_on(source_rom("a.rom", "1 // 0"), card=tmp_path)
    console.step()
    assert shows(console, "Back to the games")


def test_a_typo_is_not_blamed_on_the_save_but_a_save_of_another_shape_is(power_on, core, tmp_path):
    saves.write_save(tmp_path, "test", 120)
    blamed = {"levl": False, "level.bit_cont": False, "import levl": False, "level.items": True}
    for line, is_blamed in blamed.items():
        main = f"from pillbox import save\nlevel = save.load({{}})\n{line}\n"
        console = power_on(source_rom("a.rom", main), core=core, card=tmp_path)
        console.step()
        assert shows(console, "Erase save" if is_blamed else "Back to the games"), line
        assert is_mistake_in_a_name(console.output.splitlines()[-1]) != is_blamed
        console.close()


def test_nothing_is_logged_on_a_flat_battery(power_on, tmp_path):
    console = power_on(source_rom("a.rom", "1 // 0"), card=tmp_path)
    console.hardware.battery.millivolts = 1900
    console.step()
    assert shows(console, "ZeroDivisionError")
    assert not (tmp_path / "crash.log").exists()


@pytest.mark.parametrize("load", ["import later", "assets.open('big').read()"])
@pytest.mark.parametrize("trouble", ["pulled", "failing"])
def test_a_game_that_loses_its_card_gives_a_plain_message(power_on, core, load, trouble):
    main = f"""
from pillbox import assets, buttons
def update():
    if buttons.pressed(buttons.KEY2):
        {load}
        print("loaded")
def draw(): pass
"""
    rom = source_rom("a.rom", main, {"later.py": b"x = 1", "raw-data/big": b"x" * 2000})
    console = power_on(rom, core=core).boot()
    card = console.hardware.card
    storage = card.eject() if trouble == "pulled" else card.storage
    card.fail_reads = trouble == "failing"
    tap(console, KEY2)
    assert shows(console, "Cannot read the card")
    assert not shows(console, "Error")

    card.fail_reads = False
    card.insert(storage)
    leave_crash_screen(console)
    tap(console, KEY1, KEY2)
    assert console.output.endswith("loaded\n")


def test_a_missing_module_is_not_blamed_on_the_card(power_on, core):
    console = power_on(source_rom("a.rom", "import nowhere"), core=core)
    console.step()
    assert shows(console, "main.py, line 1")


def test_a_crash_in_saving_for_sleep_is_shown_on_waking(power_on):
    console = power_on(source_rom("a.rom", IDLE + "def keep(): 1 / 0"))
    console.hardware.battery.millivolts = 2800
    console.boot().core.evaluate("from firmware import shell; shell.IDLE_SECONDS = 1")
    console.step(0, 70)
    assert console.status == Status.ASLEEP
    tap(console, DOWN)
    assert shows(console, "ZeroDivisionError"), console.output
