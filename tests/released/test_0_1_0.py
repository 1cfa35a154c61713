"""What users stored with 0.1.0 opens whole. 0.1.0/README.md says how the files were made."""

import ast
import json
import shutil
from pathlib import Path

import pytest
from PIL import Image

from pillbox_base.board import board_names
from pillbox_emulator.console import Console
from pillbox_emulator.replay import Replay
from pillbox_emulator.saves import read_save, save_names
from pillbox_tools.cli import make_app
from pillbox_tools.rom import load_game, read_manifest
from pillbox_tools.testing import DOWN, KEY1, KEY2, UP
from tests.support import browser

RELEASED = Path(__file__).with_name("0.1.0")
ROMS = RELEASED / "card" / "roms"
SHOWN = ast.literal_eval((RELEASED / "shown.txt").read_text(encoding="utf-8"))
EVERY = 6  # frames between the pictures of a film
CONSOLES = [("host", "blackpill"), *(("chip", board) for board in board_names())]


@pytest.fixture
def card(tmp_path):
    return shutil.copytree(RELEASED / "card", tmp_path / "card")


@pytest.fixture
def today(make_console):
    """Today's version of a bundled game, at its title, with the save that 0.1.0 left."""

    def start(name):
        game = load_game(name)
        save = read_save(RELEASED / "card", read_manifest(game.data)["save"])
        console = make_console(game, save=save, core="host")
        console.step(3)
        return console

    return start


def pillbox(*arguments):
    make_app()(list(map(str, arguments)), result_action="return_value", exit_on_error=False)


def assert_film(name, pictures):
    with Image.open(RELEASED / f"{name}.png") as film:
        assert film.height == 64 * len(pictures[::EVERY])
        for number, picture in enumerate(pictures[::EVERY]):
            then = film.crop((0, 64 * number, 128, 64 * number + 64))
            assert picture.image().tobytes() == then.tobytes(), (
                f"frame {number * EVERY} is now:\n{picture.art()}"
            )


def assert_replays(name, game, **options):
    replay, pictures, tones = Replay.load(RELEASED / f"{name}.replay"), [], []
    with replay.console(game, **options) as console:
        for _ in replay.play(console):
            pictures.append(console.picture())
            tones.append(console.hardware.buzzer.tone.hz)
        assert "Traceback" not in console.output
    assert_film(name, pictures)
    assert tones == pytest.approx(SHOWN["tones"][name], rel=0.005)  # the timers' clocks differ


def parts_in_the_last_game(card):
    """Key 1 in the launcher starts it. Gives the console's picture, and what its parts do."""
    with Console(card=card, core="chip", seed=5) as console:
        for held in (0, KEY1, 0):
            console.step(held, 6)
        hardware = console.hardware
        return console.picture(), {
            "buzzer": hardware.buzzer.tone.duty,
            "contrast": hardware.panel.contrast,
            "backlight": hardware.backlight,
        }


@pytest.mark.parametrize(("core", "board"), CONSOLES)
@pytest.mark.parametrize("name", ["sampler", "scare_the_crow"])
def test_a_rom_plays_its_replay_with_the_same_pixels_and_tones(name, core, board):
    assert_replays(name, load_game(ROMS / f"{name}.rom"), core=core, board=board)


def test_a_project_builds_into_the_same_game():
    game, then = load_game(RELEASED / "sampler"), load_game(ROMS / "sampler.rom")
    assert game.file_name == then.file_name
    assert_replays("sampler", game)


def test_a_rom_runs_on_the_firmwares_sdk_and_not_on_its_own_copies(make_console):
    console = make_console(ROMS / "sampler.rom", core="chip")
    console.step(2)
    for name in ("lazy", "saved"):
        assert console.module(f"pillbox.{name}").__file__.startswith("/flash/")


def test_every_field_of_every_save():
    names = set(save_names(RELEASED / "card")) - {"settings"}
    assert {name: read_save(RELEASED / "card", name) for name in names} == SHOWN["saves"]


@pytest.mark.parametrize(("name", "best"), [("breakout", 118), ("dodge", 150), ("stay_in", 26)])
def test_a_title_shows_the_record(today, name, best):
    assert today(name).shows_text(str(best))


def test_breakout_offers_the_level_that_was_reached(today):
    console = today("breakout")
    console.press(DOWN)  # from the first level round to the last that is open
    assert console.scene.level == 6


