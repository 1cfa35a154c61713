"""Maps look and act the same when their tiles' frames get other numbers."""

import pytest

from pillbox_tools.edit.documents import drafts
from pillbox_tools.rom.convert.source import FileError
from tests.tools.edit.games import TILES, files_of, game, meaning, table
from tests.tools.rom.convert.helpers import picture, saved
from tests.tools.rom.convert.test_tiled import layer, tmx

ONE = game(table("a", "#=", 'solid = "#"'), t_art=TILES, a_map="#=.")
AS_DRAWN = ["## solid", "#o", ""]
MANY = game(
    table("*", "#=", 'solid = "#"\none_way = "="')
    + '[assets.c]\nlegend = "x#=D"\nobjects = { D = "door" }\n[assets.d]\ntiles = "u.art"\n'
    + '[assets.e]\ntiles = "link.art"\nsolid = ""\n',
    t_art=TILES,
    u_art="oo  ##",
    a_map="#=.",
    b_map=b"\xef\xbb\xbf; mine\r\n==# ; too\r\n",
    c_map="x#=D",
    d_map="#=",
    e_map="=#",
)


@pytest.fixture
def many(make_project):
    project = make_project(MANY)
    (project / "assets/link.art").symlink_to("t.art")
    return project


@pytest.fixture
def moved(editor, make_project):
    """Has moved the first tile, and not saved."""
    user = editor(make_project(ONE))
    user.press("Later")
    return user, user.window.workspace.project


def test_moving_a_frame_changes_no_map(editor, many):
    before, user = {name: meaning(many, name) for name in "abcde"}, editor(many)
    user.open("t")
    for _ in range(3):
        user.press("Later")
        user.keys("ctrl+s")
        assert {name: meaning(many, name) for name in before} == before
    assert (many / "assets/t.art").read_text() == "#o  o#  oo  ##\n"


def test_deleting_a_used_frame_asks_and_is_one_undo(editor, many):
    before, user = files_of(many), editor(many)
    user.open("t")
    user.press("Delete frame")
    assert "1 cell of a, 1 cell of b, 1 cell of c, 1 cell of e." in user.dialog.text
    user.press("Delete")
    user.keys("ctrl+s")
    assert meaning(many, "a") == ["", "#o one_way", ""]
    assert meaning(many, "c") == ["", "#o solid", "o# one_way", "oo door"]
    assert meaning(many, "d") == ["oo solid", "## one_way"]
    after = files_of(many)
    assert after[many / "assets/b.map"] == b"\xef\xbb\xbf; mine\r\n==. ; too\r\n"
    user.open("b")
    user.keys("ctrl+z", "ctrl+s")
    assert files_of(many) == before
    user.keys("ctrl+y", "ctrl+s")
    assert files_of(many) == after


def test_an_object_outlives_its_tile(editor, make_project):
    toml = table("a", "#D", 'solid = "D"\nobjects = { D = "door" }')
    user = editor(project := make_project(game(toml, t_art=TILES, a_map="#D")))
    user.keys(".")
    user.press("Delete frame", "Delete")
    user.keys("ctrl+s")
    assert meaning(project, "a") == ["##", "door"]


def test_a_new_frame_pushes_on_the_tiles_of_later_sprites(editor, make_project):
    project = make_project(ONE | {"assets/t.art": "[x]\n##\n[y]\n#o\n"})
    editor(project).keys("n", "d", "ctrl+s")
    assert meaning(project, "a") == AS_DRAWN
    assert (project / "assets/t.art").read_text() == "[x]\n##  ..  ..\n[y]\n#o\n"


def test_a_sheet_and_its_map_both_change_rom_toml(editor, make_project):
    toml = table("a", "x#=", 'solid = "#"', "t.png") + "[assets.t]\nframes = 3"
    user = editor(project := make_project(game(toml, t_png=saved(picture("oo###o")), a_map="#=.")))
    user.press("Delete frame")
    user.keys("ctrl+s")
    assert meaning(project, "a") == AS_DRAWN and len(user.view.document.frames) == 2


@pytest.mark.parametrize(
    ("files", "cause"),
    [({"assets/a.map": "#?"}, "a.map, line 1"), ({"rom.toml": "title ="}, "rom.toml, line 1")],
)
def test_what_is_broken_must_be_mended_first(editor, make_project, files, cause):
    user = editor(make_project(ONE | files))
    user.press("Later")
    assert cause in user.notice and not user.window.workspace.drafts.unsaved


def test_a_tiled_map_cannot_follow(editor, make_project):
    tile_set = (
        '<tileset firstgid="1" tilewidth="2" tileheight="2"><image source="t.png"/></tileset>'
    )
    cave, sheet = tmx(layer([1, 2] * 3), tile_set), saved(picture("###o ##o#"))
    user = editor(make_project(game("[assets.t]\nframes = 2", t_png=sheet, cave_tmx=cave)))
    for button in ("Later", "Delete frame"):
        user.window.notify("")
        user.press(button)
        assert "cave.tmx knows these tiles by their places" in user.notice
    user.press("Resize")
    user.answer(4, 2)
    assert "cave.tmx would show other tiles" in user.dialog.error
    assert not user.window.workspace.drafts.unsaved
    user.keys("escape", "n")
    assert len(user.view.document.frames) == 3


def test_undo_first_takes_back_what_relies_on_a_step(editor, make_project):
    project = make_project(game(table("*", "#"), t_art="##", a_map="..", b_map=".."))
    before, user = files_of(project), editor(project)
    user.keys("n")
    for name in "ab":
        user.open(name)
        user.view.choose(ord(user.view.document.marks[1]))
        user.stroke((0, 0))
    for _ in range(3):
        user.open("t")
        user.keys("ctrl+z", "ctrl+s")
        assert user.notice.startswith("Saved")
    assert files_of(project) == before


def test_a_map_made_after_a_move_follows_its_undo(moved):
    user, project = moved
    user.press("New map")
    user.answer("b", 1, 1, "t")
    (project / "assets/b.map").write_text("#=.")
    assert meaning(project, "b") == AS_DRAWN
    user.keys("ctrl+s")
    assert meaning(project, "b") == AS_DRAWN


def test_a_recovered_move_is_one_undo(moved, editor):
    user = editor(project := moved[1])
    user.press("Restore them")
    assert len(user.window.workspace.drafts.unsaved) == 2
    user.keys("ctrl+z")
    assert not user.window.workspace.drafts.unsaved
    user.keys("ctrl+y", "ctrl+s")
    assert meaning(project, "a") == AS_DRAWN


def test_taking_their_tiles_takes_their_legend(moved):
    user, project = moved
    (project / "assets/t.art").write_text("##  #o  oo\n")
    user.check_disk()
    assert "gives up all your changes to assets/t.art, rom.toml" in user.dialog.text
    user.press("Take theirs")
    user.keys("ctrl+s")
    assert meaning(project, "a") == AS_DRAWN


def test_tiles_are_not_saved_without_their_legend(moved, monkeypatch):
    def write(path, content):
        if path.name == "rom.toml":
            raise FileError(path, "cannot be written")
        path.write_bytes(content)

    user, project = moved
    monkeypatch.setattr(drafts, "write_safely", write)
    user.keys("ctrl+s")
    assert "cannot be written" in user.notice and meaning(project, "a") == AS_DRAWN
    assert len(user.window.workspace.drafts.unsaved) == 2
