import itertools
import shutil
import signal

import pytest

from pillbox_base.errors import PillboxError
from pillbox_emulator.console import Console
from pillbox_emulator.mailbox import Status
from pillbox_emulator.saves import read_data, save_names
from pillbox_tools.flash import card_roms
from pillbox_tools.flash.link import connect
from tests.support import card_images
from tests.support.served import (
    IDLE,
    FragileVolume,
    Stopped,
    files_in,
    killed_at,
    rom_file,
    small_rom,
    tree,
)

SAVE = "tiny-0123456789abcdef"
OLD, NEW = small_rom(main=f"{IDLE}print('old')"), small_rom(main=f"{IDLE}print('newer')")


def test_install_list_and_remove_in_a_folder(pillbox, refusal, card, tmp_path, make_project):
    project = make_project({"main.py": IDLE, "rom.toml": 'title = "Crème"\nid = "b"'})
    pillbox("install", rom_file(tmp_path, title="\x1b[2J\nTiny"), project, "--card", card)
    assert "up to date" in pillbox("install", project, "--card", card)
    (card / "roms/._tiny.rom").write_bytes(bytes(4096))
    (card / "roms/Broken.ROM").write_bytes(b"PK")
    listing = pillbox("roms", "--card", card)
    assert [line.split()[0] for line in listing.splitlines()] == [
        *("File", "b.rom", "Broken.ROM", "tiny.rom", "3")
    ]
    assert "Crème" in listing
    assert "(damaged)" in listing
    assert "\x1b" not in listing

    before = tree(card)
    for name in ("tinny", "../saves/settings"):
        assert "has no game" in refusal("roms", "remove", "b", name, "--card", card)
    assert tree(card) == before
    pillbox("roms", "remove", "B", "broken.rom", "b.rom", "--card", card)
    assert before.keys() - tree(card).keys() == {"roms/b.rom", "roms/Broken.ROM"}


def test_the_card_must_be_a_cards_folder(refusal, card, tmp_path):
    rom = rom_file(tmp_path)
    assert "Is the card mounted?" in refusal("install", rom, "--card", tmp_path / "typo")
    (card / "roms").mkdir()
    assert "name the card itself" in refusal("install", rom, "--card", card / "roms")


@pytest.mark.parametrize("theirs", [small_rom(save="other", title="Other").data, b"a letter"])
def test_another_file_of_that_name_needs_replace(pillbox, refusal, card, tmp_path, theirs):
    (card / "ROMS").mkdir()
    (card / "ROMS/TINY.ROM").write_bytes(theirs)
    assert "--replace" in refusal("install", rom_file(tmp_path), "--card", card)
    assert tree(card) == {"ROMS/TINY.ROM": theirs}
    pillbox("install", rom_file(tmp_path), "--card", card, "--replace")
    assert tree(card / "ROMS") == {"tiny.rom": small_rom().data}


def test_a_copied_project_takes_neither_the_rom_nor_the_save(pillbox, refusal, card, tmp_path):
    pillbox("new", tmp_path / "first")
    pillbox("install", tmp_path / "first", "--card", card)
    before = tree(card)
    copy = shutil.copytree(tmp_path / "first", tmp_path / "second")
    settings = copy / "rom.toml"
    settings.write_text(settings.read_text().replace('"First"', '"Second"'))
    pillbox("build", copy, "-o", tmp_path / "other name.rom")
    for game in (copy, tmp_path / "other name.rom"):
        assert "its own id in rom.toml" in refusal("install", game, "--card", card)
    assert tree(card) == before

    retitled = shutil.copytree(card, tmp_path / "retitled")
    pillbox("install", copy, "--card", retitled, "--replace")
    assert tree(retitled).keys() == before.keys()
    assert "Second" in pillbox("roms", "--card", retitled)

    settings.write_text(settings.read_text().replace('id = "first', 'id = "second'))
    pillbox("install", copy, "--card", card)
    assert before.items() <= tree(card).items()
    assert len(tree(card)) == len(before) + 3  # its ROM and its save's two files


def test_a_long_manifest_is_still_the_same_game(card):
    for version in "12":
        card_roms.install(FragileVolume(card), small_rom(title="a" * 1500, main=f"# {version}"))
    assert card_roms.installed(FragileVolume(card))[0].manifest["title"] == "a" * 1500


