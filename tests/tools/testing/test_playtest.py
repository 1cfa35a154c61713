import numpy as np
import pytest
from PIL import Image

from pillbox_base.errors import PillboxError
from pillbox_tools.testing import DOWN, KEY1, KEY2, LEFT, RIGHT, UP, GameCrashed, Playtest

GAME = """
    from pillbox import buttons, save, scene, screen, sound
    from pillbox.buttons import DOWN, KEY1, KEY2, LEFT, RIGHT, UP

    class Coin:
        def __init__(self, x):
            self.x = x

    class Paused:
        def update(self): pass
        def draw(self): screen.text("Paused", 30, 40, screen.INK, screen.TINY, 2)

    x = 10
    speed = 0.5
    coins = [Coin(1), Coin(2)]
    saved = save.load({"best": 0})

    def total(extra=0):
        return sum(coin.x for coin in coins) + extra

    def update():
        global x
        x += buttons.held(RIGHT) - buttons.held(LEFT)
        if buttons.pressed(KEY1):
            sound.tone(1000, 50)
            save.store({"best": x})
        if buttons.pressed(KEY2):
            coins[5].x = 0
        if buttons.pressed(UP):
            scene.push(Paused())
        if buttons.pressed(DOWN):
            scene.exit()

    def draw():
        screen.clear()
        screen.fill_rect(x, 20, 3, 2)
        screen.fill_rect(0, 0, 128, 11)
        screen.text("Best %d" % saved["best"], 2, 2, screen.PAPER)
"""


@pytest.fixture
def start(make_project, tmp_path):
    started = []

    def start(**options):
        started.append(Playtest(make_project(GAME), pictures=tmp_path, **options))
        return started[-1]

    yield start
    for console in started:
        console.close()


def test_buttons_and_frames(start, core):
    console = start(core=core)
    console.press(RIGHT, frames=5)
    assert (console.game.x, console.frame) == (15, 6)
    console.hold(LEFT)
    assert console.step_until(lambda: console.game.x == 12) == 3
    console.step(2, hold=RIGHT)
    console.release()
    console.step(3)
    assert console.game.x == 14
    with pytest.raises(AssertionError, match="still false after 4 frames"):
        console.step_until(lambda: False, limit=4)


def test_state_is_read_set_and_called_alike_on_both_cores(start, core):
    console = start(core=core)
    game = console.game
    first = game.coins[0]
    game.coins.insert(0, game.Coin(40))
    first.x += 100
    assert [coin.x for coin in game.coins] == [40, 101, 2]
    assert game.coins[1] is first and first in game.coins and isinstance(first, game.Coin)
    del game.coins[0]
    assert (game.total(extra=7), game.speed, len(game.coins)) == (110, 0.5, 2)
    game.saved["levels"] = [1, ("é'\n", None), {"a": b"\xff"}]
    assert game.saved == {"best": 0, "levels": [1, ("é'\n", None), {"a": b"\xff"}]}
    assert game.saved != {"best": 0}
    game.coins[:] = []
    assert not game.coins
    assert not hasattr(game, "missing")
    with pytest.raises(IndexError):
        game.coins[0]


def test_scenes_and_exit(start, core):
    console = start(core=core)
    assert console.scene is console.game and console.scene_name == "main"
    console.press(UP)
    assert console.scene_name == "Paused" and console.shows_text("Paused")
    console.restart()
    assert not console.exited
    console.press(DOWN)
    assert console.exited
    with pytest.raises(LookupError, match="has exited"):
        console.module("main")


def test_saves_are_seeded_read_and_kept(start, core):
    console = start(core=core, save={"best": 7})
    assert console.game.saved == {"best": 7}
    console.press(KEY1)
    assert console.save == {"best": 10}
    console.restart()
    assert console.game.saved == {"best": 10}
    console.restart(save=None)
    assert (console.game.saved, console.save) == ({"best": 0}, None)


def test_sound(start, core):
    console = start(core=core)
    console.step(2)
    console.step(hold=KEY1)
    assert console.tone == 1000
    console.step(10)
    assert (console.tone, console.sounds) == (0, [(2, 1000)])


