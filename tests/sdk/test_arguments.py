"""A wrong argument to any SDK call is named, with what it takes, alike on every core."""

import ast
import re

import pytest

from pillbox_base import paths
from pillbox_emulator.mailbox import Status
from tests.sdk.drawing.cases import packed_map
from tests.sdk.drawing.test_assets import GRID
from tests.support.consoles import shows
from tools.scripts.reference.api import read_sdk

# Right calls. Each argument given by name is made wrong in turn.
CALLS = """
screen.clear(color=1)
screen.pixel(x=1, y=2, color=1)
screen.get_pixel(x=1, y=2)
screen.line(x0=1, y0=2, x1=3, y1=4, color=1)
screen.rect(x=1, y=2, w=3, h=4, color=1)
screen.fill_rect(x=1, y=2, w=3, h=4, color=1)
screen.round_rect(x=1, y=2, w=9, h=9, r=2, color=1)
screen.fill_round_rect(x=1, y=2, w=9, h=9, r=2, color=1)
screen.polygon(corners=[(1, 2)], x=1, y=2, angle=3, scale=1, color=1)
screen.fill_polygon(corners=[(1, 2)], x=1, y=2, angle=3, scale=1, color=1)
screen.turned_sprite(sprite=dot, x=1, y=2, angle=3, scale=1, frame=0, color=1)
screen.circle(x=9, y=9, r=3, color=1)
screen.fill_circle(x=9, y=9, r=3, color=1)
screen.ellipse(x=1, y=2, rx=3, ry=4, color=1)
screen.fill_ellipse(x=1, y=2, rx=3, ry=4, color=1)
screen.triangle(x0=1, y0=2, x1=3, y1=4, x2=5, y2=9, color=2)
screen.fill_triangle(x0=1, y0=2, x1=3, y1=4, x2=5, y2=9, color=1)
screen.pattern(shade=16)
screen.camera(x=0, y=0)
screen.clip(x=0, y=0, w=128, h=64)
screen.sprite(sprite=dot, x=1, y=2, frame=0, color=1)
screen.overlap(a=dot, ax=0, ay=0, b=dot, bx=0, by=0, frame_a=0, frame_b=0)
screen.Animation(frames=(1, 2), period=3)
screen.Animation((1, 2)).frame(age=3)
screen.text("a", x=1, y=2, color=1, font=screen.TINY, scale=1, align="left")
screen.number(value=1, x=1, y=2, color=1, font=screen.TINY, scale=1, align="left")
screen.text_width("a", font=screen.TINY, scale=1)
screen.wrap(text="a", width=9, font=screen.TINY, scale=1)
screen.sprite_centered(picture=dot, x=1, y=2, frame=0)
screen.TileMap(tiles=dot, columns=2, rows=3, flags=[1])
screen.tilemap(map=level, x=1, y=2)
level.get(column=0, row=0)
level.flags(column=0, row=0)
level.set(column=0, row=0, tile=1)
assets.sprite(name="a")
assets.tilemap(name="a")
assets.font(name="a")
assets.tune(name="a")
assets.open(name="a", mode="r")
body.Body(x=1, y=2, w=3, h=4)
body.Body(0, 0, 8, 8).move(level=level, dx=1, dy=1)
body.Body(0, 0, 8, 8).move_fine(level=level, dx=1, dy=1)
buttons.held(buttons=1)
buttons.pressed(buttons=1)
buttons.released(buttons=1)
buttons.repeated(buttons=1)
collide.boxes(x=1, y=1, w=3, h=3, x2=1, y2=1, w2=3, h2=3)
collide.things(a=box, b=box)
collide.point(x=1, y=1, left=0, top=0, w=3, h=3)
collide.circles(x=1, y=1, r=1, x2=1, y2=1, r2=1)
effect.Effect(period=2)
effect.Effects(period=2)
effect.Effects().start(picture=dot, x=1, y=2)
effect.Effect().start(picture=dot, x=1, y=2)
lazy.switch(make=dict)
leaderboard.Leaderboard(size=3, key="a")
leaderboard.Leaderboard().place(score=1)
leaderboard.Leaderboard().add(name="A", score=1)
leaderboard.Leaderboard().keep(name="A", score=1)
leaderboard.Leaderboard().rename(name="A")
table.draw(x=1, y=2, w=90)
maths.clamp(value=2, low=1, high=3)
maths.sign(value=1)
maths.approach(value=1, target=2, step=3)
maths.between(start=1, end=2, step=1, steps=3)
maths.sin(degrees=1, size=2)
maths.cos(degrees=1, size=2)
maths.angle(dx=1, dy=2)
maths.chance(percent=5)
maths.shuffle(items=[1, 2])
menu.Menu(items=("a",), rows=2)
menu.Menu(("a",)).draw(x=1, y=2, w=30)
name_entry.NameEntry(length=3, name="A")
paint.flood(x=1, y=2, color=1)
paint.capture(x=1, y=2, w=1, h=1)
paint.transformed(sprite=dot, scale=1, angles=(0,), frame=0)
particles.Particles(count=3, speed=1, gravity=0, life=9, size=2)
particles.Particles().emit(x=1, y=2, dx=1, dy=1)
particles.Particles().burst(x=1, y=2, count=3)
particles.Particles().draw(color=1)
platformer.Platformer(x=1, y=2, w=3, h=4, speed=1, jump=9, gravity=1, grip=1, max_fall=3)
platformer.Platformer(0, 0, 8, 8).update(jump=False, level=level, direction=1)
platformer.Platformer(0, 0, 8, 8).bounce(height=9)
raycast.make_map("#", tiles=dot)
raycast.walls(level=level, x=1, y=2, angle=3, fov=60, fade=4, horizon=9, textures=dot, color=1)
raycast.sprite(sprite=dot, x=1, y=2, frame=0, size=1, lift=0, color=1)
raycast.depth(column=1)
raycast.cast(level=level, x=1, y=2, angle=3)
raycast.column(texture=dot, x=1, y=2, height=3, along=0, frame=0, shade=9, color=1)
saved.get(key="a", default=1)
saved.record(score=1)
scene.switch(scene=menu.Menu(("a",)))
scene.push(scene=menu.Menu(("a",)))
scene.add_menu_item(label="a", action=dict)
shake.start(frames=9, strength=1)
shake.camera(x=0, y=0)
sound.tone(hz=440, ms=50, slide_to=220)
sound.tune(text="c")
sound.play_effect(tune=sound.tune("c"))
sound.play_music(tune=sound.tune("c"))
swarm.Swarm(sprite=dot, capacity=1, edges="wrap", gravity=0, bounce=1, period=2, inset=0)
crowd().area(x=1, y=2, w=3, h=4)
crowd().add(x=1, y=2, vx=3, vy=4, life=5, frame=0)
crowd().spray(x=1, y=2, count=3, speed=4, angle=5, arc=6, life=7, frame=0)
crowd().draw(color=1)
crowd().remove_in(x=1, y=2, w=3, h=4)
crowd().count_in(x=1, y=2, w=3, h=4)
crowd().find_in(x=1, y=2, w=3, h=4)
crowd().count_on(level=level, flags=1)
crowd().find_on(level=level, flags=1)
crowd().remove_on(level=level, flags=1)
crowd().get(index=0)
crowd().frame(index=0)
crowd().remove(index=0)
crowd().bounce_off(level=level, flags=1)
crowd().set(index=0, x=1, y=2, vx=3, vy=4)
crowd().set_frame(index=0, frame=1)
timers.Timer(frames=3)
timers.Timer().start(frames=3)
ui.box(x=1, y=2, w=3, h=4)
ui.message("a", lines=("b",), spare=1)
ui.blink(period=9)
ui.hint(text="a", buttons=16, x=1, y=2, color=1)
ui.prompt(text="a", buttons=16, y=2, color=1)
ui.hint_width(text="a", buttons=16)
ui.meter(x=1, y=2, w=9, value=1, most=3)
""".strip().splitlines()
TAKE_ANYTHING = {"ui.hint text", "ui.prompt text", "ui.hint_width text", "update jump", "default"}
TAKE_NONE = {"sprite color", "font", "age", "start frames", "slide_to", "textures"}
TAKE_NONE |= {f"{call} color" for call in ("turned_sprite", "walls", "column", "crowd().draw")}
TAKE_TEXT = {"name", "text", "key", "label"}

