"""`pillbox flash`, through mpremote, against `pillbox serve`."""

import dataclasses
from contextlib import closing

import pytest

from pillbox_base import paths
from pillbox_base.board import load_board
from pillbox_emulator import mailbox
from pillbox_emulator.cores.base import Setup
from pillbox_emulator.cores.chip import ChipCore
from pillbox_emulator.cores.chip.flash_volume import FACTORY_FILES
from pillbox_emulator.cores.chip.storage import FileStorage
from pillbox_emulator.devices.buttons import KEY1, RIGHT, UP
from pillbox_emulator.hardware import Hardware
from pillbox_emulator.mailbox import Control, Status
from pillbox_emulator.saves import save_names
from pillbox_tools import rom as builder
from pillbox_tools.flash.release import Choices, release_files
from tests.support.served import (
    Journal,
    files_in,
    files_on,
    flash_with,
    killed_at,
    served_here,
    small_rom,
    tree,
    usb_port,
)


@pytest.mark.parametrize(
    ("name", "count"),
    [
        ("blackpill", 2),
        pytest.param("blackpill", None, marks=pytest.mark.slow),
        pytest.param("h743", None, marks=pytest.mark.slow),
    ],
)
def test_a_blank_board_is_flashed_and_plays_its_games(
    name, count, serve, pillbox, card, tmp_path, plugged_in, monkeypatch
):
    bundled = builder.bundled_games()
    assert len(bundled) == len(list(paths.GAMES.glob("*/rom.toml")))
    games = bundled[:count]
    monkeypatch.setattr(builder, "bundled_games", lambda: games)
    image = tmp_path / "flash.img"
    board = serve("--blank", "--board", name, "--card", card, "--flash", image)
    plugged_in += [usb_port(board.port), usb_port(str(tmp_path / "printer"), vendor=0x1A86)]
    output = pillbox("flash")
    board.stop()
    assert output.startswith(load_board(name).title)
    assert output.index("USB drive off") < output.index("Sent ")
    assert files_in(image) == FACTORY_FILES | release_files(Choices(name))
    assert tree(card / "roms") == {game.file_name: game.data for game in games}
    own = [builder.read_manifest(game.data)["save"] for game in games]
    assert save_names(card) == sorted(["selftest", "settings", *own])

    hardware, printed, titles = Hardware(load_board(name)), [], []
    with (
        closing(FileStorage(image)) as flash,
        closing(ChipCore(hardware, Setup({}, printed.append, card), flash)) as core,
    ):

        def hold(*steps):
            for buttons in steps:
                hardware.buttons.hold(buttons)
                for _ in range(4):
                    assert core.run_to_frame()
            return hardware.mailbox[mailbox.STATUS]

        for _ in games:
            assert hold(0, 0) == Status.LAUNCHER
            assert hold(KEY1, 0) == Status.GAME
            titles.append(core.evaluate("print(open('/rom/main.py').read())"))
            title = hardware.panel.picture()
            assert hold(*[KEY1, 0] * 3, RIGHT, 0) == Status.GAME
            assert hardware.panel.picture() != title
            hardware.mailbox[mailbox.CONTROL] |= Control.MENU
            assert hold(0, UP, 0, KEY1, 0, 0, RIGHT) == Status.LAUNCHER
    assert len(set(titles)) == len(games)
    assert "Traceback" not in "".join(printed)