def test_the_jacks_samples_are_given_to_a_console_that_listens(start, core):
    console = start(core=core, listening=True)
    console.step(2)
    assert not console.take_samples().any()
    console.press(KEY1)
    console.step(10)
    assert np.abs(np.fft.rfft(console.take_samples(), 22_050)).argmax() == pytest.approx(
        1000, abs=5
    )
    with pytest.raises(RuntimeError, match="listening=True"):
        start().take_samples()


def test_a_crash_fails_with_the_games_traceback(start, core):
    where = r'"main.py", line 28, in update\n    coins\[5\].x = 0\nIndexError'
    with pytest.raises(GameCrashed, match=f"(?s)frame 0.*{where}"):
        start(core=core).press(KEY2)


def test_a_crash_on_import_fails_too(make_project, core):
    game = make_project("{}['key']")
    with Playtest(game, core=core) as console, pytest.raises(GameCrashed, match="KeyError: key"):
        console.step()


def test_text_and_art_are_found(start):
    console = start(save={"best": 42})
    console.step()
    assert console.shows_text("Best 42") and not console.shows_text("Best 43")
    assert console.find("?.... .###. .###. .....") == [(9, 19)]
    assert console.find(".####. .####.") == []


def test_art_that_differs_is_shown_in_place(start):
    console = start()
    console.step()
    console.assert_art("### ##?", 10, 20)
    with pytest.raises(AssertionError, match=r"2 pixels, first at \(10, 20\)") as failure:
        console.assert_art(".##. ####", 10, 20)
    assert "y=20 ....+##.....\ny=21 ....###-....\n" in str(failure.value)


@pytest.mark.parametrize("art, x", [("", 0), ("## #", 0), ("ab", 0), ("##", 127), ("#", -1)])
def test_art_that_could_prove_nothing_is_refused(start, art, x):
    with pytest.raises(ValueError, match="Art"):
        start().assert_art(art, x)


def test_reference_pictures(start, tmp_path):
    console, writer = start(), start(update_pictures=True)
    console.step()
    writer.step()
    with pytest.raises(AssertionError, match="no such picture"):
        console.assert_picture("start")
    writer.assert_picture("start")
    file = tmp_path / "start.png"
    for mode in ("P", "RGB", "RGBA"):
        Image.open(file).convert(mode).save(file)
        console.assert_picture("start")
    console.press(RIGHT)
    with pytest.raises(AssertionError, match="differs in 4 pixels"):
        console.assert_picture("start")
    masked = Image.open(file)
    masked.paste((0, 0, 0, 0), (0, 20, 128, 22))
    masked.save(file)
    console.assert_picture("start")
    console.screenshot(file, scale=2)
    with pytest.raises(PillboxError, match="256x128"):
        console.assert_picture("start")


def test_a_stale_screen_is_never_compared(start):
    console = start(draw=False)
    console.step()
    with pytest.raises(RuntimeError, match="Nothing is being drawn"):
        console.shows_text("Best")
    console.draw = True
    with pytest.raises(RuntimeError, match="Nothing is being drawn"):
        console.shows_text("Best")


def test_its_replay_repeats_the_run(start):
    console = start(save={"best": 3})
    console.press(RIGHT, 4)
    console.press(LEFT)
    with console.replay.console(console.rom) as again:
        list(console.replay.play(again))
        assert again.picture() == console.screen


def test_a_finished_rom_is_kept_off_the_host_core(start, tmp_path):
    project = start()
    (tmp_path / "found.rom").write_bytes(project.rom.data)
    with Playtest(tmp_path / "found.rom") as found:
        assert (project.core, found.core, found.game.x) == ("host", "chip", 10)


def test_at_30_a_step_is_an_update_and_no_short_note_is_missed(make_project, core):
    source = """
    from pillbox import sound, timers
    clock = timers.Timer(90)
    sound.play_effect(sound.tune("a4:17 a5:17 a4:17 a5:17"))
    def update(): clock.tick()
    def draw(): pass
    """
    folder = make_project({"main.py": source, "rom.toml": 'title = "Test"\nfps = 30'})
    with Playtest(folder, core=core) as console:
        began = console.hardware.clock.now
        console.step(console.fps)
        assert console.hardware.clock.now - began == pytest.approx(1e9, rel=0.01)
        assert (console.frame, console.game.clock.seconds()) == (30, 2)
        assert [note.hz for note in console.sounds] == pytest.approx([440, 880] * 2, abs=1)
