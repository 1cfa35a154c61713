"""Ways to work a console and to read its screen."""

import io
import json
import zipfile
from functools import cache

from pillbox_base.rom import Rom
from pillbox_emulator.console import MENU, run_script
from pillbox_emulator.devices.buttons import DOWN, KEY1, UP
from pillbox_emulator.picture import Picture
from pillbox_tools.rom.archive import pack

IDLE = "def update(): pass\ndef draw(): pass\n"
GAME_MENU = ("Resume", "Restart", "Volume", "Contrast", "Backlight", "Quit")


def source_rom(file_name, main=IDLE, entries=None, **manifest):
    """A ROM without .mpy files, made in no time."""
    title = file_name.rpartition(".")[0]
    fields = {"format": 1, "sdk": 1, "title": title, "author": "", "save": "test", "best": "best"}
    start = {"manifest.json": json.dumps(fields | manifest).encode()}
    return Rom(file_name, pack(start | (entries or {}) | {"main.py": main.encode()}))


def repacked(rom, entries=None, **manifest):
    """A built ROM with other entries or manifest fields."""
    with zipfile.ZipFile(io.BytesIO(rom.data)) as archive:
        old = {name: archive.read(name) for name in archive.namelist()}
    old["manifest.json"] = json.dumps(json.loads(old["manifest.json"]) | manifest).encode()
    return Rom(rom.file_name, pack(old | (entries or {})))


def tap(console, *buttons):
    for button in buttons:
        console.step(button)
        console.step(0, 2)


def choose(console, item):
    """Open the menu over a game, and move to this item."""
    tap(console, MENU)
    index = GAME_MENU.index(item)
    tap(console, *([DOWN] * index if index < 3 else [UP] * (len(GAME_MENU) - index)))


def quit_game(console):
    choose(console, "Quit")
    tap(console, KEY1)


def leave_crash_screen(console):
    console.step(0, 31)
    tap(console, KEY1)


def shows(console, text):
    """Whether the panel shows this line, in either font, as ink or as paper."""
    return picture_shows(console.picture(), text)


def picture_shows(picture, text):
    dark = picture.art()
    light = dark.translate(str.maketrans("#.", ".#"))
    return any(_holds(art, shape) for art in (dark, light) for shape in _shapes(text))


@cache
def _shapes(text):
    script = f"""
from pillbox import screen
from pillbox._draw import canvas
for font in (None, screen.TINY):
    screen.clear()
    screen.text({text!r}, 0, 0, font=font)
    pages = bytearray(1024)
    canvas.to_pages(pages)
    print(pages.hex())
"""
    images = [Picture(bytes.fromhex(line)) for line in run_script(script, "host")[0].split()]
    shapes = [_inked_rows(image.art(height=8).split()) for image in images]
    return [[row[: max(r.rfind("#") for r in rows) + 1] for row in rows] for rows in shapes]


def _holds(art, shape):
    at = art.find(shape[0])
    while at >= 0:
        if all(art.startswith(row, at + 129 * y) for y, row in enumerate(shape)):
            return True
        at = art.find(shape[0], at + 1)
    return False


def _inked_rows(rows):
    inked = [y for y, row in enumerate(rows) if "#" in row]
    return rows[inked[0] : inked[-1] + 1]