def test_the_launcher_can_play_the_game_wherever_an_install_stops(card, tmp_path):
    card_roms.install(FragileVolume(card), OLD)
    played = set()
    for steps in itertools.count():
        copy = shutil.copytree(card, tmp_path / str(steps))
        try:
            card_roms.install(FragileVolume(copy, steps=steps), NEW)
            break
        except Stopped:
            pass
        with Console(card=copy, trusted=lambda path: True) as console:
            for held in (0, 16, 0):
                console.step(held, frames=10)
            assert console.status == Status.GAME
            played.add(console.output.split()[-1])
        card_roms.install(FragileVolume(copy), NEW)
        assert tree(copy / "roms") == {"tiny.rom": NEW.data}
    assert played == {"old", "newer"}


def test_a_possible_twin_is_removed_only_once_a_new_copy_is_playable(card):
    card_roms.install(FragileVolume(card), OLD)
    (card / f"roms/{card_roms._temporary_name('tiny.rom')}1.tmp").write_bytes(OLD.data)
    volume = FragileVolume(card)
    card_roms.install(volume, OLD)
    actions = [action for action, _ in volume.log]
    assert actions == ["write", "write", "rename", "remove", "remove", "rename"]
    assert tree(card / "roms") == {"tiny.rom": OLD.data}


def test_a_copy_that_reads_back_wrong_leaves_the_old_rom(card):
    volume = FragileVolume(card)
    card_roms.install(volume, OLD)
    write = volume.write
    volume.write = lambda path, data, label: write(path, data[::-1])
    with pytest.raises(PillboxError, match="did not read back"):
        card_roms.install(volume, NEW)
    assert tree(card / "roms") == {"tiny.rom": OLD.data}


def test_save_files_are_whole_after_an_interrupted_install(tmp_path):
    for steps in range(3, 9):
        (card := tmp_path / str(steps)).mkdir()
        with pytest.raises(Stopped):
            card_roms.install(FragileVolume(card, steps=steps), OLD)
        card_roms.install(FragileVolume(card), OLD)
        assert save_names(card) == ["selftest", "settings", SAVE]
        for name in save_names(card):
            assert (read_data(card, name), len(tree(card / "saves")[name])) == (b"", 8192)


@pytest.mark.slow
def test_over_usb_on_a_small_fat_card(serve, pillbox, refusal, tmp_path, monkeypatch):
    image, odd = tmp_path / "card.img", "it's (1)\xe9;print(7).rom"
    card_images.tool("mkfs.fat", "-C", image, 256)
    card_images.tool("mmd", "-i", image, "::roms")
    (tmp_path / "odd").write_bytes(small_rom(title="Odd").data)
    monkeypatch.setenv("LC_ALL", "C.UTF-8")
    card_images.tool("mcopy", "-i", image, tmp_path / "odd", f"::roms/{odd}")
    board = serve("--card", image)
    port = "--port", board.port

    pillbox("install", rom_file(tmp_path), *port)
    assert "beside the old one" in refusal("install", rom_file(tmp_path, padding=300_000), *port)
    with killed_at(monkeypatch, "pillbox_file.write", 4):
        pillbox("install", rom_file(tmp_path, padding=30_000), *port)
    listing = pillbox("roms", "list", *port)
    assert f"{odd}  " in listing
    assert f" {len(small_rom().data):,} " in listing.splitlines()[2]

    with killed_at(monkeypatch, "pillbox_file.write", 3):
        pillbox("install", rom_file(tmp_path, padding=30_000), *port)
    pillbox("install", rom_file(tmp_path, padding=30_000), *port)
    pillbox("roms", "remove", odd, *port)
    board.stop()
    found = files_in(image)
    assert found["roms/tiny.rom"] == small_rom(padding=30_000).data
    save_files = {f"saves/{name}" for name in ("settings", "selftest", SAVE, f"{SAVE}-large")}
    assert found.keys() == {"roms/tiny.rom", "crash.log", *save_files}
    assert not card_images.fsck(image)


def test_plain_mpremote_works_after_a_killed_install(serve, pillbox, card, tmp_path, monkeypatch):
    board = serve("--card", card)
    with killed_at(monkeypatch, "pillbox_file.write", 3):
        pillbox("install", rom_file(tmp_path, padding=30_000), "--port", board.port)
    assert board.mpremote("eval", "6 * 7").strip() == "42"


def test_ctrl_c_lets_the_board_finish_its_step(serve):
    board = serve("--blank")
    with connect(board.port) as link:
        follow = link._transport.follow

        def press_ctrl_c(*arguments):
            signal.raise_signal(signal.SIGINT)
            return follow(*arguments)

        link._transport.follow = press_ctrl_c
        with pytest.raises(KeyboardInterrupt):
            link.run("import time; time.sleep_ms(100); finished = True")
        link._transport.follow = follow
        assert link.value("finished") is True
