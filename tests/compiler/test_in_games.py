"""`@compiled` as an author meets it."""

import io
import os
import subprocess
import sys
import zipfile

import pytest

from pillbox_base import mpy
from pillbox_base.board import load_board
from pillbox_base.errors import PillboxError
from pillbox_base.sources import flash_sources
from pillbox_compiler import backend
from pillbox_emulator.console import Console
from pillbox_emulator.mailbox import Status
from pillbox_emulator.replay import Replay
from pillbox_tools.check.findings import Outcome
from pillbox_tools.check.page import judge_page
from pillbox_tools.check.trial import GameOnBoard
from pillbox_tools.profiling import profile_game
from pillbox_tools.profiling.tables import as_json, print_report
from pillbox_tools.rom import load_game, machine_code
from pillbox_tools.testing import Playtest
from pillbox_tools.web.contents import console_files

ANNOTATED = """
from array import array
from dataclasses import dataclass
from pillbox import compiled

@compiled
@dataclass(frozen=True)
class Vec:
    x: float

@compiled
def f(x: float, n: int = 0, v: Vec = Vec(1), words: "Uint32Array" = array("I")) -> float:
    total: int = n * 4
    print(x, total, v.x)
    return total

WRONG = ("a",), (1, 2.5), (1, 1 << 30), (1, 0, None), (1, 0, Vec(2), array("i"))
for arguments in ((1, True),) + WRONG:
    try:
        print(f(*arguments))
    except (TypeError, OverflowError) as error:
        print(error)

@compiled
def twice(size: "AnyNumber"):
    return size + size

try:
    print(twice(2), twice(0.5))
    twice("a")
except TypeError as error:
    print(error)

def update(): pass
def draw(): pass
"""
BUSY = """
from pillbox import compiled

@compiled
def spin(turns: int) -> float:
    x = 0.5
    for _ in range(turns):
        x = x * 0.99 + 2.5
    return x

@compiled
def count():
    yield 1

def slow():
    return [n * n for n in range(300)]

def update():
    spin(5000)
    slow()

def draw(): pass
"""


@pytest.mark.parametrize(
    ("core", "board"), [("host", "blackpill"), ("chip", "blackpill"), ("chip", "h743")]
)
def test_every_core_holds_values_to_their_annotations(play, core, board):
    assert play(ANNOTATED, core=core, board=board).output.splitlines() == [
        "1.0 4 1.0",
        "4.0",
        "x must be a number, not 'a'",
        "n must be a whole number, not the float 2.5",
        "total does not fit in 32 bits, as int",
        "v must be a Vec, not None",
        "words must be an array('I'), not an array",
        "4 1.0",
        "size must be a number, not 'a'",
    ]


def test_the_page_gets_the_checks_and_no_machine_code(make_project):
    rom = load_game(make_project(ANNOTATED))
    archive = zipfile.ZipFile(io.BytesIO(console_files([rom])[f"/sd/roms/{rom.file_name}"]))
    assert b"_checks_.check(x, 'float', 'x')" in archive.read("main.py")
    assert not [name for name in archive.namelist() if name.endswith(".mpy")]


def test_a_profile_shows_compiled_lines_and_what_to_compile_next(make_project, capsys):
    rom = load_game(make_project(BUSY))
    profile, outcomes = profile_game(rom, 6), machine_code.outcomes(rom)
    report = as_json(profile, outcomes)
    [spin] = [row for row in report["functions"] if row["function"] == "spin"]
    assert 20_000 < spin["instructions"] < 80_000
    assert report["compile_next"]["function"] == "slow"
    assert [row["stays_bytecode"] for row in report["compiled"]] == [None, "it is a generator"]
    print_report(profile, outcomes)
    assert "Compile next: slow in main.py" in capsys.readouterr().out
    assert machine_code.complaints(rom) == [
        "main.py:13: count stays as bytecode: it is a generator"
    ]


TWO_DRAWS = """
from pillbox import compiled

class Light:
    def draw(self):
        for _ in range(100):
            pass

class Heavy:
    def draw(self):
        for _ in range(300):
            pass

@compiled
def update():
    for x in range(400):
        things[2:] = [[x], [x], [x]]

things = [Light(), Heavy()]

def draw():
    things[0].draw()
    things[1].draw()
"""


def test_a_profile_names_the_class_and_does_not_ask_for_a_mark_twice(make_project, capsys):
    rom = load_game(make_project(TWO_DRAWS))
    print_report(profile_game(rom, 4), machine_code.outcomes(rom))
    report = " ".join(capsys.readouterr().out.split())
    assert "Compile next: Heavy.draw in main.py" in report
    assert "change it in place." in report
    assert "For floats, put" not in report


@pytest.mark.parametrize(("turns", "outcome"), [(50, Outcome.PASSED), (5000, Outcome.NOTED)])
def test_check_says_when_it_is_too_heavy_for_the_page(make_project, turns, outcome):
    subject = GameOnBoard(load_game(make_project(BUSY.replace("5000", str(turns)))))
    [finding] = judge_page([subject.play("chip", Replay(seed=1, frames=3))])
    assert finding.outcome is outcome


def test_a_loop_lets_in_what_is_pending_such_as_ctrl_c(make_project):
    game = """
        import machine
        from pillbox import compiled

        def interrupt(timer):
            global ticks
            ticks += 1

        @compiled
        def wait():
            while not ticks:
                pass

        ticks = 0
        timer = machine.Timer(period=2, mode=machine.Timer.ONE_SHOT, callback=interrupt)
        wait()
        def update(): pass
        def draw(): pass
    """
    with Console(load_game(make_project(game)), core="chip", seed=1) as console:
        console.step()
        assert console.status == Status.GAME, console.output


def test_equal_projects_give_equal_bytes(make_project, tmp_path):
    project = make_project(ANNOTATED)
    settings = {"PYTHONHASHSEED": "7", "XDG_CACHE_HOME": str(tmp_path / "cache")}
    command = [sys.executable, "-m", "pillbox_tools", "build", project, "-o", tmp_path / "a.rom"]
    subprocess.run(command, env=os.environ | settings, check=True, capture_output=True)
    assert (tmp_path / "a.rom").read_bytes() == load_game(project).data


def test_without_llvmlite_the_firmware_takes_the_wheels_machine_code(monkeypatch, tmp_path):
    files = flash_sources(load_board())
    usual = mpy.compiled(files, "single")
    (tmp_path / "single").mkdir()
    for module, code in mpy.with_machine_code(files, "single").items():
        (tmp_path / "single" / f"{module}.mpy").write_bytes(code)
    monkeypatch.setattr(backend, "version", lambda: None)
    assert mpy.compiled(files, "single") != usual
    monkeypatch.setattr(mpy, "PREBUILT", tmp_path)
    assert mpy.compiled(files, "single") == usual


def test_a_test_cannot_change_a_constant_unseen(make_project):
    main = """
from pillbox import compiled
global TUNED
FIXED, TUNED, UNREAD = 1, 2, 3

@compiled
def total():
    return FIXED + TUNED

def update(): pass
def draw(): pass
"""
    with Playtest(make_project(main), core="chip") as console:
        console.step()
        with pytest.raises(PillboxError, match="Add the line `global FIXED`"):
            console.game.FIXED = 10
        with pytest.raises(PillboxError, match=r"main\.FIXED for a constant"):
            console.evaluate("import main; main.FIXED = 10")
        console.game.TUNED = console.game.UNREAD = 20
        assert console.game.total() == 21
