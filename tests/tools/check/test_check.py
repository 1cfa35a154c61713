"""One small faulty game for each failure. The replay that comes with it must fail again."""

import re
import shlex
from itertools import product

import pytest
from PIL import Image

from pillbox_emulator.console import Console
from pillbox_emulator.devices.buttons import KEY1, KEY2
from pillbox_emulator.replay import Replay
from pillbox_tools.check.findings import Clause
from pillbox_tools.check.masher import Masher
from pillbox_tools.check.mashing import mash
from pillbox_tools.check.trial import GameOnBoard
from pillbox_tools.rom import load_game
from tests.tools.check.commands import pillbox

# Every fault lies behind a title screen.
GAME = """
import random, time
from pillbox import buttons, save, scene, screen

class Play:
    def __init__(self):
        self.x = 60
        self.things = []
        self.drift = 0.0

    def update(self):
        self.x += buttons.held(buttons.RIGHT) - buttons.held(buttons.LEFT)
        {update}

    def draw(self):
        screen.clear()
        screen.fill_rect(self.x % 128, 48, 8, 8)
        {draw}

def update():
    if buttons.pressed(buttons.KEY1):
        scene.switch(Play())

def draw():
    screen.clear()
    screen.text("Title", 2, 2)
"""

FAULTS = {
    "crash": (Clause.SURVIVAL, "ZeroDivisionError", "1 // (not buttons.pressed(buttons.UP))", ""),
    "hang": (Clause.SURVIVAL, "main.py, line 13", "while buttons.held(buttons.UP): pass", ""),
    "big": (Clause.HEAP, "MemoryError", "self.things = bytearray(500_000)", ""),
    "fast leak": (Clause.HEAP, "leaks", "self.things.append(bytearray(4000))", ""),
    "slow": (Clause.PACE, "slows down", "time.sleep_ms(60)", ""),
    "pauses": (
        Clause.PACE,
        "does not keep time",
        "time.sleep_ms(300 * (scene.frame() % 61 == 0))",
        "",
    ),
    "jerky": (Clause.PACE, "over 5% of its draws", "", "time.sleep_ms(20)"),
    "saving": (Clause.PACE, "wait for the card", "save.store(scene.frame())", ""),
    "counting": (Clause.DRAW, "drift is 1.0 with draw(), and 0.0 without", "", "self.drift += 1"),
    "random": (Clause.DRAW, "called `random`", "", "random.getrandbits(3)"),
    "set order": (Clause.CORES, "order of", "", "screen.pixel(list({7, 300, 12, 2})[0] % 99, 20)"),
}
FRAMES = 130


@pytest.fixture
def game(make_project):
    return lambda update="", draw="": make_project(GAME.format(update=update, draw=draw))


def check(game, *options, frames=FRAMES, board="h743"):
    """On one board unless that is None, since each board costs as much again."""
    options += ("--frames", frames, *(["--board", board] if board else []))
    return pillbox("check", game, *options)


def failures(report):
    return re.findall(r"^FAIL  (.*)", report, re.MULTILINE)


def suggested(report, label):
    return shlex.split(re.search(rf"{label}: +pillbox (.*)", report)[1])


def assert_fails_again(report):
    status, again = pillbox(*suggested(report, "Check again"))
    assert (status, failures(again)) == (1, failures(report)), again


def test_a_good_game_passes_every_clause_on_both_boards_though_its_floats_drift(game):
    folder = game("self.drift += 0.1", "screen.number(int(self.drift * 1000000), 0, 0)")
    status, report = check(folder, frames=99, board=None)
    assert re.findall(r"(\w+): no crash, hang or leak in 99", report) == ["blackpill", "h743"]
    single, double = (
        GameOnBoard(load_game(folder), board).play(
            "chip", Replay(1, frames=60, changes=[(1, KEY1)])
        )
        for board in ("blackpill", "h743")
    )
    assert single.pictures != double.pictures
    assert check(folder, board="blackpill", frames=60)[0] == 0
    assert status == 0, report
    clauses = [clause for clause in Clause if clause is not Clause.PAGE]  # nothing is compiled
    assert re.findall(r"^ok +(.*)", report, re.MULTILINE) == clauses
    assert "is fit for the console" in report.splitlines()[-1]