def test_doggo_has_its_record_its_name_and_its_leaderboard(today):
    console = today("doggo")
    assert console.shows_text("178")
    for _ in range(3):
        console.press(KEY1)
        console.step()
    console.draw = False
    console.step_until(lambda: console.scene_name == "Naming", limit=20_000)
    console.draw = True
    console.step(60)
    console.press(KEY1)
    console.step(2)
    for text in ("PEPPE", "178", "BISCUIT", "83", "27"):
        assert console.shows_text(text)
    assert [name for name, _ in console.save["scores"]] == ["PEPPE", "BISCUIT", "PEPP", "PEPP"]


def test_scare_the_crow_continues_its_run(today):
    console = today("scare_the_crow")
    console.press(KEY1)
    console.step()
    console.step(hold=KEY1)  # Continue; the run has not had a frame yet
    console.release()
    run = console.scene.run
    # The latest letter tried was kept only for redrawing, and is in `shown`.
    fields = vars(run) | {"whole": run.rules.hit_points, "letter": run.shown[1]}
    assert fields == SHOWN["run"]
    console.step(2)
    assert console.shows_text("1410")
    assert console.shows_text("♥♥♥♡♡")
    console.press(KEY2)  # a pause saves it in today's format
    assert (console.save["run"], console.save["records"]) == (vars(run), [250, 0, 1410, 0])


def test_scare_the_crow_has_its_records(today):
    console = today("scare_the_crow")
    for button in (KEY1, UP, UP, KEY1):
        console.press(button)
        console.step()
    assert console.shows_text("250")
    assert console.shows_text("1410")


def test_the_settings_take_effect_and_the_last_game_comes_first(card):
    picture, parts = parts_in_the_last_game(card)
    usual, chosen = SHOWN["settings"]["usual"], SHOWN["settings"]["chosen"]
    with Image.open(RELEASED / "scare_the_crow.png") as film:
        logo = (60, 0, 128, 36)
        assert picture.image().crop(logo).tobytes() == film.crop(logo).tobytes()
    assert parts["buzzer"] == pytest.approx(chosen["buzzer"], abs=0.002)
    assert parts["backlight"] == pytest.approx(chosen["backlight"], abs=0.002)
    # The slider's steps are larger now, so it stands at the nearest to the same darkening.
    with Console() as plain:
        darkening = parts["contrast"] - plain.boot().hardware.panel.contrast
    assert darkening == pytest.approx(chosen["contrast"] - usual["contrast"], abs=1)


def test_the_panel_that_the_player_chose_is_used(tmp_path):
    pictures = []
    for card in (None, shutil.copytree(RELEASED / "card-upside-down", tmp_path / "card")):
        with Console(load_game(ROMS / "sampler.rom"), card=card, seed=1) as console:
            console.step(frames=2)
            pictures.append(console.picture().image())
    assert pictures[1].tobytes() == pictures[0].rotate(180).tobytes() != pictures[0].tobytes()


def test_a_backup_restores_every_save_and_the_settings(card, tmp_path):
    shutil.copytree(ROMS, tmp_path / "new" / "roms")
    pillbox("saves", "restore", RELEASED / "backup.json", "--card", tmp_path / "new")
    assert {name: read_save(tmp_path / "new", name) for name in SHOWN["saves"]} == SHOWN["saves"]
    assert parts_in_the_last_game(tmp_path / "new") == parts_in_the_last_game(card)


def test_a_browser_continues_its_run_with_its_settings(tmp_path):
    pillbox("web", ROMS / "scare_the_crow.rom", "-o", tmp_path / "page.html")
    stored = json.loads((RELEASED / "local-storage.json").read_text(encoding="utf-8"))
    replay = Replay.load(RELEASED / "scare_the_crow.replay")
    with browser.chromium() as chromium:
        page = chromium.new_page()
        page.add_init_script(f"Object.assign(localStorage, {json.dumps(stored)})")
        page.goto((tmp_path / "page.html").as_uri())
        browser.wait_until(page, "globalThis.pillbox")
        held = [replay.buttons_at(frame) for frame in range(replay.length)]
        assert_film("browser", browser.replay(page, held, replay.seed))
        glass = "document.getElementById('screen').getContext('2d')"
        assert page.evaluate(f"[...{glass}.getImageData(127, 30, 1, 1).data]") == SHOWN["paper"]
