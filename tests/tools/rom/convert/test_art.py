import pytest

from pillbox_base.errors import PillboxError
from tests.tools.rom.convert.helpers import converted, sprite

ART = """\
; two frames side by side, and one below
#o  .#   ; the top
; the bottom
..  oo

  ##
  #.
"""


@pytest.mark.parametrize(
    "text",
    [
        ART,
        "\ufeff" + ART.replace("\n", "\r\n"),
        "\n\n" + ART.replace("\n", " \t\n") + "\n",
        ART.replace("  ", "\t").rstrip(),
    ],
)
def test_frames_count_in_reading_order_however_the_file_was_saved(tmp_path, text):
    assert converted(tmp_path, "a.art", text) == {"": sprite("#o ..", ".# oo", "## #.")}


def test_headings_make_several_sprites(tmp_path):
    parts = converted(tmp_path, "a.art", "[Key] ; small\n#.#\n[big door]\n\n# o\n# o\n")
    assert parts == {"key": sprite("#.#"), "big door": sprite("# #", "o o")}


def test_art_can_be_cut_like_a_sheet(tmp_path):
    assert converted(tmp_path, "a.art", "#..o", frame_width=2)[""] == sprite("#.", ".o")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("##\n#x", "line 2: 'x' is not a pixel"),
        ("# a hero\n##", "line 1: 'a' is not a pixel.*comment starts with ;"),
        ("## ##\n## #", r"line 2: this row is 2 \+ 1 pixels wide, but line 1 is 2 \+ 2"),
        ("##\n\n###", "line 3: a frame here is 3x1, but the first is 2x1"),
        ("; nothing", "line 1: there is no picture"),
        ("[a]\n#\n[b]\n", "line 3: there is no picture"),
        ("[a]\n#\n[A]\n#", r"line 3: there is already a \[A\]"),
        ("[../a]\n#", "line 1: a name may hold"),
        pytest.param("# " * 5000, "line 1: a file may hold 4096 frames", id="many"),
    ],
)
def test_mistakes_are_given_with_their_line(tmp_path, text, message):
    with pytest.raises(PillboxError, match=rf"bad\.art, {message}"):
        converted(tmp_path, "bad.art", text)
