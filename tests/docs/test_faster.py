"""The games on the page about speed must run and be quick, and its figures must be true."""

import re
import subprocess
import sys

import pytest

from pillbox_emulator.mailbox import Status
from pillbox_emulator.replay import Replay
from pillbox_tools.check.purity import judge_by_state
from pillbox_tools.check.session import Subject
from pillbox_tools.rom import load_game
from tests.support.crowds import measure as measure_game
from tests.support.drawing_costs import measure
from tests.support.served import code_blocks
from tools.scripts.reference.manual import DOCS

GAMES = dict(
    zip(("compiled", "swarm", "viper"), code_blocks("make/faster.md", "python"), strict=True)
)
NAMES = """
global raycast, lives, speed, ship, rest, ball, rock, maze; from pillbox import raycast
lives, speed, ship, rest = 3, 1.5, screen.Animation((0,)), lambda: None; ship.x = 1
ball = screen.make_sprite("..####.. .#oooo#. " + "#oooooo# " * 4 + ".#oooo#. ..####..")
rock = [(9, 0), (5, 8), (-4, 7), (-9, 1), (-6, -7), (3, -9)]
maze = raycast.make_map("###### #....# #....# ######", ball)
"""


@pytest.mark.parametrize("name", GAMES)
def test_a_game_keeps_time_and_is_the_same_on_both_cores(play, name):
    host, chip = (play(GAMES[name], core=core) for core in ("host", "chip"))
    host.step(frames=20)
    chip.step(frames=20)
    assert host.status == Status.GAME, host.output
    assert host.picture() == chip.picture()
    assert host.picture().art().count("#") > 200
    assert measure_game(GAMES[name], 5).worst_percent < 100


def test_the_games_pass_mypy(tmp_path):
    for name, game in GAMES.items():
        (tmp_path / f"{name}_game.py").write_text(game, encoding="utf-8")
    command = [sys.executable, "-m", "mypy", "--strict", "."]
    report = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert report.returncode == 0, report.stdout


def test_drawing_in_these_ways_changes_none_of_a_games_state(make_project):
    game = """
        from pillbox import raycast, scene, screen, swarm
        from pillbox.pixels import picture

        dot = screen.make_sprite("#")
        level, dots = raycast.make_map("..#", dot), swarm.Swarm(dot, 5)
        dots.spray(9, 9, 5, 1)
        update = dots.update

        def draw():
            picture[0] = dots.count_in(0, 0, 10, 64)
            dots.draw()
            raycast.walls(level, 0.5, 0.5, scene.frame())
            screen.fill_polygon([(0, 0), (9, 0), (0, 9)])
    """
    subject = Subject(load_game(make_project(game)))
    finding = judge_by_state([subject.play("host", Replay(seed=1, frames=3))])
    assert not finding.failed, finding.text


def test_the_setting_halves_the_rate(play):
    [setting] = code_blocks("make/faster.md", "toml")
    main = GAMES["swarm"] + "print(scene.fps())"
    assert play({"rom.toml": f'title = "Slow"\n{setting}', "main.py": main}).output.strip() == "30"


def test_the_costs_are_true():
    page = (DOCS / "faster.md").read_text(encoding="utf-8")
    told = {
        code: int(n.replace(",", "")) for code, n in re.findall(r"\| `(.+)` \| ([\d,]+) \|", page)
    }
    costs = measure([NAMES.strip().replace("\n", "; "), *told])[1:]
    assert len(told) > 10
    counted = {code: cost.instructions for code, cost in zip(told, costs, strict=True)}
    assert told == pytest.approx(counted, rel=0.25)
