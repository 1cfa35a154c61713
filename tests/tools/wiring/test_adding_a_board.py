"""Follows docs/build/adding-a-board.md, as it is written there."""

import runpy
import shutil
from importlib.util import find_spec

import pytest
from PIL import Image

from pillbox_base import paths
from pillbox_base.board import load_board
from pillbox_emulator.cores.chip.flash_volume import FACTORY_FILES, new_flash
from pillbox_tools import rom as builder
from tests.support.served import (
    code_blocks,
    documented_commands,
    served_here,
    small_rom,
    tree,
    usb_port,
)


@pytest.mark.slow
def test_adding_a_board(pillbox, card, tmp_path, monkeypatch, plugged_in):
    boards = shutil.copytree(paths.BOARDS, tmp_path / "boards")
    (boards / "pebble.py").write_text(code_blocks("build/adding-a-board.md", "python")[0])
    monkeypatch.setattr(paths, "BOARDS", boards)
    monkeypatch.setattr(builder, "bundled_games", lambda: [small_rom()])
    monkeypatch.chdir(tmp_path)
    (_, _, module), *runs, flash = documented_commands("build/adding-a-board.md")

    # Not run_module, which cannot use the import hook that pytest sets on a plugin's package.
    runpy.run_path(find_spec(f"{module}.__main__").origin, run_name="__main__")
    assert "| Buzzer | B6 |" in (boards / "pebble.md").read_text(encoding="utf-8")
    assert "Pillbox on the Pebble" in (boards / "pebble.svg").read_text(encoding="utf-8")

    for command in runs:
        pillbox(*command[1:], "--seed", 1)
    with Image.open("host.png") as host, Image.open("chip.png") as chip:
        assert host.tobytes() == chip.tobytes()
        assert len(host.getcolors()) == 2

    storage = new_flash(load_board("pebble").chip["flash_blocks"], FACTORY_FILES)
    with served_here("pebble", storage, card) as port:
        plugged_in.append(usb_port(port))
        assert pillbox(*flash[1:]).startswith("Pebble on")
    load_board.cache_clear()
    assert tree(card / "roms") == {"tiny.rom": small_rom().data}
