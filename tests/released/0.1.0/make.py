"""Made the files beside it. It runs only in a checkout of 67969fa: see README.md."""

import json
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from pprint import pformat

from PIL import Image
from tests.games.breakout import bot as breakout
from tests.games.dodge import bot as dodge
from tests.games.doggo import bot as doggo
from tests.games.scare_the_crow import bot as crow
from tests.games.scare_the_crow import playing
from tests.games.stay_in import bot as stay_in
from tests.web.browser import chromium, replay, wait_until

from pillbox_emulator.console import MENU, Console
from pillbox_emulator.replay import Replay
from pillbox_emulator.saves import read_save, save_names
from pillbox_tools.rom import load_game
from pillbox_tools.testing import DOWN, KEY1, KEY2, LEFT, RIGHT, UP, Playtest

HERE = Path(__file__).parent
CARD = HERE / "card"
SCRATCH = Path(tempfile.mkdtemp())
EVERY = 6  # frames between the pictures of a film
SAMPLER_INPUT = (
    "seed 5\n20 key1\n22\n44 key1\n46\n58 key1\n60 right\n100 right up\n112 key2\n114\n"
    "122 key2\n124 left\n140 key1\n142\n154 key1\n156\n166 down\n168\n"
)
CROW_INPUT = "seed 5\n8 key1\n10\n20 key1\n22\n34 right\n36\n40 key1\n42\n"
PAPER = "[...document.getElementById('screen').getContext('2d').getImageData(127, 30, 1, 1).data]"


def pillbox(*arguments):
    subprocess.run([sys.executable, "-m", "pillbox_tools", *map(str, arguments)], check=True)


def taps(*buttons):
    return [held for button in buttons for held in (button, 0, 0)]


def quit_and_keep(console):
    for button in (MENU, UP, KEY1):
        console.press(button)
    console.step_until(lambda: console.exited)
    for name in set(save_names(console.emulator.card)) - {"settings"}:
        shutil.copy(console.emulator.card / "saves" / name, CARD / "saves")


def play_the_games():
    with Playtest("breakout", draw=False) as console:
        console.step(5)
        breakout.Bot(console).start().play(lambda: (console.save or {}).get("reached", 0) >= 6)
        quit_and_keep(console)
    with Playtest("dodge", draw=False) as console:
        dodge.start(console)
        dodge.play(console, dodge.EXPERT, lambda: console.frame > 3000)
        quit_and_keep(console)
    with Playtest("stay_in", draw=False) as console:
        console.step(5)
        stay_in.start(console, stay_in.EXPERT, 1).play(lambda: console.frame > 3000)
        quit_and_keep(console)
    with Playtest("doggo", draw=False) as console:
        for breed, frames in enumerate((2500, 4000, 1200)):
            console.restart(seed=breed + 1)
            doggo.start(console, breed)
            doggo.play(console, doggo.EXPERT, frames)
            console.step_until(lambda: console.scene_name == "Naming", 9000)
            console.step(console.module("tuning").DEAF_FRAMES)
            if breed:
                console.press(KEY2)  # a shorter name
            console.press(KEY1)
            assert console.scene_name == "End"
        quit_and_keep(console)
    with Playtest("scare_the_crow", draw=False) as console:
        bot = crow.Bot(console)
        bot.start(crow.EASY)
        bot.play(2)
        bot.lose()
        console.restart(seed=2)
        bot.start(crow.HARD, timers=True)
        bot.play(3)
        run = console.scene.run
        playing.miss(console, 2)
        playing.choose(console, playing.hidden(run)[:2])
        console.step(20)
        quit_and_keep(console)
        return dict(vars(run))


def change_settings():
    """Gives what the parts then did, and what they did before."""

    def parts(console):
        hardware = console.hardware
        while not hardware.buzzer.tone.hz:
            console.step()
        duty, light = hardware.buzzer.tone.duty, hardware.backlight
        return {"buzzer": duty, "contrast": hardware.panel.contrast, "backlight": light}

    with Console(card=CARD, seed=1, core="chip") as console:
        for held in taps(0, RIGHT, 0, 0, 0, KEY1, 0):
            console.step(held)
        usual = parts(console)
    with Console(card=CARD, seed=1, core="chip") as console:
        moves = DOWN, LEFT, LEFT, DOWN, RIGHT, RIGHT, RIGHT, DOWN, RIGHT, RIGHT
        for held in taps(0, 0, KEY2, *moves, KEY2, 0, 0, KEY1, 0, 0):
            console.step(held)
        return {"usual": usual, "chosen": parts(console)}


