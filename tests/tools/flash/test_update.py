"""The decisions of a flash, on a folder that stands for /flash."""

import itertools

import pytest

from pillbox_emulator.errors import PillboxError
from pillbox_emulator.system.board import load_board
from pillbox_tools.flash import flashing, update
from pillbox_tools.flash.identify import Identity, boards_for
from pillbox_tools.flash.release import Choices, Record, read_record, release_files
from tests.support.served import FragileVolume, Stopped, tree

BLACK_PILL = load_board("blackpill")
MPY = 7 << 10 | 3 << 8 | 6


def volume(folder, files, **options):
    folder.mkdir(exist_ok=True)
    for name, data in files.items():
        (folder / name).write_bytes(data)
    return FragileVolume(folder, **{"size": BLACK_PILL.chip["flash_usable"], **options})


def bring_to(flash, release):
    record = read_record(tree(flash.root).get("boot.py", b""))
    update.carry_out(flash, update.plan(flash, release, record.files if record else []))


@pytest.fixture(scope="module")
def old():
    """An earlier release, with a file that the new one lacks."""
    files = release_files(Choices("blackpill", "st7567"))
    boot = files["boot.py"].replace(b'"files":[', b'"files":["gone.mpy",')
    return files | {"boot.py": boot, "gone.mpy": b"old", "firmware.mpy": b"older"}


@pytest.fixture(scope="module")
def new():
    return release_files(Choices("blackpill"))


def test_stopping_at_any_step_leaves_one_release_and_can_be_finished(tmp_path, old, new):
    mine = {"scores.txt": bytes(3000)}
    for steps in itertools.count():
        flash = volume(tmp_path / str(steps), old | mine, steps=steps)
        try:
            bring_to(flash, new)
            break
        except Stopped:
            left = {n: d for n, d in tree(flash.root).items() if n in new and n != "boot.py"}
            assert left.items() <= old.items() or left.items() <= new.items()
        bring_to(volume(flash.root, {}), new)
        assert tree(flash.root) == new | mine
    assert steps > 10


def test_the_longest_record_still_leaves_4_kb_to_spare():
    glass = {"offset": 4, "bias": 9, "ratio": 7, "contrast": 63, "rotate": False}
    files = release_files(Choices("blackpill", "st7565r-rotated", glass))
    assert BLACK_PILL.chip["flash_usable"] - image.flash_used(files) >= 4096


def test_an_edited_boot_script_is_kept_and_ours_are_not(tmp_path, old, new, backups):
    bring_to(volume(tmp_path / "plain", old), new)
    assert not backups.exists()
    edited = new["boot.py"].replace(b"\n", b"\r\n") + b"print('hello')\r\n"
    assert read_record(edited) == read_record(new["boot.py"])
    bring_to(volume(tmp_path / "edited", new | {"boot.py": edited}), new)
    assert list(tree(backups).values()) == [edited]


def test_a_users_readme_is_not_taken_for_micropythons(tmp_path, new):
    flash = volume(tmp_path / "flash", {"README.txt": b"My notes"})
    bring_to(flash, new)
    assert tree(flash.root) == new | {"README.txt": b"My notes"}


@pytest.mark.parametrize("name", ["firmware.py", "Pillbox.py", "firmware/"])
def test_what_would_hide_the_firmware_is_named(tmp_path, new, name):
    (tmp_path / name).mkdir() if name.endswith("/") else (tmp_path / name).touch()
    with pytest.raises(PillboxError, match=f"/flash/{name.rstrip('/')} is not Pillbox's"):
        bring_to(volume(tmp_path, {}), new)


def test_a_file_that_reads_back_wrong_does_not_get_its_name(tmp_path, new):
    flash = volume(tmp_path / "flash", {})
    write = flash.write
    flash.write = lambda path, data, label: write(path, data[:20_000])
    with pytest.raises(PillboxError, match=r"firmware\.bin did not read back"):
        bring_to(flash, new)
    assert "firmware.bin" not in tree(flash.root)


@pytest.mark.parametrize("line", [b'{"version":2}', b"{", b"[]"])
def test_an_unreadable_record_needs_fresh(tmp_path, line):
    flash = volume(tmp_path, {"boot.py": b"# pillbox flash: " + line})
    with pytest.raises(PillboxError, match="--fresh"):
        flashing._record(flash, fresh=False)
    assert flashing._record(flash, fresh=True) is None


def test_glass_settings_belong_to_their_panel():
    record = Record(Choices("blackpill", "st7567", {"bias": 9}), [])

    def choose(panel):
        return flashing._choose(flashing.Request(None, panel, {}), [BLACK_PILL], record)

    assert choose(None) == choose("st7567") == record.choices
    assert choose("ssd1306") == Choices("blackpill", "ssd1306")


def test_wiring_is_never_guessed():
    request, both = flashing.Request(None, None, {}), [BLACK_PILL, load_board("pyboard")]
    with pytest.raises(PillboxError, match="--board: blackpill, pyboard"):
        flashing._choose(request, both, None)
    assert flashing._choose(request, both, Record(Choices("pyboard"), [])).board == "pyboard"
    with pytest.raises(PillboxError, match="was flashed as 'rewired'"):
        flashing._choose(request, [BLACK_PILL], Record(Choices("rewired"), []))


@pytest.mark.parametrize(
    ("version", "mpy", "words"),
    [
        ((1, 24, 1), MPY, "1.24.1 is too old"),
        ((2, 0, 0), MPY + 1, "another .mpy format"),
        ((1, 29, 0), MPY & 1023, "cannot load native code"),
    ],
)
def test_an_unfit_micropython_gets_the_steps(version, mpy, words):
    with pytest.raises(PillboxError, match=words) as caught:
        boards_for(Identity(BLACK_PILL.chip["machine"], version, mpy), None)
    assert "micropython.org/download/WEACT_F411_BLACKPILL/" in str(caught.value)
    assert "dfu-util --alt 0 -D" in str(caught.value)


def test_an_unknown_board_is_refused():
    with pytest.raises(PillboxError, match="adding-a-board"):
        boards_for(Identity("Raspberry Pi Pico with RP2040", (1, 26, 0), MPY), None)
