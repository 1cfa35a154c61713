"""Updates of /flash on the chip core. Small releases make it quick to stop at every block."""

import pytest

from pillbox_base.board import load_board
from pillbox_base.errors import PillboxError
from pillbox_base.sources import Source, flash_sources
from pillbox_emulator.console import Console
from pillbox_emulator.mailbox import Status
from pillbox_tools.flash import release
from pillbox_tools.flash.board_volume import BoardVolume
from pillbox_tools.flash.release import RECORD, Choices
from pillbox_tools.flash.update import Update, last_choices
from tests.support.served import DirectLink, Journal, files_on, flash_with, tree


def small_release(panel, **changes):
    files = {
        "SKIPSD": b"",
        "boot.py": b"# boot\n",
        "main.py": b"# main\n",
        "system/firmware/loop.mpy": b"loop" * 300,
        "system/firmware/drivers/a_long_name.mpy": panel.encode() * 100,
        f"system/pillbox/{panel}/only.mpy": b"only",
    } | {f"{name}.py": data for name, data in changes.items()}
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(release.mpy, "compiled", lambda sources, floats: files)
        return release.release_files(Choices("blackpill", panel))


FIRST, SECOND, THIRD = map(small_release, ("st7567", "ssd1306", "sh1106"))
MINE = {"notes.txt": b"keep", "lib/mine.py": b"also"}


def bring_to(storage, files):
    link = DirectLink(storage)
    update = Update(BoardVolume(link, "/flash"), files)
    if update.is_needed:
        update.prepare()
        update.carry_out()
    return link.sent


def moved(files, folder):
    return {path.replace("system", folder): data for path, data in files.items() if "/" in path}


def starting(files):
    """What boot.py would find, and the files beside it, under the names that a release has."""
    folder = "system" if any(path.startswith("system/") for path in files) else "system.old"
    return {
        path.replace(folder, "system"): data
        for path, data in files.items()
        if path.startswith(f"{folder}/") or not path.startswith("system")
    }


@pytest.mark.parametrize("spare", [{}, moved(FIRST, "system.old")], ids=["second", "third"])
def test_stopping_after_any_block_leaves_one_whole_firmware_and_can_be_finished(spare):
    storage = Journal(flash_with(SECOND | spare | MINE))
    bring_to(storage, THIRD)
    assert files_on(storage) == THIRD | moved(SECOND, "system.old") | MINE
    seen = []
    for count in range(len(storage.writes)):
        cut = storage.cut_after(count)
        files = files_on(cut)
        assert starting(files) in (SECOND | MINE, THIRD | MINE)
        if files not in seen:
            seen.append(files)
            bring_to(cut, THIRD)
            assert files_on(cut) == files_on(storage)
    assert len(seen) > 5
    assert any(RECORD not in files for files in seen), "it never stopped between the two renames"


def test_the_firmware_starts_from_system_old():
    files = flash_sources(load_board())
    files = {path.replace("system/", "system.old/"): source for path, source in files.items()}
    half = {"system.new/firmware/__init__.py": Source("raise SystemExit")}
    with Console(core="chip", flash=files | half) as console:
        console.step()
        assert console.status == Status.LAUNCHER


def test_only_what_differs_is_sent_or_written():
    storage = flash_with(FIRST)
    second = "".join(bring_to(storage, SECOND))
    assert "pillbox_copy(b'/flash/system/firmware/loop.mpy'" in second
    assert "pillbox_put(b'/flash/system.new/firmware/loop.mpy'" not in second
    assert "loop.mpy" not in "".join(bring_to(storage, THIRD))
    storage = Journal(storage)
    assert len(bring_to(storage, THIRD)) == 2
    assert not storage.writes


def test_what_the_user_wrote_is_kept_and_what_a_flash_wrote_is_not(backups):
    newer = small_release("ssd1306", boot=b"# newer boot\n", main=b"# newer main\n")
    storage = flash_with(FIRST)
    bring_to(storage, newer)
    assert files_on(storage) == newer | moved(FIRST, "system.old")
    assert not backups.exists()

    edits = {"boot.py": b"# boot\r\nprint(1)\r\n", "system/firmware/loop.py": b"# hides the .mpy"}
    storage = flash_with(FIRST | edits)
    bring_to(storage, FIRST)
    assert starting(files_on(storage)) == FIRST
    assert tree(*backups.iterdir()) == edits


def test_a_users_program_is_kept_even_in_a_folder_called_system(backups):
    program = {"boot.py": b"a = 1", "MAIN.PY": b"b = 2", "System/it's (é);print(7).py": b"c = 3"}
    storage = flash_with(program | MINE)
    bring_to(storage, FIRST)
    assert {path.lower(): data for path, data in tree(*backups.iterdir()).items()} == {
        path.lower(): data for path, data in program.items()
    }
    assert (FIRST | MINE).items() <= files_on(storage).items()


def test_leftovers_are_cleared_up():
    junk = {"system.new/firmware/loop.mpy/x": b"1", "system.new/pillbox": b"2"}
    storage = flash_with(SECOND | moved(FIRST, "system.old") | junk)
    bring_to(storage, SECOND)
    assert files_on(storage) == SECOND | moved(SECOND, "system.old")


@pytest.mark.parametrize(
    ("files", "words"),
    [
        ({"system": b"a file"}, "/flash/system is not Pillbox's"),
        ({"main.py/x": b"in a folder"}, "/flash/main.py is not Pillbox's"),
        ({"data.bin": bytes(1_024_000)}, r"(?s)short of room.*'data.bin': 1,024,000 bytes"),
    ],
)
def test_what_is_in_the_way_is_named_and_left(files, words):
    storage = Journal(flash_with(files))
    with pytest.raises(PillboxError, match=words):
        bring_to(storage, FIRST)
    assert not storage.writes


def test_a_file_that_reads_back_wrong_leaves_the_old_firmware():
    class Failing(Journal):
        def write(self, block, data):
            super().write(block, data.replace(b"ssd1306ssd", b"ssd1306SSD"))

    storage = Failing(flash_with(FIRST))
    with pytest.raises(PillboxError, match=r"a_long_name\.mpy did not read back"):
        bring_to(storage, SECOND)
    assert starting(files_on(storage)) == FIRST


def test_the_choices_are_those_of_the_firmware_that_starts():
    def choices(files):
        return last_choices(BoardVolume(DirectLink(flash_with(files)), "/flash"))

    others = moved(FIRST, "system.old") | moved(THIRD, "system.new")
    assert choices(MINE) is None
    assert choices(others).panel == "st7567"
    assert choices(SECOND | others).panel == "ssd1306"
    for damaged in (b'{"version": 2}', b"{", b"[" * 5000):
        with pytest.raises(PillboxError, match="--fresh"):
            choices({RECORD: damaged})
