"""Counts calls of the allocator on the chip core, which sees the frames of large functions too."""

import shutil

import pytest

from pillbox_emulator.console import Console
from pillbox_emulator.mailbox import Status
from pillbox_tools.rom import load_game
from tests.sdk.helpers.scripts import tap
from tools.scripts.reference.examples import PROJECT

# The modules, what is set up, a frame's update, its draw, and the keys to press.
CASES = {
    "sound": (
        "sound, scene",
        'tune = sound.tune("t900 c c ~d8>c0 r e6>g"); sound.play_music(tune)',
        "sound.tone(20000, 21000, 1, True) if scene.frame() % 8 else sound.play_effect(tune); "
        "sound.pause(); sound.resume(); sound.stop(music=False, effect=False); sound.playing()",
        "pass",
        "",
    ),
    "arithmetic": (
        "body, collide, maths, timers",
        "box = body.Body(1, 2, 3, 4); timer = timers.Timer(3, True); items = [1, 2, 3]",
        "collide.boxes(1, 2, 3, 4, 2, 3, 4, 5); collide.things(box, box); "
        "collide.point(1, 2, 0, 0, 9, 9); collide.circles(1, 2, 3, 4, 5, 6); timer.tick(); "
        "timer.seconds(); maths.approach(9, 0, 2); maths.between(1, 9, 2, 5); maths.sign(4); "
        "maths.cos(maths.angle(-300, 200), 1000); maths.chance(5); maths.shuffle(items)",
        "pass",
        "",
    ),
    "movement": (
        "assets, buttons, platformer",
        'level = assets.tilemap("level"); hero = platformer.Platformer(16, 8, 6, 8)',
        "hero.update(level, 1, buttons.held(16)); hero.move(level, -1, 1)",
        "pass",
        "1" * 20,
    ),
    "effects": (
        "particles, shake",
        "sparks = particles.Particles(size=2)",
        "sparks.burst(9, 9, 2); sparks.emit(1, 2, 1, 1); sparks.update(); "
        "shake.start(); shake.update()",
        "shake.camera(); sparks.draw()",
        "",
    ),
    "ui": (
        "ui",
        "",
        "pass",
        'ui.prompt(63, "Go", ui.message("Title", ("a", "b"), 10)); ui.meter(0, 0, 30, 1, 3)',
        "",
    ),
    "flood": ("paint", "", "pass", "paint.flood(5, 5, 2)", ""),
    "menu": (
        "menu",
        'choices = menu.Menu(("a", "b", "c"), 2)',
        "choices.update()",
        "choices.draw(0, 0, 80)",
        "vv1^",
    ),
    "name_entry": (
        "name_entry",
        'entry = name_entry.NameEntry(name="AL")',
        "entry.update()",
        "entry.draw()",
        "v>^<",
    ),
    "leaderboard": (
        "leaderboard",
        'table = leaderboard.Leaderboard(); table.add("AL", 120)',
        "table.place(5)",
        "table.draw(0, 0, 128)",
        "",
    ),
    "pause": ("pause, scene", "", "scene.push(pause._Paused(True))", "pass", "^v"),
}


@pytest.mark.parametrize("name", CASES)
def test_play_allocates_nothing(name, tmp_path):
    modules, start, update, draw, keys = CASES[name]
    folder = shutil.copytree(PROJECT, tmp_path / "game")
    (folder / "main.py").write_text(
        f"from pillbox import {modules}\n{start}\ndef update(): {update}\ndef draw(): {draw}\n"
    )
    with Console(load_game(folder), core="chip", seed=1) as console:
        console.step(frames=3)
        before = console.core.usage().allocations
        tap(console, keys)
        console.step(frames=20)
        assert console.status == Status.GAME, console.output
        assert console.core.usage().allocations == before
