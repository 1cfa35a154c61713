import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image, ImageDraw

from pillbox_base.errors import PillboxError
from pillbox_tools.edit.documents import raster
from pillbox_tools.edit.documents.painter import Painter


def painter_on(rows):
    cells = np.array([[*row.encode()] for row in rows.split()], np.uint8)
    return Painter(cells, ord("."), ord("#"))


def shown(painter):
    return " ".join(row.tobytes().decode() for row in painter.cells)


def stroke(painter, first, *others, erasing=False, evenly=False):
    painter.press(first, erasing)
    for point in others:
        painter.drag(point, evenly)
    painter.release()


@pytest.mark.parametrize(
    ("tool", "points", "options", "expected"),
    [
        ("pencil", [(1, 1)], {}, ".... .#.. .... ...."),
        ("pencil", [(-2, 0), (3, 0), (3, 2)], {}, "#### ...# ...# ...."),
        ("line", [(0, 0), (3, 0), (3, 3)], {}, "#... .#.. ..#. ...#"),
        ("rectangle", [(3, 2), (0, 0)], {}, "#### #..# #### ...."),
        ("rectangle", [(0, 1), (2, 1)], {}, ".... ###. .... ...."),
        ("rectangle", [(1, 1), (9, 9)], {"filled": True}, ".... .### .### .###"),
        ("ellipse", [(0, 0), (3, 3)], {}, ".##. #..# #..# .##."),
        ("ellipse", [(0, 0), (3, 3)], {"filled": True}, ".##. #### #### .##."),
        ("fill", [(0, 0)], {"pattern": "Half"}, "#.#. .#.# #.#. .#.#"),
        ("fill", [(4, 0)], {}, ".... .... .... ...."),
    ],
)
def test_tools(tool, points, options, expected):
    painter = painter_on(".... .... .... ....")
    vars(painter).update(options, tool=tool)
    stroke(painter, *points)
    assert shown(painter) == expected


def test_shift_evens_shapes_and_the_eraser_ignores_the_pattern():
    painter = painter_on(".... .... ....")
    painter.tool = "line"
    stroke(painter, (0, 0), (3, 1), evenly=True)
    painter.tool = "rectangle"
    stroke(painter, (0, 1), (1, 1), evenly=True)
    assert shown(painter) == "#### ##.. ##.."
    painter.tool, painter.pattern = "fill", "Half"
    stroke(painter, (0, 0), erasing=True)
    assert shown(painter) == ".... .... ...."


def test_a_selection_spoils_nothing_that_it_passes_over_or_out_of():
    painter = painter_on("#o.o .#.o")
    painter.tool = "select"
    stroke(painter, (-1, -1), (1, 1))
    stroke(painter, (0, 0), (2, 0))
    assert shown(painter) == "..#o ...#"
    painter.nudge(-3, 0)
    assert shown(painter) == "o..o #..o"
    painter.nudge(1, 0)
    painter.flip(1)
    assert shown(painter) == "o#.o #..o"
    piece = painter.copy()
    painter.delete()
    painter.paste(piece, (1, 0))
    assert shown(painter) == ".o#o .#.o"


@settings(max_examples=40)
@given(st.integers(0, 2**32))
def test_a_fill_reaches_what_pillows_does(seed):
    chance = np.random.default_rng(seed)
    cells = (chance.random((9, 12)) < 0.35).astype(np.uint8)
    start, image = (
        (int(chance.integers(12)), int(chance.integers(9))),
        Image.fromarray(cells).copy(),
    )
    ImageDraw.floodfill(image, start, 7)
    assert (raster.region(cells, start) == (np.asarray(image) == 7)).all()


def test_a_selection_turns_about_its_middle_and_stays_within_the_edges():
    painter = painter_on("..... .##o. .....")
    with pytest.raises(PillboxError, match="Only a square"):
        painter.turn()
    painter.tool = "select"
    stroke(painter, (1, 1), (3, 1))
    painter.turn()
    assert shown(painter) == "..#.. ..#.. ..o.."
    painter.nudge(2, 0)
    painter.turn()
    assert shown(painter) == "..... ..o## ....."
