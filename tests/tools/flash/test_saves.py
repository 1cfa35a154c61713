import codecs
import json
import shlex

import pytest

from pillbox_emulator.saves import read_data, read_save, write_data, write_save
from pillbox_tools.flash import card_saves
from tests.support.served import FragileVolume, Stopped, rom_file, tree

TINY, OTHER = "tiny-0123456789abcdef", "other-0123456789abcdef"
SETTINGS = bytes(range(200, 241))


@pytest.fixture
def played(card):
    write_save(card, TINY, {"best": 7})
    write_save(card, OTHER, ["é", (1, 2)])
    write_data(card, "settings", SETTINGS)
    return card


@pytest.fixture
def backup(pillbox, played, tmp_path):
    pillbox("saves", "backup", tmp_path / "backup.json", "--card", played)
    return tmp_path / "backup.json"


def test_a_backup_restores_onto_a_new_card(pillbox, backup, tmp_path):
    (new := tmp_path / "new").mkdir()
    backup.write_bytes(codecs.BOM_UTF8 + backup.read_bytes().replace(b"\n", b"\r\n"))
    pillbox("saves", "restore", backup, "--card", new)
    assert (read_save(new, TINY), read_save(new, OTHER)) == ({"best": 7}, ["é", (1, 2)])
    assert read_data(new, "settings") == SETTINGS


def test_a_save_that_0_1_set_aside_is_listed_and_backed_up(pillbox, played, tmp_path):
    (played / "saves" / TINY).rename(played / "saves" / f"{TINY}.pc-copy-1")
    (played / "saves" / f"{TINY}.pc-copy-2").write_bytes(b"noise")
    write_save(played, TINY, {"best": 3})
    rows = [line.split() for line in pillbox("saves", "--card", played).splitlines()]
    assert [f"{TINY}-pc-copy-1", "10", "bytes"] in rows
    assert [f"{TINY}-pc-copy-2", "damaged"] in rows
    pillbox("saves", "backup", tmp_path / "backup.json", "--card", played)
    (new := tmp_path / "new").mkdir()
    pillbox("saves", "restore", tmp_path / "backup.json", "--card", new)
    assert read_save(new, f"{TINY}-pc-copy-1") == {"best": 7}
    assert read_save(new, TINY) == {"best": 3}


@pytest.mark.parametrize(
    ("file", "listed"),
    [
        (f"erased2-{TINY}", f"erased2-{TINY}"),
        (f"{TINY}-copy-1", f"{TINY}-copy-1"),
        (f"{TINY}.pc-copy-3", f"{TINY}-pc-copy-3"),
        (f"{TINY}~", f"{TINY}-aside-1"),
    ],
)
@pytest.mark.parametrize("by_game", [False, True])
def test_an_erased_or_set_aside_save_goes_back_to_its_game(pillbox, card, file, listed, by_game):
    write_save(card, file if file == listed else TINY, {"best": 7})
    if file != listed:
        (card / "saves" / TINY).rename(card / "saves" / file)
    write_save(card, TINY, {"best": 1})
    listing = pillbox("saves", "--card", card)
    assert listed in listing and "pillbox saves recover" in listing
    output = pillbox("saves", "recover", "Tiny" if by_game else listed, "--card", card)
    assert read_save(card, TINY) == {"best": 7} and "To undo this" in output


def test_recovering_does_not_choose_between_two_copies(refusal, played):
    assert "no erased or set-aside" in refusal("saves", "recover", "tiny", "--card", played)
    for number in (1, 2):
        write_save(played, f"erased{number}-{TINY}", number)
    assert f"erased1-{TINY}, erased2-{TINY}" in refusal(
        "saves", "recover", "tiny", "--card", played
    )
    assert "no save for 'other'" in refusal("saves", "recover", "other", "--card", played)
    assert read_save(played, TINY) == {"best": 7}


def test_a_large_save_is_listed_backed_up_and_restored_as_one(pillbox, card, tmp_path):
    write_save(card, TINY, "x" * 63_998)
    rows = [line.split() for line in pillbox("saves", "--card", card).splitlines()]
    assert [row for row in rows if TINY in row[0]] == [[TINY, "64,000", "bytes"]]
    pillbox("saves", "backup", tmp_path / "backup.json", "--card", card)
    pillbox("saves", "reset", "tiny", "--card", card)
    assert read_save(card, TINY) is None
    pillbox("saves", "restore", tmp_path / "backup.json", "--card", card)
    assert read_save(card, TINY) == "x" * 63_998


def test_restore_and_reset_can_be_undone(pillbox, backup, card):
    def undo(output):
        pillbox(*shlex.split(output.splitlines()[0].partition("pillbox ")[2]), "--card", card)

    write_save(card, TINY, {"best": 99})
    write_save(card, OTHER, 5)
    output = pillbox("saves", "restore", backup, "tiny", "--card", card)
    assert (read_save(card, TINY), read_save(card, OTHER)) == ({"best": 7}, 5)
    undo(output)
    output = pillbox("saves", "reset", "--all", "--card", card)
    assert [read_data(card, name) for name in (TINY, OTHER, "settings")] == [b""] * 3
    undo(output)
    assert (read_save(card, TINY), read_data(card, "settings")) == ({"best": 99}, SETTINGS)


