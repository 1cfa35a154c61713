import random

import pytest
from PIL import ImageDraw

from pillbox_emulator.devices.buttons import KEY1

SHAPES = {
    "ink": ("##.", "#..", "###", "..#"),
    "opaque": ("##o", "#oo", "###", "oo#"),
    "masked": ("##.", "#o.", "###", "o.#"),
}


@pytest.mark.parametrize("color", [0, 1, 2])
def test_flood_fills_what_pillow_fills(play, core, color):
    chance = random.Random(color)
    points = [(chance.randrange(128), chance.randrange(64)) for _ in range(6)] + [(128, 3), (3, -1)]
    console = play(
        f"""
        import random
        from pillbox import buttons, paint, screen
        points = {points}
        def update():
            if buttons.pressed(buttons.KEY1):
                x, y = points.pop()
                screen.camera(-50, 7)
                paint.flood(x - 50, y + 7, {color})
            elif not buttons.held(buttons.KEY1):
                screen.clear(random.randrange(2))
                for _ in range(14):
                    screen.line(*[random.randrange(-20, n) for n in (148, 84, 148, 84)], color=2)
        def draw(): pass
        """,
        core=core,
    )
    changed = 0
    for x, y in reversed(points):
        console.step()
        before = console.picture().image().convert("L")
        expected = before.copy()
        if 0 <= x < 128 and y >= 0:
            ImageDraw.floodfill(expected, (x, y), (255, 0, 255 - before.getpixel((x, y)))[color])
        console.step(KEY1)
        assert console.picture().image().convert("L") == expected
        changed += expected != before
    assert changed


@pytest.mark.parametrize("kind", SHAPES)
def test_a_turned_and_scaled_sprite_keeps_ink_paper_and_transparency(play, core, kind):
    rows = SHAPES[kind]
    console = play(
        {
            "assets/shape.art": "\n".join(f"{'#' * 3} {row}" for row in rows),
            "main.py": """
                from pillbox import assets, paint, screen
                made = paint.transformed(assets.sprite("shape"), 2, (90, -90), frame=1)
                def update(): pass
                def draw():
                    screen.fill_rect(0, 6, 8, 6)
                    screen.sprite(made, 0, 0)
                    screen.sprite(made, 0, 6)
            """,
        },
        core=core,
    )
    console.step()
    turned = ["".join(2 * row[x // 2] for row in reversed(rows)) for x in range(6)]
    on_paper = [row.replace("o", ".") for row in turned]
    on_ink = [row.replace(".", "#").replace("o", ".") for row in turned]
    assert console.picture().art(0, 0, 8, 12).split() == on_paper + on_ink


def test_a_capture_follows_the_camera_and_is_paper_off_the_screen(play, core):
    console = play(
        """
        from pillbox import paint, screen
        screen.camera(5, -3)
        boxes = (2, -6, 9, 70), (128.5, 20, 8, 33), (9, 58, 3, 5), (9, 900, 2, 2), (6, 9, 1, 1)
        for x, y, w, h in boxes:
            screen.clear()
            screen.pattern(7)
            screen.fill_rect(0, -9, 200, 99)
            places = [(i, j) for i in range(w) for j in range(h)]
            there = [screen.get_pixel(x + i, y + j) for i, j in places]
            copy = paint.capture(x, y, w, h)
            drawn = []
            for i, j in places:
                screen.sprite(copy, 40 - i, 9 - j)
                drawn.append(screen.get_pixel(40, 9))
            print(drawn == there, any(there) or h < 3)
        def update(): pass
        def draw(): pass
        """,
        core=core,
    )
    assert console.boot().output.split() == ["True"] * 10


def test_a_capture_draws_what_was_there(play, core):
    console = play(
        """
        from pillbox import paint, screen
        screen.text("Hi", 4, 29)
        copy = paint.capture(3, 28, 12, 9)
        screen.fill_rect(50, 0, 40, 40)
        screen.sprite(copy, 60, 1)
        def update(): pass
        def draw(): pass
        """,
        core=core,
    )
    console.step()
    original = console.picture().art(3, 28, 12, 9)
    assert "#" in original
    assert console.picture().art(60, 1, 12, 9) == original
