"""One writer for each save, a copied project, and a full disk."""

import errno
import shutil
import tempfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest

from pillbox_base import paths
from pillbox_base.errors import PillboxError
from pillbox_emulator.devices.buttons import KEY1
from pillbox_emulator.saves import read_save, save_names
from pillbox_tools import claims
from pillbox_tools.flash import save_changes
from pillbox_tools.flash.folder_volume import FolderVolume
from pillbox_tools.rom import load_game, read_manifest
from pillbox_tools.run.options import Options
from pillbox_tools.run.playthrough import Playthrough
from pillbox_tools.run.trust import Trust
from tests.tools.run.games import KEEPER, refusal, run

COUNTER = """
from pillbox import saved
runs = saved.get("runs", 0) + 1
print("run", runs, saved.put(runs=runs))
def update(): pass
def draw(): pass
"""


@pytest.fixture
def card(tmp_path):
    return tmp_path / "card"


@pytest.fixture
def window(card):
    with ExitStack() as windows:

        def start(game, core="host"):
            options = Options(board="blackpill", panel="st7565r", card=card)
            playthrough = Playthrough(game, options, Trust(core, card))
            windows.callback(playthrough.close)
            playthrough.boot()
            return playthrough

        yield start


def press(playthrough, times=1):
    for held in (0, KEY1, 0) * times:
        playthrough.step(held)


def hand_over(playthrough, newcomer):
    """As a window does, while `newcomer` waits for it."""
    with ThreadPoolExecutor(1) as pool:
        waiting = pool.submit(newcomer)
        while not playthrough.is_wanted:
            assert not waiting.done(), waiting.result()
        playthrough.keep_progress()
        playthrough.close()
        return waiting.result()


def stored(card):
    return [read_save(card, name) for name in save_names(card) if name != "settings"]


def test_a_second_window_goes_on_from_the_first(window, make_project, card, core, capsys):
    game = load_game(make_project(KEEPER))
    press(first := window(game, core), 4)
    second = hand_over(first, lambda: window(game, core))
    second.keep_progress()
    assert capsys.readouterr().out == "level 1\nlevel 5\n"
    assert stored(card) == [{"level": 5}]


def test_a_launcher_takes_only_the_game_that_it_starts(window, make_project, card, core, capsys):
    game = load_game(make_project(KEEPER))
    (card / "roms").mkdir(parents=True)
    (card / "roms" / "Café.rom").write_bytes(game.data)
    press(first := window(game), 2)
    launcher = window(None, core)
    launcher.step()
    assert not first.is_wanted
    hand_over(first, lambda: press(launcher))
    press(launcher)
    launcher.keep_progress()
    assert capsys.readouterr().out == "level 1\nlevel 3\n"
    assert stored(card) == [{"level": 4}]


def test_different_games_share_a_card(window, make_project, card, core):
    games = [make_project({"main.py": KEEPER, "rom.toml": f'title = "{t}"'}) for t in "AB"]
    windows = [window(load_game(game), core) for game in games]
    for presses, each in enumerate(windows):
        press(each, presses)
        each.keep_progress()
    assert stored(card) == [{"level": 1}, {"level": 2}]


def test_a_window_that_does_not_answer_keeps_its_game(window, make_project, card, monkeypatch):
    monkeypatch.setattr(claims, "PATIENCE", 0.1)
    game = load_game(make_project(KEEPER))
    first = window(game)
    with pytest.raises(PillboxError, match="does not answer"):
        window(game)
    assert not first.is_wanted
    first.keep_progress()
    assert stored(card) == [{"level": 1}]


def test_resetting_a_save_takes_it_from_its_window_first(window, make_project, card):
    game = load_game(make_project(KEEPER))
    name = read_manifest(game.data)["save"]
    hand_over(window(game), lambda: save_changes.change(FolderVolume(card), {name: b""}))
    assert stored(card) == [None]


def play_once(game, card):
    run(game, "--headless", "--frames", 1, "--card", card)


def retitle(project, title, game_id="first-1a2b3c"):
    (project / "rom.toml").write_text(f'title = "{title}"\nid = "{game_id}"')


@pytest.fixture
def original(make_project, card):
    retitle(project := make_project(COUNTER), "First")
    play_once(project, card)
    return project


@pytest.mark.parametrize("title", ["First", "Second"])
def test_a_copied_project_is_refused_until_it_has_its_own_id(original, card, tmp_path, title):
    retitle(copy := shutil.copytree(original, tmp_path / "copy"), title)
    for _ in range(2):
        assert "its own id" in refusal(copy, "--headless", "--frames", 1, "--card", card)
        play_once(original, card)
    retitle(copy, title, "second-4d5e6f")
    play_once(copy, card)
    assert stored(card) == [{"runs": 3}, {"runs": 1}]


def test_a_game_keeps_its_save_when_retitled_moved_or_built(original, card, tmp_path):
    retitle(original, "Better")
    play_once(original, card)
    retitle(moved := original.rename(tmp_path / "moved"), "Best")
    play_once(moved, card)
    (tmp_path / "best.rom").write_bytes(load_game(moved).data)
    run(tmp_path / "best.rom", "--headless", "--frames", 1, "--card", card, "--core", "host")
    assert stored(card) == [{"runs": 4}]


def test_a_copy_of_a_bundled_game_is_refused(card, tmp_path):
    copy = shutil.copytree(paths.GAMES / "dodge", tmp_path / "mine")
    assert "'Dodge'" in refusal(copy, "--headless", "--frames", 1, "--card", card)


def test_a_slip_in_a_bundled_games_settings_stops_no_other_game(bundled, make_project, card):
    (bundled / "rom.toml").write_text("title =")
    play_once(make_project(COUNTER), card)
    assert stored(card) == [{"runs": 1}]


def test_a_full_disk_gives_false_and_names_the_card(make_project, card, core, monkeypatch, capsys):
    def no_room(**options):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(tempfile, "TemporaryFile", no_room)
    run(make_project(COUNTER), "--headless", "--frames", 1, "--card", card, "--core", core)
    printed = capsys.readouterr()
    assert printed.out.endswith("run 1 False\n")
    assert printed.err == f"pillbox: {card}: cannot be written: No space left on device\n"
    assert not stored(card)
