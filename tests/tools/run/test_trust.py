import io
import sys

import pytest

from pillbox_emulator.cores.chip import build
from pillbox_emulator.replay import Replay
from pillbox_tools.rom import bundled_games, load_game
from pillbox_tools.run.trust import Trust
from tests.tools.run.games import WALKER, pixels, refusal, run

# Only CPython has floats wide enough to tell these apart.
TELLS_CORE = 'print("host" if 1 + 1e-10 > 1 else "chip")\n' + WALKER
PICK_FIRST = "5 key1\n9\n"


@pytest.fixture
def card(make_project, tmp_path):
    (tmp_path / "card" / "roms").mkdir(parents=True)
    (tmp_path / "card" / "roms" / "gift.rom").write_bytes(load_game(make_project(TELLS_CORE)).data)
    return tmp_path / "card"


@pytest.fixture
def rom(card):
    return card / "roms" / "gift.rom"


@pytest.fixture
def no_chip_core(monkeypatch):
    monkeypatch.setattr(build, "available", lambda: False)


def cores_used(capsys):
    return [line for line in capsys.readouterr().out.split() if line in ("host", "chip")]


def test_a_folder_runs_on_the_host_core_and_a_rom_on_the_chip_core(make_project, rom, capsys):
    for game in ([make_project(TELLS_CORE)], [rom], [rom, "--core", "host"]):
        run(*game, "--headless", "--frames", 1)
    assert cores_used(capsys) == ["host", "chip", "host"]


def test_a_rom_on_the_card_moves_to_the_chip_core_and_plays_the_same(
    card, rom, typed, tmp_path, capsys
):
    twice = typed(PICK_FIRST + "12 key2\n14 down\n15\n25 key1\n30 right")
    data, pictures = rom.read_bytes(), []
    for core in ([], ["--core", "host"], ["--core", "chip"]):
        record, shot = tmp_path / "a.replay", tmp_path / "a.png"
        options = ["--input", record] if core else ["--input", twice, "--record", record]
        run("--headless", "--card", card, "--frames", 40, "--screenshot", shot, *options, *core)
        pictures.append(pixels(shot))
    assert cores_used(capsys) == ["chip", "chip", "host", "host", "chip", "chip"]
    assert pictures[0] == pictures[1] == pictures[2]
    assert Replay.load(record).frames == 40
    assert [file.read_bytes() for file in (card / "roms").iterdir()] == [data]


def test_a_bundled_game_is_known_by_its_bytes_and_not_its_name(rom, bundled):
    game, trust = bundled_games()[0], Trust(None, None)
    impostor = rom.rename(rom.with_name(game.file_name))
    assert not trust.allows_on_host(impostor)
    rom.write_bytes(game.data)
    assert trust.allows_on_host(rom)


def test_with_no_chip_core_and_no_terminal_a_rom_is_refused(no_chip_core, card, rom, typed, capsys):
    for game in ([rom], ["--card", card, "--input", typed(PICK_FIRST)]):
        message = refusal(*game, "--headless", "--frames", 20)
        assert "pillbox setup" in message
        assert "--core host" in message
    assert cores_used(capsys) == []


@pytest.mark.parametrize("answer", ["Y\n", "no\n", "\n", ""])
def test_with_a_terminal_the_user_is_asked(no_chip_core, rom, monkeypatch, capsys, answer):
    monkeypatch.setattr(sys, "stdin", io.StringIO(answer))
    for stream in (sys.stdin, sys.stderr):
        monkeypatch.setattr(stream, "isatty", lambda: True)
    if answer == "Y\n":
        run(rom, "--headless", "--frames", 1)
        assert cores_used(capsys) == ["host"]
    else:
        assert "was not started" in refusal(rom, "--headless", "--frames", 1)
        assert cores_used(capsys) == []


def test_a_game_cannot_send_escape_codes_to_a_terminal(make_project, monkeypatch, capsys):
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    message = refusal(make_project('raise ValueError("\\x1b[2J")'), "--headless")
    assert "?[2J" in message
    assert "?[2J" in capsys.readouterr().out