def choose_a_panel():
    """Holds a button from power-on until the picture is upside down."""
    (card := HERE / "card-upside-down").mkdir()
    with Console(card=card, seed=1) as console:
        console.hardware.panel.strict = False
        console.hardware.buttons.hold(KEY2)
        console.step(KEY2, 7 * 120 + 30)
        console.step(0, 10)


def record(name, typed, frames):
    """A replay, and the film and the tones that it gives."""
    rom, file = CARD / "roms" / f"{name}.rom", HERE / f"{name}.replay"
    (SCRATCH / "typed").write_text(typed)
    card = shutil.copytree(CARD, SCRATCH / name)
    options = "--input", SCRATCH / "typed", "--frames", frames, "--record", file
    pillbox("run", rom, "--headless", "--core=host", "--card", card, *options)
    played, pictures, tones = Replay.load(file), [], []
    with played.console(load_game(rom), core="host") as console:
        for _ in played.play(console):
            pictures.append(console.picture())
            tones.append(round(console.hardware.buzzer.tone.hz))
    save_film(name, pictures)
    return tones


def save_film(name, pictures):
    pictures = pictures[::EVERY]
    film = Image.new("1", (128, 64 * len(pictures)))
    for number, picture in enumerate(pictures):
        film.paste(picture.image(), (0, 64 * number))
    film.save(HERE / f"{name}.png")


def play_in_a_browser():
    pillbox("web", CARD / "roms/scare_the_crow.rom", "-o", SCRATCH / "page.html")
    with Playtest("scare_the_crow", seed=3) as console, chromium() as browser:
        bot = crow.Bot(console)
        bot.start()
        bot.play(1)
        playing.miss(console)
        playing.choose(console, playing.hidden(console.scene.run)[:2])
        for button in (MENU, DOWN, DOWN, LEFT, DOWN, DOWN, LEFT, LEFT, DOWN, KEY1):
            console.press(button)
        console.step(5)
        page = browser.new_page()
        page.goto((SCRATCH / "page.html").as_uri())
        wait_until(page, "globalThis.pillbox")
        replay(page, [console.replay.buttons_at(frame) for frame in range(console.frame)], 3)
        write_json("local-storage.json", page.evaluate("({...localStorage})"))
        page.reload()
        wait_until(page, "globalThis.pillbox")
        held = [Replay.load(HERE / "scare_the_crow.replay").buttons_at(n) for n in range(60)]
        save_film("browser", replay(page, held, 5))
        return page.evaluate(PAPER)


def write_json(name, value):
    (HERE / name).write_text(json.dumps(value, indent=1, ensure_ascii=False) + "\n", "utf-8")


(CARD / "roms").mkdir(parents=True)
(CARD / "saves").mkdir()
pillbox("build", HERE / "sampler", "-o", CARD / "roms/sampler.rom")
pillbox("build", "games/scare_the_crow", "-o", CARD / "roms/scare_the_crow.rom")
shown = {"run": play_the_games()}
(SCRATCH / "first").write_text(SAMPLER_INPUT.replace("seed 5", "seed 4"))
first = "--input", SCRATCH / "first", "--frames", 180
pillbox("run", CARD / "roms/sampler.rom", "--headless", "--core=host", "--card", CARD, *first)
shown["settings"] = change_settings()
choose_a_panel()
shown["tones"] = {
    "sampler": record("sampler", SAMPLER_INPUT, 180),
    "scare_the_crow": record("scare_the_crow", CROW_INPUT, 60),
}
pillbox("saves", "backup", HERE / "backup.json", "--card", CARD)
shown["paper"] = play_in_a_browser()
shown["saves"] = {name: read_save(CARD, name) for name in save_names(CARD) if name != "settings"}
(HERE / "shown.txt").write_text(pformat(shown, compact=True, width=100) + "\n", "utf-8")
