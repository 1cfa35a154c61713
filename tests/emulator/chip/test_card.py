"""Folders and images as cards. dosfstools and mtools are the judges."""

import random
import subprocess
from contextlib import closing

import pytest

from pillbox_base.errors import PillboxError
from pillbox_base.rom import Rom
from pillbox_emulator.cores.chip.fat import Volume
from pillbox_emulator.cores.chip.inserted_card import InsertedCard
from pillbox_emulator.saves import read_save, save_names

LENT = Rom("lent.rom", b"lent" * 1000)
SAVING_GAME = """
    from pillbox import save
    count = save.load(0)
    print("loaded", count)
    def update():
        global count
        count += 1
        assert save.store(count)
    def draw():
        pass
"""


def tool(*command):
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def make_image(path, bits=16):
    kilobytes = {12: 2000, 16: 20_000, 32: 40_000}[bits]
    tool("mkfs.fat", "-F", str(bits), "-C", path, str(kilobytes))
    return path


def fill(folder, files):
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)
    return folder


def contents(folder):
    return {
        file.relative_to(folder).as_posix(): file.read_bytes() if file.is_file() else None
        for file in folder.rglob("*")
    }


def mounted(card):
    """Stands for the console's side of the card."""
    volume = Volume(card.storage, "card")
    volume.mount()
    return volume


@pytest.mark.parametrize(("bits", "board"), [(12, "blackpill"), (16, "h743"), (32, "blackpill")])
def test_an_image_from_mkfs_keeps_saves_and_passes_fsck(play, tmp_path, bits, board):
    image = make_image(tmp_path / "card.img", bits)
    with play(SAVING_GAME, core="chip", card=image, board=board) as console:
        console.step(frames=3)
    tool("fsck.fat", "-n", image)
    tool("mcopy", "-s", "-i", image, "::saves", tmp_path)
    assert [read_save(tmp_path, name) for name in save_names(tmp_path)] == [3]
    if bits == 32:  # one boot is enough to show that the console finds it again
        assert play(SAVING_GAME, core="chip", card=image).output == "loaded 3\n"
    listing = tool("mdir", "-i", image, "-/", "-b")
    assert "roms" not in listing


def test_an_image_with_its_own_rom_is_used_in_place(make_project, tmp_path):
    from pillbox_emulator import mailbox
    from pillbox_emulator.console import Console
    from pillbox_tools.rom import load_game

    image, rom = make_image(tmp_path / "card.img", 32), tmp_path / "mine.rom"
    rom.write_bytes(load_game(make_project(SAVING_GAME)).data)
    tool("mmd", "-i", image, "::roms")
    tool("mcopy", "-i", image, rom, "::roms/")
    with Console(core="chip", card=image) as console:
        console.hardware.mailbox[mailbox.LAUNCH] = mailbox.launch_code("mine.rom")
        console.step(frames=3)
        assert "::/saves/test-" in tool("mdir", "-i", image, "-/", "-b")
        with pytest.raises(PillboxError, match="another console"):
            InsertedCard(image, ())
    tool("fsck.fat", "-n", image)


def test_saves_reach_a_folder_again_and_again(play, tmp_path):
    card = tmp_path / "my cärd"
    card.mkdir()
    for expected in (0, 2):
        with play(SAVING_GAME, core="chip", card=card) as console:
            console.step(frames=2)
            assert console.output == f"loaded {expected}\n"
    assert [read_save(card, name) for name in save_names(card)] == [4]
    assert [file.name for file in card.iterdir()] == ["saves"]


def test_a_folder_is_shown_whole_and_left_untouched(tmp_path):
    files = {
        "roms/Café crème.rom": b"1",
        "roms/日本語.rom": b"2",
        "empty": b"",
        "a/b/c/large.bin": random.Random(1).randbytes(300_001),
    }
    fill(tmp_path, files | {".git/config": b"private"})
    before = {file: file.stat().st_mtime_ns for file in tmp_path.rglob("*")}
    with closing(InsertedCard(tmp_path, [LENT])) as card:
        volume = mounted(card)
        shown = {p: volume.read(p) for p, entry in volume.entries().items() if not entry.is_folder}
        volume.write("new.txt", b"new")
    assert shown == files | {"roms/lent.rom": LENT.data}
    assert {file: file.stat().st_mtime_ns for file in before} == before
    assert set(tmp_path.rglob("*")) - set(before) == {tmp_path / "new.txt"}