def test_later_flashes_keep_the_choices(pillbox, refusal, card, monkeypatch):
    monkeypatch.setattr(builder, "bundled_games", lambda: [small_rom(), small_rom("taken")])
    theirs = small_rom("taken", save="other").data
    (card / "roms").mkdir()
    (card / "roms/taken.rom").write_bytes(theirs)
    before = release_files(Choices("blackpill", "st7565r", {"contrast": 20}))
    storage = Journal(flash_with(before))
    with served_here("blackpill", storage, card) as port:
        flash = "flash", "--port", port
        assert "calls itself 'WEACTSTUDIO_MINI_STM32U585" in refusal(*flash, "--board", "h743")
        output = pillbox(*flash)
        assert "firmware is up to date" in output
        assert "taken.rom was left out" in output
        assert not storage.writes

        monkeypatch.setenv("TTY_COMPATIBLE", "1")
        with killed_at(monkeypatch, "pillbox_copy(b", 2):
            pillbox(*flash, "--ratio", 5, "--no-games")
        output = pillbox(*flash, "--offset", 1, "--no-games")
    assert "━" in output
    assert "Sent 2 of" in output  # the settings and the record
    after = release_files(Choices("blackpill", "st7565r", {"contrast": 20, "offset": 1}))
    assert after.items() <= files_on(storage).items()
    assert tree(card / "roms") == {"tiny.rom": small_rom().data, "taken.rom": theirs}


def test_an_unformatted_card_is_left_as_it_is(serve, pillbox, tmp_path):
    (card := tmp_path / "card.img").write_bytes(bytes(2**20))
    board = serve("--card", card)
    output = pillbox("flash", "--port", board.port)
    board.stop()
    assert "No games were copied. The console says: Card is not formatted" in output
    assert card.read_bytes() == bytes(2**20)


@pytest.mark.parametrize(
    ("chip", "words"),
    [
        (
            {"machine": "WEACT_F411_BLACKPILL with STM32F411CE"},
            ("Swap the module", "boards/blackpill.md", "D/C", "stay on Pillbox 0.1.1"),
        ),
        ({"machine": "PYBv1.1 with STM32F405RG"}, ("a pyboard", "stay on Pillbox 0.1.1")),
        ({"version": "1.27.0"}, ("1.27.0 is too old", "version 1.28 or newer", "dfu-util")),
    ],
)
def test_an_unfit_board_is_refused_untouched(refusal, chip, words):
    board, storage = load_board(), Journal(flash_with(FACTORY_FILES))
    with served_here(dataclasses.replace(board, chip=board.chip | chip), storage) as port:
        message = refusal("flash", "--port", port, "--no-games")
        assert "Run `pillbox flash` first" in refusal("roms", "--port", port)
    assert [each for each in words if each not in message] == []
    assert not storage.writes


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ("--panel ili9341", "no panel 'ili9341'"),
        ("--board nucleo", "no board 'nucleo'"),
        ("--panel st7567 --offset 5", "from 0 to 4"),
        ("--panel ssd1306 --offset 2", "must be 0 for"),
        ("--panel ssd1309 --offset 1", "must be 0 or 2 for"),
        ("--panel ssd1306 --clock 0", "from 1 to 10"),
        ("--panel sh1106 --clock 8", "from 1 to 4"),
        ("--panel st7567 --bias 8", "7 or 9"),
        ("--panel st7567 --ratio=-1", "from 0 to 7"),
        ("--panel st7567-rotated --contrast 64", "from 0 to 63"),
        ("--panel sh1106 --contrast 256", "from 0 to 255"),
        ("--panel sh1106 --ratio 3", "an OLED has no"),
    ],
)
def test_bad_options_are_refused_before_a_port_is_sought(refusal, options, words):
    assert words in refusal("flash", *options.split())


def test_to_folder_replaces_only_its_own_files(pillbox, refusal, tmp_path):
    folder = tmp_path / "files"
    options = "--board", "h743", "--panel", "ssd1309", "--offset", 2, "--clock", 4
    pillbox("flash", "--to-folder", folder)
    pillbox("flash", "--to-folder", folder, *options)
    assert tree(folder) == release_files(Choices("h743", "ssd1309", {"offset": 2, "clock": 4}))
    (tmp_path / "game").mkdir()
    (tmp_path / "game/main.py").write_text("mine")
    assert "holds other files" in refusal("flash", "--to-folder", tmp_path / "game")
    assert tree(tmp_path / "game") == {"main.py": b"mine"}