@pytest.mark.parametrize("fault", [name for name in FAULTS if name not in ("crash", "set order")])
def test_a_fault_fails_its_own_clause_and_so_does_its_replay(game, fault, monkeypatch):
    monkeypatch.setattr("pillbox_emulator.cores.chip.core.HANG_SECONDS", 1)
    clause, words, update, draw = FAULTS[fault]
    status, report = check(game(update, draw))
    assert (status, failures(report)) == (1, [clause]), report
    assert words in report, report
    assert ("cut short" in report) == (clause == Clause.PACE or "MemoryError" in report)
    assert "is not fit" in report.splitlines()[-1]
    if fault not in ("hang", "fast leak", "random", "saving"):  # the others cover their kinds
        assert_fails_again(report)


def test_a_crash_fails_and_its_replay_crashes_pillbox_run_on_the_same_frame(game):
    status, report = check(game(FAULTS["crash"][2]), "--seed", 5, board=None)
    assert (status, failures(report)) == (1, [Clause.SURVIVAL]), report
    assert "ZeroDivisionError" in report
    assert_fails_again(report)
    status, output = pillbox(*suggested(report, "See it"), "--headless")
    assert status == 1
    assert re.search(r"crashed on frame \d+", report)[0] in output


def test_the_frame_named_is_the_first_that_differs(game):
    folder = game(*FAULTS["set order"][2:])
    status, report = check(folder, frames=30)
    assert (status, failures(report)) == (1, [Clause.CORES]), report
    assert "order of" in report
    assert_fails_again(report)
    replay = Replay.load(folder / suggested(report, "See it")[3])
    same = []
    rom = load_game(folder)
    with replay.console(rom) as host, replay.console(rom, core="chip", board="h743") as chip:
        for _ in zip(replay.play(host), replay.play(chip), strict=True):
            last = chip.picture()
            same.append(host.picture() == last)
    assert f"is frame {same.index(False)}." in report
    assert same.index(False) == len(same) - 1
    with Image.open(re.search(r"Picture: +(.*)", report)[1]) as both:
        left, middle, right = (both.reduce(4).crop((x, 0, x + 128, 64)) for x in (0, 132, 264))
    assert left.tobytes() == last.image().convert("RGB").tobytes()
    differing = [
        at for at in product(range(128), range(64)) if left.getpixel(at) != middle.getpixel(at)
    ]
    red = [at for at in product(range(128), range(64)) if right.getpixel(at) == (255, 0, 0)]
    assert red == differing
    assert f"Pixels that differ: 2, from {red[0]} to {red[1]}." in report


def test_a_slow_leak_is_found_long_before_the_heap_is_full(game):
    folder = game("if scene.frame() % 20 == 0: self.things = (self.things, bytearray(32))")
    status, report = check(folder, frames=1300)
    assert (status, failures(report)) == (1, [Clause.SURVIVAL]), report
    assert "It leaks" in report


def test_memory_that_levels_off_is_no_leak(game):
    update = "if scene.frame() < 700 and scene.frame() % 9 == 0: self.things.append(bytearray(32))"
    status, report = check(game(update), frames=1300)
    assert status == 0, report


def test_a_pause_as_a_level_starts_and_a_few_dropped_draws_are_let_pass(game):
    update = "time.sleep_ms(250 if scene.frame() == 0 else 40 * (scene.frame() % 60 == 0))"
    status, report = check(game(update))
    assert status == 0, report
    assert 1 < float(re.search(r"([\d.]+)% of draws dropped", report)[1]) < 5


def test_a_game_at_30_has_twice_the_time(make_project):
    source = GAME.format(update="for _ in range(9000): pass", draw="")
    assert failures(check(make_project(source), frames=30, board="blackpill")[1]) == [Clause.PACE]
    folder = make_project({"main.py": source, "rom.toml": 'title = "Test"\nfps = 30'})
    status, report = check(folder, frames=30, board="blackpill")
    assert status == 0, report


