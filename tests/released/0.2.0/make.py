"""Made the files beside it. It runs only in a checkout of 28973b5: see README.md."""

import json
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from pprint import pformat

from pillbox_emulator.console import MENU, Console
from pillbox_emulator.replay import Replay
from pillbox_emulator.saves import read_save, save_names
from pillbox_tools.rom import load_game
from pillbox_tools.testing import DOWN, KEY1, KEY2, LEFT, RIGHT, UP
from tests.support import browser
from tests.support.catalog import EXAMPLES, GAMES, Game
from tests.support.consoles import tap

HERE = Path(__file__).parent
CARD = HERE / "card"
KEEPER = CARD / "roms/keeper.rom"
SCRATCH = Path(tempfile.mkdtemp())
QUIT_AT = {"adventure": 1500, "scare_the_crow": 500}  # frames; the others are played to the end
TWO_PRESSES = [0, KEY1, 0, KEY1, *[0] * 70]


def pillbox(*arguments):
    subprocess.run([sys.executable, "-m", "pillbox_tools", *map(str, arguments)], check=True)


def held_in(game):
    replay = game.replay("hardest")
    return [replay.buttons_at(frame) for frame in range(QUIT_AT.get(game.name, replay.length))]


def play(game):
    with game.replay("hardest").console(load_game(game.folder), core="host") as console:
        for held in held_in(game):
            console.step(held, draw="never")
        tap(console, 0, MENU, UP, KEY1)
        for name in set(save_names(console.card)) - {"settings"}:
            shutil.copy(console.card / "saves" / name, CARD / "saves")


def play_keeper():
    """Gives what it prints at its next start."""
    for _ in range(2):
        with Console(load_game(KEEPER), card=CARD, core="chip") as console:
            printed = console.boot().output
            if "level 1" in printed:
                for held in TWO_PRESSES:
                    console.step(held)
    return printed


def change_settings():
    with Console(card=CARD, seed=1, core="chip") as console:
        tap(console, 0, KEY2, DOWN, LEFT, DOWN, RIGHT, RIGHT, DOWN, RIGHT, KEY2)
        hardware = console.hardware
        return {"contrast": hardware.panel.contrast, "backlight": hardware.backlight}


def record():
    (SCRATCH / "typed").write_text("seed 5\n3 key1\n5\n")
    card = shutil.copytree(CARD, SCRATCH / "card")
    options = "--input", SCRATCH / "typed", "--frames", 20, "--record", HERE / "keeper.replay"
    pillbox("run", KEEPER, "--headless", "--card", card, *options)
    replay = Replay.load(HERE / "keeper.replay")
    with replay.console(load_game(KEEPER), core="chip") as console:
        for _ in replay.play(console):
            pass
        console.picture().image().save(HERE / "keeper.png")


def play_in_a_browser():
    crow = Game("scare_the_crow")
    with browser.chromium() as chromium:
        page = chromium.new_page()
        for game, held, seed in (
            (KEEPER, TWO_PRESSES, 1),
            (crow.folder, held_in(crow), crow.replay("hardest").seed),
        ):
            pillbox("web", game, "-o", SCRATCH / "page.html")
            page.goto((SCRATCH / "page.html").as_uri())
            browser.wait_until(page, "globalThis.pillbox")
            browser.replay(page, held, seed)
        page.reload()
        stored = json.dumps(page.evaluate("({...localStorage})"), indent=1, sort_keys=True)
    (HERE / "local-storage.json").write_text(stored + "\n")


(CARD / "roms").mkdir(parents=True)
(CARD / "saves").mkdir()
pillbox("build", HERE / "keeper", "-o", KEEPER)
pillbox("build", Game("adventure").folder, "-o", CARD / "roms/adventure.rom")
for game in GAMES + EXAMPLES:
    play(game)
shown = {"keeper": play_keeper(), "settings": change_settings()}
record()
pillbox("saves", "backup", HERE / "backup.json", "--card", CARD)
play_in_a_browser()
shown["saves"] = {name: read_save(CARD, name) for name in save_names(CARD) if name != "settings"}
(HERE / "shown.txt").write_text(pformat(shown, compact=True, width=100) + "\n", "utf-8")
