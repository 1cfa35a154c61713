"""Exported pages, played in Chromium."""

import functools
import http.server
import json
import random
import re
import threading

import pytest

from pillbox_emulator.console import MENU, Console
from pillbox_emulator.devices.buttons import DOWN, KEY1, KEY2, LEFT, RIGHT, UP
from pillbox_tools.commands.web import web
from pillbox_tools.rom import load_game
from tests.support import float_saves
from tests.support.browser import page_shows, replay, wait_until
from tests.support.catalog import GAMES, slow_but_for
from tests.support.consoles import shows
from tests.tools.web.tabs import EAR, Tab
from tools.scripts.site import build_site, site_roms

GAME = """
    import random
    import micropython
    from pillbox import buttons, compiled, save, screen, sound

    best = save.load({"best": 0})["best"]
    held = 0
    print("best", best)

    @micropython.viper
    def scramble(value: int) -> int:
        return (value * 0x1234567 >> 9) & 31

    @compiled
    def halved(value: float) -> str:
        return "%s" % (value // 2)

    def update():
        global best, held, x, y
        x, y = random.uniform(0, 120), scramble(random.getrandbits(30))
        now = sum(bit for bit in (1, 2, 4, 8, 16, 32) if buttons.held(bit))
        if now != held:
            held = now
            print("held", held)
        if buttons.pressed(buttons.KEY1):
            best += 1
            sound.tone(880, 5000)
            print("stored", save.store({"best": best}))

    def draw():
        screen.clear()
        screen.text("Best %d, held %d" % (best, held), 2, 2)
        screen.text(halved(held), 2, 12)
        screen.fill_circle(x, y + 20, 9)
        screen.line(0, 63, x, y, screen.INVERT)
"""


@pytest.fixture
def export(make_project, tmp_path):
    def export(files=GAME):
        web(str(make_project(files)), output=tmp_path / "my gáme.html")
        return (tmp_path / "my gáme.html").as_uri()

    return export


def test_play_reload_and_find_the_record(open_tab, export):
    url = export()
    tab = open_tab(url)
    tab.page.keyboard.press("z")  # down and up again between two frames
    assert tab.last("stored") == "True"
    tab.page.reload()
    assert tab.last("best") == "1"
    assert {request for request in tab.requests if not request.startswith("blob:")} == {url}


def test_sound_gamepads_and_a_browser_without_storage(open_tab, export):
    script = """
        globalThis.pad = { mapping: "standard", axes: [0, 0, 0, 0] };
        pad.buttons = Array.from({ length: 17 }, () => ({}));
        navigator.getGamepads = () => [null, pad];
        Object.defineProperty(window, "localStorage", { get() { throw new Error("denied"); } });
    """
    tab = open_tab(export(), script + EAR)
    tab.page.keyboard.press("Enter")
    assert tab.last("stored") == "False"
    wait_until(tab.page, "Math.abs(pitch() - 880) < 25")
    tab.page.evaluate(
        "pad.axes = [-0.9, 0.2, 1, 1]; pad.buttons[1].pressed = pad.buttons[12].pressed = true"
    )
    assert tab.last("held") == str(LEFT | UP | KEY2)

    # Without the standard mapping. Each gamepad rests at first, and its triggers are no D-pad.
    for name, axes, held in [
        ("Linux", [0, 0, -1, 0, 0, -1, 0, 0], 0),
        ("Linux", [0, 0, -1, 0, 0, -1, -1, 1], LEFT | DOWN),
        ("Windows", [0, 0, 0, 0, 0, 0, 0, 0, 0, 9 / 7], 0),
        ("Windows", [0, 0, 0, 0, 0, 0, 0, 0, 0, -1], UP),
        ("Windows", [0, 0, 0, 0, 0, 0, 0, 0, 0, -1 / 7], DOWN | RIGHT),
        ("Windows", [0, 0, 0, 0, 0, 0, 0, 0, 0, 1], UP | LEFT),
        ("triggers last", [0, 0, 0, 0, -1, -1], 0),
        ("triggers last", [0, 0, 0, 0, 1, -1], 0),
    ]:
        tab.page.evaluate(f"pad = {{ id: '{name}', mapping: '', axes: {axes}, buttons: [] }}")
        assert tab.last("held") == str(held), (name, axes)


