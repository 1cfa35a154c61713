"""Wherever a game keeps its state, a change made by draw() is found and named."""

import pytest

from pillbox_emulator.replay import Replay
from pillbox_tools.check.purity import judge_by_state
from pillbox_tools.check.trial import GameOnBoard
from pillbox_tools.rom import load_game

GAME = """
import time
import other
from pillbox import assets, save, scene, screen, shake, sound, ui
from pillbox.particles import Particles

class Thing:
    count = 0

def counter():
    n = 0
    def step():
        nonlocal n
        n += 1
    return step

def walk():
    while True:
        yield 1
        yield 2

level = assets.tilemap("level")
table = {{"a": [Thing(), Thing()], Thing(): float("nan")}}
table["loop"] = table
seen, things, data = set(), {{Thing(), Thing()}}, bytearray(2)
step, walker, sparks, blink = counter(), walk(), Particles(), screen.Animation((0, 1))
sparks.burst(9, 9)
tune = sound.tune("c/1 track e/1")

def update():
    {update}

def draw():
    {draw}
"""
SETTINGS = 'title = "Test"\n[assets.level]\ntiles = "tiles.art"\nlegend = "#"\n'


@pytest.fixture
def judge(make_project):
    def run(draw, update="pass"):
        files = {"rom.toml": SETTINGS, "assets/level.map": "#.", "assets/tiles.art": "##\n##"}
        files |= {"main.py": GAME.format(update=update, draw=draw), "other.py": "x = 0"}
        on_board = GameOnBoard(load_game(make_project(files)))
        return judge_by_state([on_board.play("host", Replay(seed=1, frames=40))])

    return run


CHANGES = {
    "Thing.count += 1": "main.Thing.count",
    "table['a'][1].hit = True": "main.table['a'][1].hit",
    "[setattr(thing, 'hit', 1) for thing in things]": "main.things",
    "seen.add(3)": "main.seen",
    "data[1] = 7": "main.data",
    "step()": "main.step.n",
    "next(walker)": "main.walker",
    "level.set(1, 0, 1)": "main.level",
    "sparks.update()": "main.sparks",
    "shake.start()": "pillbox.shake",
}


def test_each_change_is_named(judge, monkeypatch):
    monkeypatch.setattr("pillbox_tools.check.purity._NAMED", 1000)
    finding = judge("; ".join(CHANGES))
    assert finding.failed
    assert [name for name in CHANGES.values() if f"  {name}" not in finding.text] == []


@pytest.mark.parametrize(
    "draw, named",
    [
        ("other.x += scene.frame() == 31", "On frame 30:\n  other.x is 1"),
        ("sound.tone(440, 500)", "pillbox.sound"),
        ("sound.play_effect(tune)", "pillbox.sound"),
        ("sound.play_music(tune)", "pillbox.sound"),
        ("scene.exit()", "pillbox.scene"),
    ],
)
def test_a_change_is_found(judge, draw, named):
    finding = judge(draw)
    assert finding.failed and named in finding.text, finding.text


def test_drawing_is_no_change(judge):
    calls = "screen.tilemap(level, 0, 0); screen.pattern(3); screen.clip(0, 0, 9, 9); sparks.draw()"
    calls += "; shake.camera(); ui.message('A', ('b',)); screen.number(blink.frame(), 0, 0)"
    calls += "; screen.text('x', 0, 0, font=screen.TINY); screen.fill_circle(5, 5, 5)"
    finding = judge(calls, update="shake.start(); shake.update(); sparks.update()")
    assert not finding.failed, finding.text


def test_reading_the_clock_in_update_is_not_blamed_on_draw(judge):
    finding = judge("screen.clear(scene.frame() % 2)", update="other.x = time.ticks_us()")
    assert not finding.failed, finding.text


def test_the_standard_modules_caches_are_not_the_games_state_but_its_generator_is(make_project):
    def judged(draw):
        main = "import json, random, re\nown = random.Random(1)\ndef update(): pass\ndef draw(): "
        on_board = GameOnBoard(load_game(make_project(main + draw)))
        return judge_by_state([on_board.play("host", Replay(1, frames=2))])

    assert not judged("re.sub('(a|1)+', '', json.dumps(random.Random(7).random()))").failed
    assert "main.own._state" in judged("own.random()").text
