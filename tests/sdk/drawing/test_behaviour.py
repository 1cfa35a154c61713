"""What the model does not cover: misuse, wrapping, animation, changed pages and type checking."""

import subprocess
import sys

import pytest

from pillbox_emulator.mailbox import Status
from tests.sdk.drawing.cases import PRELUDE, packed_map
from tests.sdk.drawing.test_assets import GRID

MISUSE = f"""{PRELUDE}
hero = screen.make_sprite("#o", "o#")
level = load(screen.TileMap, {packed_map(GRID)!r})
hero.width = hero.height = hero.frames = level.columns = level.rows = level.tile_width = 30000
level.tiles = None
infinity = float("inf")
junk = [None, "text", b"PBS", bytearray(3), 0x20000000, -2**30, 2**30 - 1, 2**100, 1e30, infinity,
        -infinity, infinity - infinity, True, [], len, hero, level, screen.TINY, screen]
calls = (
    "clear(1)", "pixel(5, 5, 1)", "get_pixel(5, 5)", "line(1, 2, 3, 4, 1)", "rect(1, 2, 9, 9, 1)",
    "fill_rect(1, 2, 9, 9, 1)", "circle(9, 9, 5, 1)", "fill_ellipse(9, 9, 5, 4, 1)",
    "round_rect(1, 2, 9, 9, 3, 1)", "fill_triangle(1, 2, 9, 9, 3, 9, 1)", "tilemap(level, 1, 1)",
    "sprite(hero, 1, 2, 0, 0, 0, 1)", "text('a', 1, 2, 1, None, 1, 'left')", "number(5, 1, 2)",
    "text_width('a', None, 1)", "camera(1, 1)", "clip(1, 1, 9, 9)", "pattern(3)",
    "overlap(hero, 0, 0, hero, 0, 0, 0, 0)",
)
tried = 0
for call in calls:
    name, rest = call.split("(")
    good = eval("[" + rest[:-1] + "]")
    for at in range(len(good)):
        for value in junk:
            start()
            try:
                getattr(screen, name)(*(good[:at] + [value] + good[at + 1:]))
            except (TypeError, ValueError, AttributeError, KeyError, OverflowError):
                pass
            screen.fill_rect(-500, -500, 1000, 1000)
            tried += 1
print(tried)
"""


def test_no_argument_or_attribute_writes_outside_the_picture(run_code, core):
    """That would raise IndexError."""
    assert run_code(MISUSE, core) == f"{81 * 19}\n"


def test_pages_reports_exactly_the_changed_ones(run_code, core):
    script = f"""{PRELUDE}
print(canvas.to_pages(out), end="")
for y in range(0, 64, 9):
    screen.pixel(y * 2 + 1, y)
    print("", canvas.to_pages(out), end="")
screen.clear()
print("", canvas.to_pages(out), canvas.to_pages(out), any(out))
"""
    assert run_code(script, core) == "0 1 2 4 8 16 32 64 128 255 0 False\n"


@pytest.mark.parametrize("board", ["blackpill", "h743"])
def test_odd_numbers_draw_as_the_whole_numbers_that_they_stand_for(run_code, core, board):
    script = f"""{PRELUDE}
dot = screen.make_sprite("#o", "o#")
inf = float("inf")
FAR = 2**29
alike = ((True, 1), (False, 0), (-0.25, -1), (31.99, 31), (inf, FAR), (-inf, -FAR),
         (inf - inf, -FAR), (2.0**40, 2**40))
calls = ("pixel(v, 5)", "line(9, 9, v, 30)", "rect(v, 3, 9, 9)", "fill_rect(3, 3, 9, v)",
         "circle(9, v, 5)", "fill_ellipse(9, 9, v, 4)", "round_rect(2, 2, v, 20, 3)",
         "triangle(v, 2, 9, 30, 40, 9, 2)", "fill_triangle(1, 2, 9, v, 40, 9)", "text('a', v, 5)",
         "sprite(dot, 4, v)", "sprite(dot, 4, 4, v)", "get_pixel(v, 5)")
def drawn(call, v):
    start()
    return eval("screen." + call, dict(globals(), v=v)), bytes(canvas.words)
print([(call, odd) for call in calls for odd, v in alike if drawn(call, odd) != drawn(call, v)])
"""
    assert run_code(script, core, board=board) == "[]\n"


def test_large_text_is_aligned_by_its_ink_as_small_text_is(run_code, core):
    script = """
        from pillbox import screen
        for align in ("center", "right"):
            for scale in (1, 2, 5):
                screen.clear()
                screen.text("HH", 64, 0, scale=scale, align=align)
                inked = [x for x in range(128) if screen.get_pixel(x, 3 * scale)]
                print(64 - inked[0], inked[-1] + 1 - 64)
        print(screen.text_width("HH", scale=5))
    """
    centred, right = ["6 5", "11 11", "28 27"], ["12 -1", "23 -1", "56 -1"]
    assert run_code(script, core).splitlines() == [*centred, *right, "60"]