def test_a_roomy_board_does_not_excuse_more_than_a_game_is_promised(make_project):
    def verdict(size):
        source = f"""
        from pillbox import body, leaderboard, particles, platformer
        hoard = bytearray({size})
        def update(): pass
        def draw(): pass
        """
        return check(make_project(source), board="blackpill", frames=2)

    assert verdict(318_000)[0] == 0  # the SDK's modules are not counted
    status, report = verdict(321_000)
    assert (status, failures(report)) == (1, [Clause.HEAP])
    held, largest = re.search(r"holds (.*) bytes.*\n.* are main.py \((.*?)\)", report).groups()
    assert "321,000" < largest <= held < "324,000"


def test_a_game_that_writes_a_file_is_pointed_to_save(make_project):
    status, report = check(make_project('open("best.txt", "w")'))
    assert (status, failures(report)) == (1, [Clause.SURVIVAL])
    assert '"main.py", line 1' in report and "pillbox.save" in report


def test_a_game_that_does_not_build_or_start_fails(make_project):
    status, report = check(make_project("def update(:\n"))
    assert (status, failures(report)) == (1, [Clause.BUILD])
    assert "main.py, line 1" in report
    status, report = check(make_project("print('\\x1b[2J')\nraise ValueError('[red]\\x1b[2J')"))
    assert (status, failures(report)) == (1, [Clause.SURVIVAL])
    assert "while starting" in report and "[red]?[2J" in report
    assert_fails_again(report)


def test_given_input_comes_first_and_reaches_what_chance_does_not(game, tmp_path):
    folder = game("assert self.x < 200")
    (tmp_path / "input").write_text("0 key1\n2 right\n190\n")
    assert check(folder, frames=150)[0] == 0
    options = ("--input", tmp_path / "input", "--replays", tmp_path / "a b")
    status, report = check(folder, *options, frames=150)
    assert status == 1
    assert "crashed on frame 141" in report
    assert Replay.load(tmp_path / "a b" / "Test-survival.replay").length == 142


def test_a_rom_file_meets_the_host_core_only_with_trust(game, tmp_path, monkeypatch):
    rom = tmp_path / "stranger.rom"
    rom.write_bytes(load_game(game(*FAULTS["set order"][2:])).data)
    assert failures(check(rom, "--trust", frames=30)[1]) == [Clause.CORES]

    monkeypatch.delattr("pillbox_emulator.cores.host.HostCore")
    status, report = check(rom, frames=30)
    assert status == 0, report
    assert f"skip  {Clause.CORES}" in report and "--trust" in report

    rom.write_bytes(load_game(game(draw="self.x += 1")).data)
    status, report = check(rom, frames=30)
    assert (status, failures(report)) == (1, [Clause.DRAW])
    assert_fails_again(report)


def test_a_game_that_exits_is_started_again_with_its_save(make_project):
    source = """
    from pillbox import buttons, save, scene
    runs = save.load(0) + 1
    save.store(runs)
    def update():
        assert runs < 3 or scene.frame() < 300
        if buttons.pressed(buttons.KEY2):
            scene.exit()
    def draw():
        pass
    """
    on_board = GameOnBoard(load_game(make_project(source)))
    trials = mash(on_board, "host", Replay(seed=1), 2000)
    assert [trial.exited for trial in trials] == [True, True, False]
    assert "on frame 300" in trials[-1].trouble
    assert on_board.play("host", trials[-1].replay()).trouble == trials[-1].trouble


def test_mashing_presses_everything_but_never_opens_the_system_menu():
    masher, both, longest, seen = Masher(1), 0, 0, set()
    for frame in range(100_000):
        held = masher.buttons(picture_changed=frame % 1000 > 100)
        both = both + 1 if held & KEY1 and held & KEY2 else 0
        longest = max(longest, both)
        seen.add(held)
    assert seen == set(range(64))
    assert longest < 60


def test_weighing_the_heap_does_not_change_the_run(game):
    on_board = GameOnBoard(load_game(game("self.things = [0] * 500")))
    replay = Replay(seed=1, frames=100, changes=[(1, KEY1)])
    weighed = on_board.play("chip", replay, weigh=True)
    assert weighed.costs == on_board.play("chip", replay).costs
    with Console(on_board.rom, core="chip", seed=1) as console:
        for _ in replay.play(console, 91):
            pass
        free = int(console.core.evaluate("import gc; gc.collect(); print(gc.mem_free())"))
        used = console.core.heap_free_at_start - free
    assert weighed.used[90] == pytest.approx(used, abs=2500)  # a stale pointer may hold a list
