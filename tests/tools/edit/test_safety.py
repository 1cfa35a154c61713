"""No work is lost: not by saving, closing, a crash or another program."""

import os

import pygame
import pytest

from pillbox_tools.edit.documents.drafts import Drafts
from pillbox_tools.edit.documents.recovery import Journal
from tests.tools.check.commands import pillbox


def snapshot(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path: (path.read_bytes(), path.stat().st_mtime_ns) for path in files}


@pytest.fixture
def dot(project):
    path = project / "assets/a_dot.art"
    path.write_text("...\n")
    return path


@pytest.fixture
def user(editor, project, dot):
    """Has drawn in the first cell, and not saved."""
    user = editor(project)
    user.stroke((0, 0))
    return user


def test_looking_at_everything_and_saving_writes_nothing(editor, project):
    before, user = snapshot(project), editor(project)
    user.stroke((0, 0))
    user.keys("ctrl+z")
    for entry in user.window.workspace.entries:
        user.open(entry.name)
    user.keys("ctrl+s", "ctrl+q")
    assert not user.window.open and snapshot(project) == before


@pytest.mark.parametrize(("answer", "expected"), [("Save", "#..\n"), ("Discard", "...\n")])
def test_closing_asks(user, editor, project, dot, answer, expected):
    user.post(pygame.WINDOWCLOSE)
    user.post(pygame.QUIT)
    user.keys("escape")
    assert user.window.open and not user.dialog
    user.keys("ctrl+q")
    user.press(answer)
    assert not user.window.open and dot.read_text() == expected
    assert not editor(project).dialog


def test_changes_are_offered_again_until_they_are_restored(user, editor, project, dot):
    editor(project).press("Ask next time")
    user = editor(project)
    assert "assets/a_dot.art" in user.dialog.text
    user.press("Restore them")
    assert dot.read_text() == "...\n"
    user.keys("ctrl+s")
    assert dot.read_text() == "#..\n" and not editor(project).dialog


def test_restoring_over_a_file_that_changed_since_asks(user, editor, project, dot):
    editor(project)
    dot.write_text("..o\n")
    user = editor(project)
    user.press("Restore them")
    user.keys("ctrl+s")
    assert user.dialog.title == "Which version do you want?" and dot.read_text() == "..o\n"


def test_the_changes_of_an_editor_that_still_runs_are_not_offered(user, project):
    user.check_disk()
    other = Journal(project)
    assert len([*other.path.parent.glob("*.json")]) == 1 and other.abandoned() == []


def test_a_saved_file_follows_other_programs(user, project, dot):
    user.keys("ctrl+s")
    dot.write_text("[x]\noo\n[y]\n#\n")
    (project / "assets/miss.tune").unlink()
    user.check_disk()
    names = [entry.name for entry in user.window.workspace.entries]
    assert names[:2] == ["a_dot/x", "a_dot/y"] and "miss" not in names
    assert user.view.painter.cells.tobytes() == b"oo" and not user.dialog


@pytest.mark.parametrize(
    ("answer", "kept", "undone"), [("Keep mine", "#..", "..o"), ("Take theirs", "..o", "#..")]
)
def test_in_a_conflict_the_user_chooses_and_can_change_their_mind(user, dot, answer, kept, undone):
    times = dot.stat()
    dot.write_text("..o\n")
    os.utime(dot, ns=(times.st_atime_ns, times.st_mtime_ns))
    user.keys("ctrl+s")
    assert dot.read_text() == "..o\n"
    user.press(answer)
    user.keys("ctrl+s")
    assert dot.read_text().strip() == kept
    user.keys("ctrl+z", "ctrl+s")
    assert dot.read_text().strip() == undone


def test_unsaved_changes_outlive_their_files_deletion(user, dot):
    dot.unlink()
    user.check_disk()
    user.press("Keep mine")
    user.stroke((1, 0))
    user.keys("ctrl+s")
    assert dot.read_text() == "##.\n"


def test_a_failed_write_leaves_the_file_and_the_changes(user, dot, monkeypatch):
    def full(descriptor):
        raise OSError(28, "No space left on device")

    dot.chmod(0o640)
    before = snapshot(dot.parent)
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full)
        user.keys("ctrl+q", "return")
    assert "No space left" in user.dialog.error and snapshot(dot.parent) == before
    user.keys("return")
    assert dot.read_text() == "#..\n" and dot.stat().st_mode & 0o777 == 0o640


def test_a_new_map_saves_no_other_change_to_rom_toml(user, project):
    user.press("New map")
    user.answer("one")
    user.press("One-way", "New map")
    user.answer("two")
    assert (project / "rom.toml").read_text().count('one_way = "=#"') == 0
    assert user.view.document.has_flag("#", "one_way")
    user.open("one")
    user.keys("ctrl+z", "ctrl+s")
    assert (project / "rom.toml").read_text().count("[assets.") == 2


def test_undo_takes_first_what_lies_on_top_in_a_shared_file(tmp_path):
    one, two, shared = paths = [tmp_path / name for name in "abc"]
    for path in paths:
        path.write_bytes(b"0")
    drafts = Drafts()
    drafts.change({one: b"1", shared: b"1"})
    drafts.change({two: b"2", shared: b"2"})
    drafts.change({two: b"3"})
    seen = []
    for move in [drafts.undo] * 3 + [drafts.redo]:
        move(one)
        seen.append(b"".join(drafts.contents[path] for path in paths))
    assert seen == [b"122", b"101", b"000", b"101"]
    drafts.change({shared: b"4"})
    assert not drafts.history.can_redo(two)


def test_a_folder_that_is_no_project_is_refused(tmp_path):
    status, output = pillbox("edit", tmp_path)
    assert status and "pillbox new" in output