def test_it_fits_an_iphone_takes_two_thumbs_and_tells_of_silent_mode(browser, export):
    agent = "Mozilla/5.0 (iPhone; CPU iPhone OS 17_0 like Mac OS X)"
    with browser.new_context(is_mobile=True, has_touch=True, user_agent=agent) as context:
        tab = Tab(context, export())
        assert tab.page.is_visible("#sound") and "Silent Mode" in tab.page.inner_text("#sound")
        for width, height in [(320, 568), (740, 360)]:
            assert_fits_and_takes_two_thumbs(tab, width, height)


def assert_fits_and_takes_two_thumbs(tab, width, height):
    page = tab.page
    page.set_viewport_size({"width": width, "height": height})
    assert min(page.locator("#menu").bounding_box()[side] for side in ("width", "height")) >= 44
    assert page.evaluate("[document.body.scrollWidth, document.body.scrollHeight]") == [
        width,
        height,
    ]
    assert page.locator("#screen").bounding_box()["width"] >= 0.75 * min(width, 1.4 * height)

    def point(selector, across, down):
        box = page.locator(selector).bounding_box()
        return {"x": box["x"] + across * box["width"], "y": box["y"] + down * box["height"]}

    touch = functools.partial(page.context.new_cdp_session(page).send, "Input.dispatchTouchEvent")
    key = point('[data-button="32"]', 0.5, 0.5)
    touch({"type": "touchStart", "touchPoints": [point("#pad", 0.1, 0.5), key]})
    assert tab.last("held") == str(LEFT | KEY2)
    touch({"type": "touchMove", "touchPoints": [point("#pad", 0.85, 0.85), key]})
    assert tab.last("held") == str(RIGHT | DOWN | KEY2)
    touch({"type": "touchEnd", "touchPoints": []})
    assert tab.last("held") == "0"


def assert_alike(picture, console, moment):
    """But for the corner of a system screen, where only the console has a battery to show."""
    areas = [(0, 0, 128, 64)]
    if console.picture().art(109, 1, 18, 7) != picture.art(109, 1, 18, 7) and shows(console, "USB"):
        assert "." not in picture.art(109, 1, 18, 7)
        areas = [(0, 0, 109, 9), (0, 9, 128, 55)]
    for area in areas:
        assert picture.art(*area) == console.picture().art(*area), moment


def assert_same_pixels(page, rom, held_by_frame, core):
    pictures = replay(page, held_by_frame, seed=2**31 + 5)
    with Console(rom, core=core, seed=2**31 + 5) as console:
        for frame, (held, picture) in enumerate(zip(held_by_frame, pictures, strict=True)):
            console.step(held)
            assert_alike(picture, console, frame)
    assert len(set(pictures)) > 1


def test_a_replay_with_a_restart_gives_the_other_cores_pixels(open_tab, export, make_project):
    page = open_tab(export()).page
    restart = [MENU, 0, DOWN, 0, KEY1, 0]
    held_by_frame = [0, RIGHT, RIGHT | KEY1, 0, KEY1, 0, *restart, *[UP] * 10]
    for core in ("host", "chip"):
        page.evaluate("localStorage.clear()")
        assert_same_pixels(page, load_game(make_project(GAME)), held_by_frame, core)


def test_swarms_turning_rays_and_a_games_own_viper_give_the_chips_pixels(
    open_tab, export, make_project
):
    game = """
        import micropython
        from pillbox import pixels, raycast, scene, screen, swarm
        from pillbox.pixels import ptr8, ptr32

        art = screen.make_sprite("##o. #o.# .###")
        level = raycast.make_map("##### #...# #..## #####", art)
        things = swarm.Swarm(art, 20, "bounce", 0.3)
        things.spray(30.5, 20, 20, 2.7)

        @micropython.viper
        def mark(words: ptr32, at: int) -> object:
            words[at] = -2
            ptr8(words)[at + 900] = 255
            return None

        def update():
            things.update()
            things.bounce_off(level)

        def draw():
            angle = scene.frame() * 33.25
            screen.clear()
            raycast.walls(level, 1.5, 1.25, angle, fade=5)
            raycast.sprite(art, 3.25, 1.5)
            things.draw()
            screen.fill_polygon([(9, 0), (-5.5, 8), (0, -7)], 20, 40, angle, 1.5, screen.INVERT)
            screen.polygon([(9, 0), (-5.5, 8), (0, -7)], 60, 40, angle)
            screen.turned_sprite(art, 100, 20, -angle, 4.5)
            mark(pixels.picture, scene.frame() + pixels.clip()[3])
    """
    page = open_tab(export(game)).page
    assert_same_pixels(page, load_game(make_project(game)), [0] * 10, "chip")


