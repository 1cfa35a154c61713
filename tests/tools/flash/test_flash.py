"""`pillbox flash`, through mpremote, against `pillbox serve`."""

import re
import time

import pytest

from pillbox_emulator import mailbox, paths
from pillbox_emulator.cores.chip.flash_volume import FACTORY_FILES
from pillbox_emulator.saves import save_names
from pillbox_tools import rom as builder
from pillbox_tools.flash.link import Link
from pillbox_tools.flash.release import Choices, release_files
from tests.support.served import files_in, flash_image, killed_at, small_rom, tree, usb_port

STATUS = f"__import__('machine').mem32[{mailbox.ADDRESS + 4 * mailbox.STATUS}]"


def test_a_new_black_pill_gets_the_firmware_and_the_games(
    serve, pillbox, card, tmp_path, plugged_in, monkeypatch
):
    games = builder.bundled_games()
    monkeypatch.setattr(builder, "bundled_games", lambda: games)
    board = serve("--blank", "--card", card, "--flash", tmp_path / "flash.img")
    plugged_in += [usb_port(board.port), usb_port(str(tmp_path / "printer"), vendor=0x1A86)]
    assert "WeAct Black Pill" in pillbox("flash")
    time.sleep(4)  # asking whether the launcher has opened would interrupt its opening
    state = board.mpremote("exec", f"import os; print({STATUS}, os.statvfs('/flash')[3])").split()
    board.stop()
    assert int(state[0]) == mailbox.Status.LAUNCHER
    assert 512 * int(state[1]) >= 4096
    assert files_in(tmp_path / "flash.img") == release_files(Choices("blackpill"))
    assert tree(card / "roms") == {game.file_name: game.data for game in games}
    assert len(games) == len(list(paths.GAMES.glob("*/rom.toml")))
    own = [builder.read_manifest(game.data)["save"] for game in games]
    assert save_names(card) == sorted(["selftest", "settings", *own])


def test_a_new_pyboard_and_later_flashes(serve, pillbox, refusal, card, tmp_path, monkeypatch):
    monkeypatch.setattr(builder, "bundled_games", lambda: [small_rom(), small_rom("taken")])
    theirs = small_rom("taken", save="other").data
    (card / "roms").mkdir()
    (card / "roms/taken.rom").write_bytes(theirs)
    image = tmp_path / "flash.img"
    board = serve("--blank", "--board=pyboard", "--panel=sh1106", "--card", card, "--flash", image)
    flash = "flash", "--port", board.port
    assert "calls itself 'PYBv1.1" in refusal(*flash, "--board", "blackpill")

    monkeypatch.setenv("TTY_COMPATIBLE", "1")
    first = pillbox(*flash, "--panel", "SH1106", "--contrast", 99, "--rotate")
    assert "━" in first
    assert first.index("USB drive off") < first.index("firmware.bin")
    assert "taken.rom was left out" in first
    assert board.mpremote("eval", STATUS).strip() == str(int(mailbox.Status.LAUNCHER))

    sent, run = [], Link.run
    monkeypatch.setattr(Link, "run", lambda *call: sent.append(call[1]) or run(*call))
    assert "firmware is up to date" in pillbox(*flash)
    assert not [code for code in sent if "wb" in code or "os.re" in code]

    assert "an OLED has no bias" in refusal(*flash, "--bias", 7)
    later = pillbox(*flash, "--offset", 1, "--no-rotate", "--no-games")
    assert later.count("Copied and verified") == 2
    board.stop()
    choices = Choices("pyboard", "sh1106", {"contrast": 99, "offset": 1, "rotate": False})
    assert files_in(image) == FACTORY_FILES | release_files(choices)
    assert tree(card / "roms") == {"tiny.rom": small_rom().data, "taken.rom": theirs}


def test_killed_flashes_lose_neither_choices_nor_the_users_files(
    serve, pillbox, tmp_path, monkeypatch, backups
):
    mine = {"main.py": b"print('mine')\nwhile True: pass\n", "notes.txt": b"keep"}
    image = flash_image(tmp_path / "flash.img", FACTORY_FILES | mine)
    blank_card = tmp_path / "card.img"
    blank_card.write_bytes(bytes(2**20))
    board = serve("--blank", "--flash", image, "--card", blank_card)
    flash = "flash", "--port", board.port
    monkeypatch.setattr(builder, "bundled_games", lambda: [small_rom()])
    with killed_at(monkeypatch, "pillbox_file.write", 8):
        pillbox(*flash, "--contrast", 25)
    with killed_at(monkeypatch, "os.rename", 2):
        pillbox(*flash)
    assert board.mpremote("eval", "6 * 7").strip() == "42"
    output = pillbox(*flash)
    board.stop()
    assert "No games were copied. The console says: Card is not formatted" in output
    assert blank_card.read_bytes() == bytes(2**20)
    release = release_files(Choices("blackpill", glass={"contrast": 25}))
    assert files_in(image) == release | {"notes.txt": b"keep"}
    assert [file.read_bytes() for file in backups.glob("*/main.py")] == [mine["main.py"]]


def test_a_full_flash_is_left_as_it_is(serve, refusal, tmp_path):
    files = FACTORY_FILES | {"data.bin": bytes(20_000)}
    board = serve("--blank", "--flash", flash_image(tmp_path / "flash.img", files))
    message = refusal("flash", "--port", board.port, "--no-games")
    assert "short of room" in message
    assert "'data.bin': 20,000 bytes" in message
    assert "Run `pillbox flash` first" in refusal("roms", "--port", board.port)
    board.stop()
    assert files_in(tmp_path / "flash.img") == files


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ("--panel ili9341", "no panel 'ili9341'"),
        ("--board nucleo", "no board 'nucleo'"),
        ("--panel st7567 --offset 5", "from 0 to 4"),
        ("--panel ssd1306 --offset 2", "must be 0 for"),
        ("--panel st7567 --bias 8", "7 or 9"),
        ("--panel st7567 --ratio=-1", "from 0 to 7"),
        ("--panel st7567-rotated --contrast 64", "from 0 to 63"),
        ("--panel sh1106 --contrast 256", "from 0 to 255"),
        ("--panel sh1106 --ratio 3", "an OLED has no"),
    ],
)
def test_bad_options_are_refused_before_a_port_is_sought(refusal, options, words):
    assert words in refusal("flash", *options.split())


def test_a_debug_firmware_fits_and_gives_line_numbers(serve, pillbox):
    board = serve("--blank")
    pillbox("flash", "--port", board.port, "--debug", "--no-games")
    failing = "try: firmware.choose(None)\nexcept Exception as error: sys.print_exception(error)"
    output = board.mpremote("exec", f"import firmware, sys\n{failing}")
    assert re.search(r'firmware/__init__.py", line \d\d+, in choose', output)


def test_to_folder_replaces_only_its_own_files(pillbox, refusal, tmp_path):
    folder = tmp_path / "files"
    pillbox("flash", "--to-folder", folder)
    pillbox("flash", "--to-folder", folder, "--board", "pyboard", "--offset", 2)
    assert tree(folder) == release_files(Choices("pyboard", glass={"offset": 2}))
    (tmp_path / "game").mkdir()
    (tmp_path / "game/main.py").write_text("mine")
    assert "holds other files" in refusal("flash", "--to-folder", tmp_path / "game")
    assert tree(tmp_path / "game") == {"main.py": b"mine"}
