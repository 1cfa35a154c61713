"""What users stored with 0.2.0 opens whole. 0.2.0/README.md says how the files were made."""

import ast
import json
import shutil
from pathlib import Path

import pytest
from PIL import Image

from pillbox_emulator.console import Console
from pillbox_emulator.replay import Replay
from pillbox_emulator.saves import read_data, read_save, save_names
from pillbox_tools.rom import load_game, read_manifest
from pillbox_tools.testing import KEY1
from tests.released.test_0_1_0 import CONSOLES, pillbox
from tests.support import browser
from tests.support.catalog import GAMES, Game
from tests.support.consoles import picture_shows, shows, tap

RELEASED = Path(__file__).with_name("0.2.0")
KEEPER = RELEASED / "card" / "roms" / "keeper.rom"
SHOWN = ast.literal_eval((RELEASED / "shown.txt").read_text(encoding="utf-8"))


@pytest.fixture
def card(tmp_path):
    return shutil.copytree(RELEASED / "card", tmp_path / "card")


def all_saves(card):
    return {name: read_save(card, name) for name in save_names(card) if name != "settings"}


def test_every_field_of_every_save():
    assert all_saves(RELEASED / "card") == SHOWN["saves"]


@pytest.mark.parametrize(("core", "board"), CONSOLES)
def test_a_rom_finds_all_that_it_kept_and_goes_on_from_there(card, core, board):
    with Console(load_game(KEEPER), core=core, board=board, card=card) as console:
        assert console.boot().output == SHOWN["keeper"]
        tap(console, 0, KEY1)
    with Console(load_game(KEEPER), core=core, board=board, card=card) as console:
        lines = console.boot().output.splitlines()
    assert {"level 4", "notes 810", "floats [0.5, 1234567.0, -86400.25]"} <= set(lines)
    assert lines[-1] == "Zoë 400 [('ADA', 400), ('ADA', 300), ('ADA', 200)] True False"


def test_its_replay_ends_on_the_same_picture():
    replay = Replay.load(RELEASED / "keeper.replay")
    with replay.console(load_game(KEEPER), core="chip") as console:
        list(replay.play(console))
        with Image.open(RELEASED / "keeper.png") as then:
            assert console.picture().image().tobytes() == then.tobytes()


_EXAMPLES_THEN = [Game(name) for name in ("adventure", "platformer", "raycaster", "shooter")]


@pytest.mark.parametrize("game", GAMES + _EXAMPLES_THEN, ids=lambda game: game.name)
def test_todays_game_shows_its_record_or_goes_on_with_its_run(card, game):
    rom = load_game(game.folder)
    then = SHOWN["saves"][read_manifest(rom.data)["save"]]
    with Console(rom, card=card, seed=1) as console:
        console.step(frames=3)
        if game.name == "adventure":
            tap(console, KEY1, 0)
            scene = console.core.module("pillbox._runtime").current_scene()
            assert (scene.progress.place, scene.progress.done) == (then["place"], then["done"])
        else:
            if game.name == "scare_the_crow":
                tap(console, KEY1, 0, KEY1, 0)
            assert shows(console, str(then["best"]))


def test_the_launcher_shows_the_record_and_applies_the_settings(card):
    (card / "roms" / "adventure.rom").unlink()
    with Console(card=card, core="chip", seed=1) as console:
        console.step(frames=20)
        assert shows(console, "300")
        hardware = console.hardware
        parts = {"contrast": hardware.panel.contrast, "backlight": hardware.backlight}
    assert parts == SHOWN["settings"]


def test_a_backup_restores_every_save_and_the_settings(tmp_path):
    pillbox("saves", "restore", RELEASED / "backup.json", "--card", tmp_path)
    assert all_saves(tmp_path) == SHOWN["saves"]
    assert read_data(tmp_path, "settings") == read_data(RELEASED / "card", "settings")


def test_a_browser_finds_all_that_it_kept(tmp_path):
    stored = json.loads((RELEASED / "local-storage.json").read_text(encoding="utf-8"))
    printed = []
    with browser.chromium() as chromium:
        page = chromium.new_page()
        page.on("console", lambda message: printed.append(message.text + "\n"))
        page.add_init_script(f"Object.assign(localStorage, {json.dumps(stored)})")
        for game in (KEEPER, "scare_the_crow"):
            pillbox("web", game, "-o", tmp_path / "page.html")
            page.goto((tmp_path / "page.html").as_uri())
            browser.wait_until(page, "globalThis.pillbox")
        pictures = browser.replay(page, [0, 0, KEY1, 0, 0, KEY1, 0, 0], seed=1)
    assert "".join(printed).startswith(SHOWN["keeper"])
    assert picture_shows(pictures[-1], "45")


def test_a_rom_gets_what_it_did_from_the_mappings_of_the_standard_modules():
    with Console(load_game(RELEASED / "mappings.rom"), core="chip") as console:
        assert console.boot().output == (RELEASED / "mappings.txt").read_text(encoding="utf-8")
