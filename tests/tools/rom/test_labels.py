"""Titles and authors that the console's fonts cannot spell."""

import contextlib
import struct
import zlib

import pytest

from pillbox_emulator.console import Console
from pillbox_tools.rom import labels, load_game
from pillbox_tools.rom.convert.lettering import lacking, lettered
from tests.sdk.drawing.cases import FONT, TINY
from tests.tools.rom.helpers import MAIN, contents

TITLES = ["Пещера", "Λαβύρινθος", "ドラゴン", "贪吃蛇", "동굴", "مغامرة", "מערה", "गुफ़ा", "ถ้ำ", "🐍"]


def ink(text, width=66, height=33):
    alpha = lettered(text, width, height).getchannel("A")
    return alpha.crop(alpha.getbbox())


def project(make_project, title, author=""):
    toml = f'title = "{title}"\nauthor = "{author}"'
    return make_project({"main.py": MAIN, "rom.toml": toml, "cover.art": "#"})


def test_only_what_the_fonts_cannot_spell_gets_a_picture(make_project):
    assert FONT.keys() - {"\N{NO-BREAK SPACE}"} == labels._SPELLED
    assert TINY.keys() >= labels._SPELLED
    assert list(contents(project(make_project, "Déjà vu ♥", "Zoë")))[2] == "main.mpy"


def test_every_script_is_lettered_the_same_on_every_machine():
    assert not lacking("".join(TITLES))
    pictures = [ink(title).tobytes() for title in TITLES]
    assert len(set(pictures)) == len(TITLES)
    assert zlib.crc32(b"".join(pictures)) == 2656073358


def test_leftward_scripts_start_at_the_right_and_arabic_is_joined():
    first, whole = ink("ש"), ink("שםם 12")
    assert (
        whole.crop((whole.width - first.width, 0, *whole.size)).histogram()[255]
        == first.histogram()[255]
    )
    digits = ink("12")
    assert (
        whole.crop((0, 0, digits.width, whole.height)).histogram()[255] == digits.histogram()[255]
    )
    assert all(ink("سسس").getprojection()[0])


@pytest.mark.parametrize(
    "title", ["Ж" * 64, "龍" * 64, "\u200d", "a" + "\u0301" * 63, "\U000f0000"], ids=range(5)
)
def test_any_title_stays_within_its_room(make_project, title):
    rom = contents(project(make_project, title, title))
    (width, height), (_, below) = (
        struct.unpack_from("<2I", rom[f"{name}.sprite"], 8) for name in ("title", "author")
    )
    assert width <= 66
    assert height <= 33
    assert below <= 12


def test_the_launcher_shows_them(make_project, core):
    rom = load_game(project(make_project, "Пещера", "山田"))
    with contextlib.closing(Console(roms=[rom], core=core)) as console:
        console.step(0, 2)
        screen = console.picture()
    top = 12
    for label in (lettered("Пещера", 66, 33), lettered("山田", 66, 12)):
        shown = "".join(screen.art(58, top, *label.size).split())
        assert shown == "".join(".#"[level > 0] for level in label.getchannel("A").tobytes())
        top += label.height + 2
