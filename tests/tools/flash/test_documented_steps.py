"""Runs the commands in the manuals, as they are written there."""

import time

import pytest

from pillbox_emulator.saves import read_data, read_save, write_data
from pillbox_tools import rom as builder
from pillbox_tools.flash.release import Choices, release_files
from tests.support.served import (
    documented_commands,
    files_in,
    tree,
)

GAME = """
from pillbox import save, scene
def update():
    print("stored", save.store(42))
    scene.exit()
def draw(): pass
"""


@pytest.mark.slow
def test_with_mpremote_alone(serve, pillbox, card, tmp_path, make_project, monkeypatch):
    project = make_project(GAME).rename(tmp_path / "my-game")
    save = builder.read_manifest(builder.load_game(project).data)["save"]
    write_data(card, "settings", b"mine")
    board = serve("--blank", "--card", card, "--flash", tmp_path / "flash.img")
    monkeypatch.chdir(tmp_path)
    output = ""
    for program, *arguments in documented_commands("build/flashing.md"):
        output += {"pillbox": pillbox, "mpremote": board.mpremote}[program](*arguments)
        time.sleep(1 if arguments[-1] == "reset" else 0)
    board.stop()
    assert release_files(Choices("blackpill")).items() <= files_in(tmp_path / "flash.img").items()
    assert "stored True" in output
    assert read_save(tmp_path, save) == read_save(card, save) == 42
    assert read_data(card, "settings") == b"mine"
    assert not tree(card / "roms")