SCRIPT = f"""
import io
from pillbox import {", ".join(module.name for module in read_sdk(paths.SDK))}

dot = screen.make_sprite("#")
level = screen.TileMap.read(io.BytesIO({packed_map(GRID)!r}))
box = body.Body(0, 0, 1, 1)
table = leaderboard.Leaderboard()
table.add("A", 1)

def crowd():
    things = swarm.Swarm(dot, 9)
    things.add(0, 0)
    return things

class Thing:
    pass

def attempt(call):
    try:
        eval(call)
        print("accepted")
    except Exception as error:
        print(type(error).__name__ + ":", error)
"""


def wrong_calls():
    """Each call with one argument wrong, and that argument's name."""
    for line in CALLS:
        call = ast.parse(line, mode="eval").body
        for keyword in call.keywords:
            name, right = keyword.arg, keyword.value
            known_as = {name, f"{ast.unparse(call.func)} {name}", f"{call.func.attr} {name}"}
            wrong = [] if known_as & TAKE_ANYTHING else ["Thing()", "None", "'ten'"]
            for value in wrong:
                if value == "None" and known_as & TAKE_NONE:
                    continue
                if value == "'ten'" and known_as & TAKE_TEXT:
                    value = "10"
                keyword.value = ast.parse(value, mode="eval").body
                yield ast.unparse(call), name
            keyword.value = right


