import base64

import pytest

from pillbox_base.errors import PillboxError
from pillbox_emulator.devices.buttons import KEY1
from pillbox_emulator.saves import read_save
from pillbox_tools.rom import load_game, read_manifest
from pillbox_tools.rom.names import save_name
from pillbox_tools.run.trust import Trust
from pillbox_tools.web.contents import console_files
from tests.emulator.chip.serving import serve  # noqa: F401
from tests.tools.flash.conftest import backups, card, pillbox, refusal  # noqa: F401
from tests.tools.run.test_rewind import Deck

# ruff: noqa: F811

SCORING = """
import thumby
score = 0
while True:
    thumby.display.setPixel(score % 72, 0, 1)
    thumby.display.update()
    if thumby.buttonA.pressed():
        score += 1
        thumby.saveData.setItem("score", score)
        thumby.saveData.save()
"""


def test_a_collection_is_installed_with_a_list_of_what_was_left_out(
    make_game, pillbox, card, tmp_path
):
    games = tmp_path / "games"
    make_game(SCORING, {"video.webm": b"0"}, "Good One!", games)
    make_game("x = 1\nmachine.mem32[4] = 1", None, "Registers", games)
    make_game("", {"fast.mpy": b"M\x06\x10\x1f"}, "Native", games)
    make_game("\nif", None, "Broken", games)
    make_game("'mem32[4]'", {"unused.py": "if"}, "Quiet", games)
    (games / "tool").mkdir()
    (games / "tool" / "tool.py").write_text("print('no game')")
    (games / "arcade_description.txt").write_text("The collection has one too")

    lines = pillbox("install", games, "--card", card).splitlines()
    assert lines[1].startswith("[2/5] Installed Good One.thumby.rom")
    assert lines[-5:] == [
        "2 of 5 games are on the card.",
        "Left out:",
        "  Broken: Broken.py, line 2: MicroPython cannot compile it: SyntaxError: invalid syntax",
        "  Native: fast.mpy: it is machine code for Thumby's processor",
        "  Registers: Registers.py, line 2: it needs the registers of Thumby's processor",
    ]
    assert b"video" not in (card / "roms" / "Good One.thumby.rom").read_bytes()
    large = [file.name for file in (card / "saves").glob("*-large")]
    assert large == [save_name("Thumby", "Good One!") + "-large"]
    assert "Removed Quiet.thumby.rom" in pillbox("roms", "remove", "quiet", "--card", card)


def test_the_title_the_author_and_a_script_of_another_name(make_game, tmp_path):
    files = {"arcade_description.txt": "Fun.\nAuthor: Ann\n", "arcade_title_image.png": b"damaged"}
    folder = make_game("import helper", {**files, "helper.py": ""}, "start")
    (folder / "secret.txt").symlink_to(__file__)
    rom = load_game(folder.rename(tmp_path / "TinyToy_2"))
    manifest = read_manifest(rom.data)
    assert (manifest["title"], manifest["author"]) == ("Tiny Toy 2", "Ann")
    assert b'"script": "start"' in rom.data and b"secret" not in rom.data


def test_they_stay_off_the_host_core_and_the_page(make_game, refusal, tmp_path):
    folder = make_game(SCORING)
    assert "cannot pause" in refusal("web", folder)
    assert "Leave out --core host" in refusal("run", folder, "--headless", "--core", "host")
    assert "is a Thumby game" in refusal("check", folder)
    with pytest.raises(PillboxError, match="a collection of Thumby games"):
        load_game(tmp_path)
    (tmp_path / "any.rom").write_bytes(load_game(folder).data)
    assert not Trust("host", None).allows_on_host(tmp_path / "any.rom")
    assert not [name for name in console_files([]) if "thumby" in name]


@pytest.mark.slow
def test_a_rewind_takes_back_the_picture_and_the_save(make_game, card):
    deck = Deck(load_game(make_game(SCORING)), card, None)
    try:
        deck.play(5, KEY1)
        deck.play(10)
        before = deck.playthrough.console.picture()
        deck.play(10, KEY1)
        assert deck.playthrough.console.picture() != before
        deck.rewind(7)
        deck.play(2)
        assert deck.playthrough.console.picture() == before
        deck.playthrough.keep_progress()
    finally:
        deck.playthrough.close()
    stored = read_save(card, save_name("Thumby", "Toy"))["files"]["/Saves/temp/persistent.json"]
    assert base64.b64decode(stored) == b'{"score": 5}'


@pytest.mark.slow
def test_a_game_on_a_board_is_followed_and_gives_way_to_the_pc(make_game, serve, pillbox):
    script = "import time\nwhile True:\n  try:\n    print('on')\n    time.sleep(1)\n  except: pass"
    folder = make_game(script)
    board = serve(folder)
    assert pillbox("run", folder, "--port", board.port, "--frames", 70).endswith("on\non\n")