@pytest.mark.parametrize("game", slow_but_for("breakout", GAMES))
def test_each_bundled_game_gives_the_same_pixels(open_tab, tmp_path, game):
    rom = game.subject().rom
    web(str(rom.source_folder), output=tmp_path / "game.html")
    assert (tmp_path / "game.html").stat().st_size < 1_500_000
    moves = random.Random(1).choices([KEY1, LEFT, RIGHT, UP, DOWN, LEFT | KEY1], k=24)
    held_by_frame = [held for move in [KEY1, KEY1, *moves] for held in [0, *[move] * 9]]
    assert_same_pixels(open_tab((tmp_path / "game.html").as_uri()).page, rom, held_by_frame, "host")


def test_a_title_full_of_markup_stays_text_and_a_crash_is_shown(open_tab, export):
    title, author = "</title><script>x=1</script>", "<img src=x onerror=x=1>$glue<!--"
    settings = f"title = {json.dumps(title)}\nauthor = {json.dumps(author)}\n"
    tab = open_tab(export({"rom.toml": settings, "main.py": "raise KeyError('</script>')"}))
    assert tab.page.title() == tab.page.inner_text("h1") == title
    assert tab.page.inner_text("#byline") == f"by {author}"
    assert tab.page.evaluate("[typeof x, document.images.length]") == ["undefined", 0]
    assert "KeyError: </script>" in tab.printed and tab.page.is_hidden("#message")
    assert page_shows(tab.page, "Start again")


def test_the_site_shows_the_launcher_from_a_static_host(open_tab, tmp_path):
    assert build_site(tmp_path).stat().st_size < 1_500_000
    handler = functools.partial(http.server.SimpleHTTPRequestHandler, directory=tmp_path)
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            page = open_tab(f"http://127.0.0.1:{server.server_port}/").page
        finally:
            server.shutdown()
    held_by_frame = [0, *[RIGHT, 0] * 6, KEY1, *[0] * 5]
    pictures = replay(page, held_by_frame, seed=1)
    with Console(roms=site_roms(), seed=1) as console:
        for held, picture in zip(held_by_frame, pictures, strict=True):
            console.step(held)
            assert_alike(picture, console, held)


def test_keys_go_by_the_layout_and_the_licences_open_by_keyboard(open_tab, export):
    tab = open_tab(export())
    send = "([type, key, code]) => dispatchEvent(new KeyboardEvent(type, { key, code }))"
    for key, code, button in [
        ("1", "Digit1", KEY1),
        ("é", "Digit2", KEY2),
        ("ArrowUp", "KeyS", UP),
        ("4", "Numpad4", LEFT),
        ("2", "Numpad2", DOWN),
        ("ArrowRight", "Numpad6", RIGHT),
        ("Enter", "NumpadEnter", KEY1),
    ]:
        tab.page.evaluate(send, ["keydown", key, code])
        assert tab.last("held") == str(button), code
        tab.page.evaluate(send, ["keyup", key, code])
    tab.page.keyboard.press("Tab")
    tab.page.keyboard.press("Enter")
    assert "Emscripten" in tab.page.inner_text("details")
    replay(tab.page, [0, MENU, 0, UP, 0, KEY1, 0, 0, KEY2, 0])
    assert page_shows(tab.page, "Back") and not page_shows(tab.page, "Self-test")


def test_a_module_with_viper_and_native_code_keeps_its_line_numbers(open_tab, export):
    game = """\
        import micropython

        # A comment, which has no place in a syntax tree.
        @micropython.viper
        def poke(data: ptr8, at: int):
            for _ in range(
                2
            ):
                at += int(
                    1); at += 1
            data[at] = 1

        @micropython.native
        def update():

            poke(bytearray(4), 0)

        def draw(): pass
    """
    printed = "\n".join(open_tab(export(game)).printed)
    assert re.findall(r'main.py", line (\d+), in (\w+)', printed) == [
        ("16", "update"),
        ("11", "poke"),
    ]


def test_a_stopped_console_can_be_started_again(open_tab, export):
    game = GAME.replace("best += 1", "raise BaseException('Enough')")
    tab = open_tab(export(game))
    tab.page.keyboard.press("z")
    tab.page.wait_for_selector("#restart")
    assert "Enough" in tab.page.inner_text("#message")
    with tab.page.expect_navigation():
        tab.page.keyboard.press("Enter")
    tab.run_frames()
    assert tab.printed.count("best 0") == 2


def test_the_limit_of_a_save_is_the_consoles(open_tab, export):
    assert open_tab(export(float_saves.GAME)).printed == float_saves.PRINTED