def test_writes_removals_and_changes_of_kind_are_carried_back(tmp_path):
    fill(tmp_path, {"Edit.txt": b"old", "gone/file": b"x", "was_file": b"x", "was_folder/f": b"x"})
    with closing(InsertedCard(tmp_path, ())) as card:
        volume = mounted(card)
        for path in ("gone/file", "gone", "was_file", "was_folder/f", "was_folder"):
            volume.remove(path)
        volume.write("EDIT.TXT", b"new")
        volume.make_folder("was_file")
        volume.write("was_folder", b"file")
    assert contents(tmp_path) == {"Edit.txt": b"new", "was_file": None, "was_folder": b"file"}


def test_what_the_pc_changes_meanwhile_is_never_lost(tmp_path):
    fill(tmp_path, {"both": b"old", "removed": b"old", "folder/file": b"old"})
    with closing(InsertedCard(tmp_path, ())) as card:
        fill(tmp_path, {"both": b"the PC", "removed": b"the PC", "new": b"PC", "folder/new": b"PC"})
        volume = mounted(card)
        volume.write("both", b"console")
        volume.write("new", b"console")
        for path in ("removed", "folder/file", "folder"):
            volume.remove(path)
    assert contents(tmp_path) == {
        "both": b"console",
        "both.pc-copy-1": b"the PC",
        "new": b"console",
        "new.pc-copy-1": b"PC",
        "removed": b"the PC",
        "folder": None,
        "folder/new": b"PC",
    }


def test_a_lent_rom_hides_the_users_namesake_without_harming_it(tmp_path):
    fill(tmp_path, {"roms/LENT.rom": b"mine"})
    with closing(InsertedCard(tmp_path, [LENT])) as card:
        volume = mounted(card)
        assert volume.read("roms/lent.rom") == LENT.data
        volume.remove("roms/lent.rom")
    assert contents(tmp_path) == {"roms": None, "roms/LENT.rom": b"mine"}


def test_a_forged_name_reaches_nothing_outside_and_holds_up_no_other_file(tmp_path):
    folder = fill(tmp_path / "card", {".git/config": b"private"})
    before = contents(tmp_path)
    card = InsertedCard(folder, ())
    volume = mounted(card)
    volume.make_folder(".git")
    for path in (".git/config", "aaaZz", "honest"):
        volume.write(path, b"new")
    honest, forged = ("aaaZz".encode("utf-16-le"), "../Zz".encode("utf-16-le"))
    for block in list(card.storage.changed):
        card.storage.write(block, card.storage.read(block).replace(honest, forged))
    with pytest.raises(PillboxError, match=r"Not copied back.*\.\./Zz"):
        card.close()
    assert contents(tmp_path) == before | {"card/honest": b"new"}


def test_hundreds_of_long_names_make_a_sound_volume(tmp_path):
    names = [f"A game with a long name, é {number}.rom" for number in range(400)]
    names += ["thirteen.char", "SHORT.ROM", "lower.rom", "Mixed.rom", ".hidden", "x" * 200]
    folder = fill(tmp_path / "card", {f"roms/{name}": name.encode() for name in names})
    image, copy = tmp_path / "card.img", tmp_path / "copy"
    with closing(InsertedCard(folder, ())) as card, image.open("wb") as file:
        for block in range(40_000):
            file.write(card.storage.read(block))
        file.truncate(card.storage.blocks * 512)
    tool("fsck.fat", "-n", image)
    tool("env", "LC_ALL=C.UTF-8", "mcopy", "-s", "-i", image, "::", copy)
    assert contents(copy) == contents(folder)


def test_bad_cards_are_refused_by_name(tmp_path):
    blank = fill(tmp_path, {"blank.img": bytes(100_000)}) / "blank.img"
    with pytest.raises(PillboxError, match=r"blank\.img: it holds no FAT"):
        InsertedCard(blank, [LENT])
    with pytest.raises(PillboxError, match="missing: there is no such folder"):
        InsertedCard(tmp_path / "missing", ())
    with (tmp_path / "film.mp4").open("wb") as huge:
        huge.truncate(300 << 20)
    with pytest.raises(PillboxError, match="at most 5,000 files and 256 MB"):
        InsertedCard(tmp_path, ())
