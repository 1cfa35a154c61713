"""Cells mean the same after a paste into another map."""

import pytest

from tests.tools.edit.games import TILES, files_of, game, meaning, table

ORIGIN = table("a", "#=D", 'solid = "#D"\nobjects = { C = "coin", D = "door" }')
COPIED = ["## solid", "#o", "o# solid door", "coin", ""]


@pytest.fixture
def copied(editor, make_project):
    def start(target, **assets):
        files = {"t_art": TILES, "a_map": "#=DC.", "b_map": "....."} | assets
        user = editor(project := make_project(game(ORIGIN + target, **files)))
        user.open("a")
        user.keys("ctrl+c")
        return user, project

    return start


@pytest.mark.parametrize(
    ("target", "other_tiles", "count"),
    [
        (table("b", "C", 'solid = "C"\nobjects = { "=" = "crab", "$" = "coin" }'), "oo", 4),
        (table("b", "", 'objects = { C = "crab" }'), "oo", 4),
        (table("b", "#=", 'solid = "="', "u.art"), "#o  ##  o#", 3),
        (table("b", "#", "", "u.art"), "##", 4),
    ],
    ids=["other characters", "other object", "other order", "missing tiles"],
)
def test_a_paste_brings_what_it_needs_in_one_undo(copied, target, other_tiles, count):
    user, project = copied(target, u_art=other_tiles)
    before = files_of(project)
    user.open("b")
    user.keys("ctrl+v", "ctrl+s")
    assert meaning(project, "b") == meaning(project, "a") == COPIED
    assert len(user.view.document.tiles) == count
    user.keys("ctrl+z", "ctrl+s")
    assert files_of(project) == before


@pytest.mark.parametrize(
    ("target", "cause"),
    [
        (table("b", "#"), "Tile 1 is solid in a, but plain in b"),
        (table("b", "#", "", "u.art"), "tiles are 2x1, and this map's are 3x1"),
    ],
)
def test_what_cannot_be_carried_is_refused(copied, target, cause):
    user, _ = copied(target, u_art="###")
    user.open("b")
    user.keys("ctrl+v")
    assert cause in user.notice and not user.window.workspace.drafts.unsaved


@pytest.mark.parametrize("buttons", [["Later"], ["Delete frame", "Delete", "New frame"]])
def test_a_copy_outlasts_changes_to_its_tiles(copied, buttons):
    user, project = copied(table("b", ""))
    user.open("t")
    user.press(*buttons)
    user.open("a")
    user.view.choose(ord(user.view.document.marks[2]))
    user.stroke((4, 0))
    user.open("b")
    user.keys("ctrl+v", "ctrl+s")
    assert meaning(project, "b") == COPIED


def test_a_shared_legend_does_not_outgrow_another_maps_tiles(copied):
    shared = table("b*", "#", 'solid = "#"') + '[assets.b2]\ntiles = "u.art"\n'
    user, project = copied(shared, u_art="oo", b2_map="#")
    user.open("b")
    user.keys("ctrl+v", "ctrl+s")
    assert meaning(project, "b") == COPIED and meaning(project, "b2") == ["oo solid"]
