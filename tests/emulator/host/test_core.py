import io
import pdb
import sys
import threading
import time

import pytest

from pillbox_base import paths
from pillbox_base.errors import ConsoleHalted, ConsoleHung, DeviceFault, PillboxError
from pillbox_emulator import mailbox, saves
from pillbox_emulator.console import Console
from pillbox_emulator.cores.host.code_cache import remembered
from pillbox_emulator.mailbox import Status
from pillbox_tools.rom import load_game

IDLE = "def update(): pass\ndef draw(): pass\n"
COUNTER = """
    import random
    rolls = []
    def update(): rolls.append(random.getrandbits(16))
    def draw(): pass
"""


def in_update(*lines):
    return "\n    ".join(["def draw(): pass\ndef update():", *lines])


def test_consoles_share_nothing(play):
    first, second = play(COUNTER), play(COUNTER)
    for _ in range(3):
        first.step(frames=2)
        second.step()
    rolls = [console.core.module("main").rolls for console in (first, second)]
    assert len(rolls[0]) == 6 and rolls[0][:3] == rolls[1]
    assert "main" not in sys.modules


def test_a_soft_reset_starts_afresh(play):
    console = play(in_update("import math, pillbox.scene", "math.mark = 3", "pillbox.scene.exit()"))
    console.step()
    assert console.status == Status.LAUNCHER and console.core.module("main") is None
    assert console.core.evaluate("import math; print(hasattr(math, 'mark'))") == "False\n"


@pytest.mark.parametrize(
    "loop",
    [
        ["while True: pass"],
        ["while True:", " try:", "  while True: pass", " except BaseException: pass"],
        ["while True:", " try:", "  while True: pass", " finally: continue"],
        ["import time", "while True: time.sleep(1)"],
    ],
)
def test_an_endless_loop_is_reported_with_its_line(play, loop):
    console = play(in_update(*loop))
    console.core.watchdog.patience = 0.1
    with pytest.raises(ConsoleHung, match=r'"main.py", line [3-5], in update'):
        console.step()


def test_abort_from_another_thread(play):
    looping = threading.Event()
    console = play(
        in_update("while True:", " try: print()", " except: pass"), output=lambda _: looping.set()
    )
    aborter = threading.Thread(target=lambda: looping.wait(30) and console.core.abort())
    aborter.start()
    with pytest.raises(ConsoleHalted):
        console.step()
    aborter.join()


def test_a_debugger_stops_in_the_game_for_as_long_as_it_likes(play, monkeypatch):
    class SlowTypist(io.StringIO):
        def readline(self):
            until = time.process_time() + 0.15
            while time.process_time() < until:
                pass
            return super().readline()

    typed, shown = SlowTypist("p lives\nlist\ncontinue\n"), io.StringIO()
    debugger = pdb.Pdb(stdin=typed, stdout=shown, nosigint=True, readrc=False)
    monkeypatch.setattr(sys, "breakpointhook", lambda: debugger.set_trace(sys._getframe(1)))
    console = play(in_update("lives = 31337", "breakpoint()", "print('went on')"))
    console.core.watchdog.patience = 0.1
    tracer = sys.gettrace()
    console.step()
    sys.settrace(tracer)
    assert "(Pdb) 31337" in shown.getvalue() and "lives = 31337" in shown.getvalue()
    assert console.output == "went on\n"


def test_a_device_fault_cannot_be_swallowed(play):
    console = play(in_update("import machine", "try: machine.mem32[4] = 0", "except: pass"))
    with pytest.raises(DeviceFault):
        console.step()


def test_the_callers_errors_are_not_the_games(play):
    def closed_pipe(text):
        raise BrokenPipeError

    with pytest.raises(BrokenPipeError):
        play(in_update("print(1)"), output=closed_pipe).step()


def test_evaluate_reports_the_consoles_traceback(play):
    console = play(IDLE)
    with pytest.raises(PillboxError, match="name 'nothing' isn't defined"):
        console.core.evaluate("nothing")
    console.step()
    assert console.status == Status.GAME


@pytest.mark.parametrize("trust", [False, True])
def test_a_rom_on_the_card_runs_only_if_trusted(make_project, tmp_path, trust):
    file = tmp_path / "card" / "ROMS" / "found.rom"
    file.parent.mkdir(parents=True)
    file.write_bytes(load_game(make_project("print('ran')\n" + IDLE)).data)
    asked = []
    with Console(
        card=tmp_path / "card", trusted=lambda path: asked.append(path) or trust
    ) as console:
        console.hardware.mailbox[mailbox.LAUNCH] = mailbox.launch_code(file.name)
        if trust:
            console.boot()
        else:
            with pytest.raises(PillboxError, match="chip core"):
                console.boot()
        assert (asked, console.output) == ([file], "ran\n" if trust else "")


def test_the_card_is_its_folder_and_no_more(play, tmp_path):
    card = tmp_path / "card"
    card.mkdir()
    (tmp_path / "outside.txt").write_text("private")
    console = play(IDLE, card=card)
    for path in ("/sd/../outside.txt", "/sd/..\\outside.txt", str(tmp_path / "outside.txt")):
        with pytest.raises(PillboxError, match="OSError"):
            console.core.evaluate(f"open({path!r})")
    console.core.evaluate("with open('/sd/..\\\\..\\\\New.txt', 'w') as file: file.write('x')")
    assert console.core.evaluate("import os; print(os.listdir('/sd/ROMS'))") == "['Test.rom']\n"
    assert [file.name for file in card.iterdir()] == ["New.txt"]


def test_a_pulled_card_fails_and_loses_nothing(play):
    console = play(IDLE)
    store = "from pillbox import save; print(save.store({}), save.load(0))".format
    assert console.core.evaluate(store(1)) == "True 1\n"
    storage = console.hardware.card.eject()
    assert console.core.evaluate(store(2)) == "Cannot save: No card\nFalse 2\n"
    (name,) = saves.save_names(console.card)
    assert saves.read_save(console.card, name) == 1
    console.hardware.card.insert(storage)
    console.keep()
    assert saves.read_save(console.card, name) == 2


def test_an_image_is_refused_with_the_way_forward(tmp_path):
    (tmp_path / "card.img").write_bytes(bytes(512))
    with pytest.raises(PillboxError, match="needs the chip core"):
        Console(card=tmp_path / "card.img")


def test_kept_code_is_used_only_while_its_source_is_unchanged(monkeypatch, tmp_path):
    monkeypatch.setattr(paths, "cache_folder", lambda: tmp_path)
    name = str(paths.SDK / "any.py")

    def value(inputs, source):
        return eval(remembered(name, inputs, lambda: compile(source, name, "eval")))

    assert [value("a", "1"), value("a", "2"), value("b", "3")] == [1, 1, 3]
    (file,) = (tmp_path / "host").iterdir()
    file.write_bytes(file.read_bytes()[:-9])
    assert value("b", "4") == 4


def test_endless_recursion_gives_a_short_traceback(play):
    console = play(in_update("update()"))
    console.step()
    lines = console.output.splitlines()
    assert len(lines) < 70
    assert lines[-2:] == [
        '  File "main.py", line 3, in update',
        "RuntimeError: maximum recursion depth exceeded",
    ]


def test_a_games_base_exception_stays_in_the_console(play, core):
    console = play(in_update("raise BaseException('odd')"), core=core)
    with pytest.raises(ConsoleHalted, match="BaseException: odd"):
        console.step()


def test_print_is_blamed_by_its_own_name(play):
    console = play("print(1, flush=True)  # pillbox: as is")
    assert "TypeError: print() got an unexpected" in console.output