def test_nothing_is_reset_if_its_copy_cannot_be_kept(refusal, played, backups):
    backups.parent.write_text("a file, in the folder's way")
    before = tree(played)
    assert "cannot be written" in refusal("saves", "reset", "tiny", "--card", played)
    assert tree(played) == before


def test_reset_needs_a_clear_name(pillbox, refusal, played, tmp_path):
    write_save(played, "tiny-ffffffffffffffff", 1)
    before = tree(played)
    assert "--all" in refusal("saves", "reset", "--card", played)
    assert "several saves" in refusal("saves", "reset", "tiny", "--card", played)
    assert "no save for 'x'" in refusal("saves", "reset", "other", "x", "--card", played)
    assert tree(played) == before
    pillbox("install", rom_file(tmp_path, "Renamed"), "--card", played)
    pillbox("saves", "reset", "renamed", "--card", played)
    assert (read_save(played, TINY), read_save(played, "tiny-ffffffffffffffff")) == (None, 1)


def test_a_backup_overwrites_only_when_told(pillbox, refusal, backup, card, monkeypatch):
    assert "--replace" in refusal("saves", "backup", backup, "--card", card)
    monkeypatch.chdir(backup.parent)
    for _ in range(2):
        pillbox("saves", "backup", "--card", card)
    copies = [file.read_bytes() for file in backup.parent.glob("pillbox-saves-*.json")]
    assert copies == [backup.read_bytes()] * 2


def test_a_damaged_save_is_reported_and_set_aside(pillbox, backup, card, tmp_path):
    (card / "saves" / TINY).write_bytes(b"noise")
    (card / "saves" / f"{TINY}~").write_bytes(b"older noise")
    assert f"{TINY}   damaged" in pillbox("saves", "--card", card)
    assert "is damaged" in pillbox("saves", "backup", tmp_path / "again.json", "--card", card)
    pillbox("saves", "restore", backup, "--card", card)
    assert read_save(card, TINY) == {"best": 7}
    assert (card / "saves" / f"{TINY}~~").read_bytes() == b"noise"


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (lambda text: text[:-20], r"backup.json:"),
        (lambda text: text.replace('"version": 1', '"version": 2'), "has version 2"),
        (lambda text: text.replace(TINY, "../main.py"), "not the name of a save"),
        (lambda text: text.replace("eyJiZXN0Ijo3", "eyJiZXN0Ijo4"), f"{TINY} in it is damaged"),
        (lambda text: json.dumps({"best": 1}), "not a backup"),
        (lambda text: "[" * 100_000, "not a backup"),
    ],
)
def test_a_bad_backup_restores_nothing(refusal, backup, tmp_path, spoil, words):
    backup.write_text(spoil(backup.read_text()))
    (new := tmp_path / "new").mkdir()
    assert words in refusal("saves", "restore", backup, "--card", new)
    assert not tree(new)


@pytest.mark.parametrize("kept", [100, 4096, 4196])
def test_a_file_whose_creation_was_cut_short_gets_its_full_size(card, kept):
    def by_the_flasher(folder, name, data):
        card_saves.write(FragileVolume(folder), name, data)

    for write in (write_data, by_the_flasher):
        name = write.__name__
        write(card, name, b"old")
        file = card / "saves" / name
        file.write_bytes(file.read_bytes()[:kept])
        write(card, name, b"new")
        assert (read_data(card, name), file.stat().st_size) == (b"new", 8192)


def test_a_half_written_restore_leaves_the_old_value(played):
    with pytest.raises(Stopped):
        card_saves.write(FragileVolume(played, steps=1), TINY, json.dumps("x" * 3900).encode())
    assert read_save(played, TINY) == {"best": 7}


def test_over_usb(serve, pillbox, played, tmp_path):
    pillbox("saves", "backup", tmp_path / "folder.json", "--card", played)
    board = serve("--card", played, "--board", "h743")
    port = "--port", board.port
    pillbox("saves", "backup", tmp_path / "usb.json", *port)
    assert (tmp_path / "usb.json").read_bytes() == (tmp_path / "folder.json").read_bytes()

    start = "from firmware import settings; "
    board.mpremote("exec", f"{start}settings.VOLUME.set(1)")
    pillbox("saves", "reset", "--all", *port)
    assert board.mpremote("exec", f"{start}print(settings.VOLUME.get())").strip() == "3"
    pillbox("saves", "restore", tmp_path / "usb.json", "tiny", *port)
    board.stop()
    assert (read_save(played, TINY), read_data(played, OTHER)) == ({"best": 7}, b"")
