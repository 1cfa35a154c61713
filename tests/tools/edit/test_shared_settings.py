"""The editor shares rom.toml with other programs, and Save tells whether all still builds."""

import tomllib

import pytest

from pillbox_tools.edit.documents.toml_merge import merge
from tests.tools.edit.games import TILES, game, meaning, table


@pytest.fixture
def project(make_project):
    return make_project(game(table("a", "#"), t_art=TILES, a_map="#."))


@pytest.fixture
def user(editor, project):
    """Has placed a new kind of object, and not saved."""
    user = editor(project)
    user.open("a")
    user.press("New object")
    user.answer("coin")
    user.stroke((1, 0))
    return user


def type_into(project, old, new):
    toml = project / "rom.toml"
    toml.write_text(toml.read_text().replace(old, new))


def assert_undo_keeps_their_version(user, project):
    while user.window.workspace.drafts.history.can_undo(user.view.entry.path):
        user.keys("ctrl+z")
    user.keys("ctrl+s")
    text = (project / "rom.toml").read_text()
    assert 'version = "2" # mine' in text and "coin" not in text


@pytest.mark.parametrize("when", ["unsaved", "saved", "half typed", "crashed"])
def test_changes_to_different_keys_both_survive(user, editor, project, when):
    if when in ("saved", "half typed"):
        user.keys("ctrl+s")
    type_into(project, "title", "version =\ntitle")
    if when == "half typed":
        user.check_disk()
    type_into(project, "version =", 'version = "2" # mine')
    if when == "crashed":
        user = editor(project)
        user.press("Restore them")
    user.keys("ctrl+s")
    assert not user.dialog and meaning(project, "a") == ["##", "coin"]
    assert 'version = "2"' in (project / "rom.toml").read_text()
    assert_undo_keeps_their_version(user, project)


@pytest.mark.parametrize(("answer", "kind"), [("Keep mine", "coin"), ("Take theirs", "crab")])
def test_only_the_same_key_is_a_choice(user, project, answer, kind):
    user.stroke((0, 0), holding="alt")
    user.press("Solid")
    type_into(project, "title", 'version = "2" # mine\ntitle')
    type_into(project, "legend", 'objects = { C = "crab" }\nlegend')
    user.keys("ctrl+s")
    assert "You both changed assets.a.objects.C." in user.dialog.text
    user.press(answer)
    user.keys("ctrl+s")
    assert meaning(project, "a") == ["## solid", kind]
    assert_undo_keeps_their_version(user, project)


BASE = b'title = "T"\n[assets.a]\nlegend = "#"\nobjects = { P = "p", Q = "q" }\n'


@pytest.mark.parametrize(
    "theirs",
    [
        b"\xef\xbb\xbf" + BASE.replace(b'"q"', b'"x"').replace(b"\n", b"\r\n"),
        b'assets.a.legend = "#"\nassets.a.objects.P = "p"\nassets.a.objects.Q = "x"\ntitle = "T"',
        b'title = "T"\n[assets.a.objects]\nP = "p"\nQ = "x"\n[assets.a]\nlegend = "#"\n',
    ],
)
def test_keys_are_joined_however_they_are_laid_out(theirs):
    mine = BASE.replace(b'P = "p"', b'R = "r"') + b"[assets.b]\nframes = 2\n"
    merged = merge(BASE, mine, theirs)
    assets = {"a": {"legend": "#", "objects": {"Q": "x", "R": "r"}}, "b": {"frames": 2}}
    assert tomllib.loads(merged.mine.decode("utf-8-sig")) == {"title": "T", "assets": assets}
    assert merged.mine[:3] == theirs[:3] and (b"\r\n" in merged.mine) == (b"\r\n" in theirs)
    assert not merged.clashes


def test_removing_a_table_clashes_with_a_change_in_it():
    changed, removed = BASE.replace(b'"#"', b'"#="'), b'title = "T"\n'
    for mine, theirs in ((changed, removed), (removed, changed)):
        merged = merge(BASE, mine, theirs)
        assert merged.clashes
        for found, wanted in ((merged.mine, mine), (merged.theirs, theirs)):
            assert tomllib.loads(found.decode()) == tomllib.loads(wanted.decode())


def test_save_says_when_the_files_do_not_build_together(user, project):
    type_into(project, '"#"', '"x"')
    user.keys("ctrl+q", "return")
    assert user.window.open and "'#' in column 1 is in neither" in user.dialog.text
    user.press("Stay")
    assert (project / "assets/a.map").read_text() == "#C"
    user.window.notify("")
    user.keys("ctrl+s")
    assert "does not build: assets/a.map, line 1" in user.notice