def attempts(run_code, calls, core, **options):
    lines = [f"attempt({call!r})\n" for call in calls]
    # One script of them all would be taken for a hang.
    scripts = (SCRIPT + "".join(lines[at : at + 400]) for at in range(0, len(lines), 400))
    return "".join(run_code(script, core, **options) for script in scripts).splitlines()


@pytest.mark.parametrize("board", ["blackpill", "h743"])
def test_each_wrong_argument_is_named_alike_on_both_cores(run_code, board):
    calls, names = zip(*wrong_calls(), strict=True)
    said = attempts(run_code, calls, "chip", board=board)
    unnamed = [
        (call, message)
        for call, name, message in zip(calls, names, said, strict=True)
        if not re.fullmatch(rf"(Type|Value)Error: {name} must be .+, not .+", message)
    ]
    assert unnamed == []
    assert said == attempts(run_code, calls, "host")


def test_the_right_calls_are_accepted(run_code, core):
    calls = [call for call in CALLS if not call.startswith("assets.")]
    assert attempts(run_code, calls, core) == ["accepted"] * len(calls)


MESSAGES = {
    "screen.sprite('hero', 1, 2)": (
        "TypeError: sprite must be a Sprite, as from assets.sprite(), not 'hero'"
    ),
    "screen.text('a', 1, 2, align='centre')": (
        "ValueError: align must be 'left', 'center' or 'right', not 'centre'"
    ),
    "screen.rect(1, 2, 3, 4, 7)": "ValueError: color must be screen.INK, PAPER or INVERT, not 7",
    "screen.clear((0, 0, 0))": "TypeError: color must be screen.INK, PAPER or INVERT, not a tuple",
    "screen.pixel('é' * 30, 1)": f"TypeError: x must be a number, not '{'é' * 20}...'",
    "sound.tone('c4', 100)": (
        "TypeError: hz must be a number of hertz (sound.tune plays notes by name), not 'c4'"
    ),
    "screen.make_sprite(['##'])": "TypeError: frames must be a str, not a list",
    "level.set(0, 0, 0.1 + 0.2)": "TypeError: tile must be a whole number, not the float 0.3",
    "box.move(level, float('nan'), 0)": "ValueError: dx must be a finite number, not the float nan",
}


def test_what_the_messages_say(run_code, core):
    assert attempts(run_code, MESSAGES, core) == list(MESSAGES.values())


def test_the_crash_screen_gives_the_message_and_the_authors_line(play, core):
    game = "from pillbox import screen\ndef update(): pass\ndef draw():\n    %s\n"
    console = play(game % "screen.sprite('hero', 1, 2)", core=core)
    console.step(frames=3)
    assert console.status == Status.CRASHED
    assert shows(console, "main.py, line 4")
    assert shows(console, "sprite must be a Sprite")
