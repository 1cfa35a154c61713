"""Renaming and deleting an asset loses nothing."""

import tomllib

import pytest

from pillbox_base import paths
from pillbox_base.errors import PillboxError
from pillbox_tools.edit.documents.asset_files import AssetFiles
from pillbox_tools.edit.documents.workspace import Workspace
from pillbox_tools.rom import load_game
from tests.tools.edit.games import TILES, files_of, game, meaning, table
from tests.tools.rom.convert.helpers import picture, saved
from tests.tools.rom.convert.test_tiled import layer, tmx


def tables(project):
    return tomllib.loads((project / "rom.toml").read_text()).get("assets", {})


def test_tiles_are_renamed_with_their_maps_their_unsaved_changes_and_their_past(
    editor, make_project
):
    toml = table("a", "#=", 'solid = "#"') + "[assets.t]  # my tiles\nframe_width = 2\n"
    project = make_project(game(toml, t_art=TILES, a_map="#=."))
    (project / "main.py").write_text((project / "main.py").read_text() + "NAME = 'T'\n")
    user = editor(project)
    user.press("Later", "Rename asset")
    assert "has this name in main.py line" in user.dialog.text
    user.answer("art/rock")
    assert user.view.entry.name == "art/rock" and "Now change main.py line" in user.notice
    assert (project / "assets/art/rock.art").read_text() == TILES
    assert '[assets."art/rock"]  # my tiles' in (project / "rom.toml").read_text()
    assert meaning(project, "a") == ["## solid", "#o", ""]
    user.keys("ctrl+s")
    assert user.notice.startswith("Saved") and meaning(project, "a") == ["## solid", "#o", ""]
    user.keys("ctrl+z", "ctrl+s")
    assert (project / "assets/art/rock.art").read_text() == TILES
    assert tables(project)["a"] == {"tiles": "art/rock.art", "legend": "#=", "solid": "#"}


def test_a_deleted_map_is_kept_and_undo_brings_back_all_of_it(editor, make_project):
    project = make_project(game(table("a", "#", "# mine"), t_art=TILES, a_map="#."))
    before, user = files_of(project), editor(project)
    user.press("Delete asset", "Delete")
    assert "a.map has its tiles from t.art" in user.dialog.error
    user.keys("escape")
    user.open("a")
    user.press("Solid")
    user.stroke((1, 0))
    user.press("Delete asset", "Delete")
    assert not tables(project) and not user.window.workspace.drafts.unsaved
    load_game(project)
    (kept,) = (paths.data_folder() / "deleted").iterdir()
    assert [(kept / name).read_text() for name in ("assets/a.map", "unsaved-a.map")] == ["#.", "##"]
    assert 'solid = "#"' in (kept / "rom.toml").read_text()
    user.keys("ctrl+z")
    assert user.view.entry.name == "a" and files_of(project) == before
    user.keys("ctrl+s")
    assert meaning(project, "a") == ["## solid"] * 2
    user.keys("ctrl+z", "ctrl+z", "ctrl+s")
    assert files_of(project) == before


def test_a_sprite_among_others_is_renamed_and_deleted_in_its_file(editor, make_project):
    text = "; all\r\n[x] ; one\r\n#\r\n\r\n; next\r\n[y]\r\no\r\n"
    user = editor(project := make_project(game("", s_art=text.encode())))
    user.press("Rename asset")
    user.answer("y")
    assert user.dialog.error == 'There is already a sprite "s/y".'
    user.keys("escape")
    user.press("Rename asset")
    user.answer("z")
    user.keys("ctrl+s")
    assert (project / "assets/s.art").read_bytes() == text.replace("[x]", "[z]").encode()
    user.press("Delete asset", "Delete")
    user.keys("ctrl+s")
    assert (project / "assets/s.art").read_bytes() == b"; all\r\n; next\r\n[y]\r\no\r\n"
    user.keys("ctrl+z", "ctrl+z", "ctrl+s")
    assert (project / "assets/s.art").read_bytes() == text.encode()


def opened(project, file):
    workspace = Workspace(project)
    return AssetFiles(workspace), next(each for each in workspace.entries if each.path.name == file)


MAP = {"tiles": "t.art", "legend": "#"}


@pytest.mark.parametrize(
    ("toml", "file", "name", "expected"),
    [
        (table("a*", "#"), "a.map", "b", {"b": MAP}),
        (table("a*", "#"), "a.map", "a2", {"a*": MAP}),
        (table("*", "#"), "t.art", "u", {"*": MAP | {"tiles": "u.art"}}),
        (table("a", "#"), "a.map", "in/b", {"in/b": MAP | {"tiles": "../t.art"}}),
        (table("a", "#", "transpose = 2"), "a.map", "b", {"a": {"transpose": 2}, "b": MAP}),
        (table("a", "#", "transpose = 2"), "a.tune", None, {"a": MAP}),
        (table("a", "#"), "a.map", "t", {"t.map": MAP}),
        ("assets.a = { tiles = 't.art', legend = '#' }", "a.map", "b", {"b": MAP}),
        (table("a", "#") + "[assets.d]\nraw = true", "d.json", "e", {"a": MAP, "e": {"raw": True}}),
    ],
)
def test_every_file_keeps_its_settings(make_project, toml, file, name, expected):
    twin = {"a_tune": "c"} if "transpose" in toml else {}
    project = make_project(game(toml, t_art=TILES, a_map="#.", d_json="{}", **twin))
    before, (files, entry) = files_of(project), opened(project, file)
    files.rename(entry, name) if name else files.delete(entry)
    assert tables(project) == expected and not entry.path.exists()
    load_game(project)
    files.undo()
    assert files_of(project) == before


@pytest.mark.parametrize(
    ("file", "name", "cause"),
    [
        ("p.png", "q", "cave.tmx has its tiles from p.png"),
        ("cave.tmx", "in/cave", "would not build"),
        ("a.tune", "high1", "would set transpose"),
        ("a.tune", "HIGH", "already a tune"),
        ("a.tune", "__pycache__/a", "leaves out"),
        ("a.tune", "../a", "A name is"),
    ],
)
def test_what_would_spoil_something_is_refused(make_project, file, name, cause):
    tile_set = (
        '<tileset firstgid="1" tilewidth="2" tileheight="2"><image source="p.png"/></tileset>'
    )
    assets = {"cave_tmx": tmx(layer([1] * 6), tile_set), "p_png": saved(picture("## #o"))}
    toml = '[assets."high*"]\ntranspose = 2'
    project = make_project(game(toml, a_tune="c", high_tune="c", **assets))
    before, (files, entry) = files_of(project), opened(project, file)
    with pytest.raises(PillboxError, match=cause):
        files.rename(entry, name)
    assert files_of(project) == before and not files.can_undo