def test_a_rectangle_may_reach_the_screen_from_almost_as_far_as_the_camera_goes(run_code, core):
    script = """
        from pillbox import screen
        screen.fill_rect(22 - 2**28, -2**70, 2**28 + 59, 2**71)
        print(screen.get_pixel(80, 5), screen.get_pixel(81, 5))
    """
    assert run_code(script, core) == "1 0\n"


def test_wrap(run_code, core):
    script = """
        from pillbox import screen
        for text in ("AA BB CC", "AAAAAAAAAAAA B", "A\\n\\nBB  C", "AAAAA   B", ""):
            print(screen.wrap(text, 30).replace("\\n", "|"))
        print((screen.wrap("AB C", 0) + screen.wrap("A B", 30, scale=2)).replace("\\n", "|"))
    """
    assert run_code(script, core).split("\n") == [
        "AA BB|CC",
        "AAAAA|AAAAA|AA B",
        "A||BB  C",
        "AAAAA|B",
        "",
        "A|B|CA|B",
        "",
    ]


def test_animation_follows_the_scenes_clock(play, core):
    console = play(
        """
        from pillbox import scene, screen
        walk = screen.Animation((4, 5, 6), period=2)
        burst = screen.Animation((1, 2), period=2, loop=False)
        turns = 0
        def update():
            global turns
            turns += 1
            if turns in (1, 7):
                walk.restart()
                burst.restart()
            print(walk.frame(), burst.frame(), int(burst.done()), walk.frame(7), sep="", end=" ")
        def draw():
            walk.frame()
        """,
        core=core,
    )
    console.step(frames=8)
    assert console.output == "4104 4104 5204 5204 6214 6214 4104 4104 "


def test_an_unknown_name_is_named(run_code, core):
    script = """
        from pillbox import screen
        try:
            screen.cirle
        except AttributeError as error:
            print("cirle" in str(error))
    """
    assert run_code(script, core) == "True\n"


def test_a_game_type_checks_and_its_mistakes_are_found(tmp_path):
    (tmp_path / "main.py").write_text(
        "from pillbox import assets, screen\n"
        "level: screen.TileMap = assets.tilemap('level')\n"
        "hero = screen.make_sprite('#')\n"
        "def draw() -> int:\n"
        "    screen.tilemap(level, 0, 0.5)\n"
        "    screen.sprite(hero, 1, 2, screen.Animation([0]).frame(), flip_x=True)\n"
        "    screen.text('a', 1, 2, font=screen.TINY, align='right')\n"
        "    screen.cirle(1, 2, 3)\n"
        "    screen.line(1, 2, 3)\n"
        "    screen.text('a', 1, 2, align='middle')\n"
        "    return screen.WIDTH - screen.text_width('a')\n"
    )
    command = [sys.executable, "-m", "mypy", "--strict", "--no-error-summary", "main.py"]
    run = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)
    places = [line.split(": ")[0] for line in run.stdout.splitlines() if ": error" in line]
    assert places == ["main.py:8", "main.py:9", "main.py:10"], run.stdout


def test_a_rom_draws_alike_on_both_cores(play):
    game = """
        from pillbox import screen
        dot = screen.make_sprite("#o", "o#")
        def update():
            pass
        def draw():
            screen.clear()
            screen.clip(1, 1, 126.5, 62)
            screen.pattern(9)
            screen.fill_ellipse(20, 20, 15.5, 9)
            screen.round_rect(40, 4, 30, 20, 5)
            screen.line(-10**6, 30, 10**6, 40)
            screen.triangle(80, 3, 120, 9, 90, 28)
            screen.pixel(3, 60, screen.get_pixel(40, 14))
            screen.sprite(dot, 9, 50.5, screen.overlap(dot, 0, 0, dot, 1, 1))
            screen.text(screen.wrap("one two", 20, screen.TINY), 60, 44, font=screen.TINY)
    """
    consoles = [play(game, core=core) for core in ("host", "chip")]
    for console in consoles:
        console.step(frames=2)
        assert (console.status, console.output) == (Status.GAME, "")
    assert consoles[0].picture() == consoles[1].picture()


def test_a_frame_of_float_zero_and_numbers_that_are_none(run_code, core):
    script = """
from pillbox import screen
from pillbox._draw import canvas
def picture(draw, *arguments):
    screen.clear()
    draw(*arguments)
    return bytes(canvas.words)
dot = screen.make_sprite("#")
print(picture(screen.sprite, dot, 1, 1, 0.0) == picture(screen.pixel, 1, 1))
for word in ("nan", "-inf"):
    print(picture(screen.number, float(word), 1, 1) == picture(screen.text, word, 1, 1))
"""
    assert run_code(script, core).split() == ["True"] * 3
