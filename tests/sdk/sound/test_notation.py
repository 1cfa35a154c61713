import pytest
from hypothesis import given
from hypothesis import strategies as st

from pillbox._sound import notation
from pillbox_base.errors import PillboxError
from pillbox_tools.rom.convert.tunes import convert_tune
from tests.sdk.sound.listening import notes, steps


def parse(text):
    return notation.parse(text).stored()


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("c", [(72, 500)]),
        ("a4 b bb b#", [(69, 500), (71, 500), (70, 500), (72, 500)]),
        ("c/8 d e/4. f", [(72, 250), (74, 250), (76, 750), (77, 750)]),
        ("t60 c t240 c", [(72, 1000), (72, 250)]),
        ("c:30 r", [(72, 30), (0, 30)]),
        ("c - -/8 d", [(72, 1250), (74, 250)]),
        ("[c [d]3]", [(72, 500), *[(74, 500)] * 3] * 2),
        ("C#|D # e f\n\n#g", [(73, 500), (74, 500)]),
    ],
)
def test_notes(text, expected):
    assert notes(parse(text)) == expected


def test_slides_and_noise():
    assert steps(parse("c6>c4:90 ~d")) == [(84, 60, 90), (128 + 62, 128 + 62, 90)]


def test_rounding_does_not_add_up():
    total = sum(ms for _, ms in notes(parse("t137 " + "c/12 " * 3000)))
    assert total == pytest.approx(1000 * 60_000 / 137, abs=4)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("c\nd h4", "line 2: 'h4': expected a note"),
        ("c16", "line 1: 'c16': expected a note"),
        ("t0", "the tempo must be from 1 to 999"),
        ("c/0", "length must be from 1 to 64"),
        ("t1 c/1", "at most 21 seconds"),
        ("c ]", "no [ before it"),
        ("c\n[d\ne", "line 2: '[' is never closed"),
        ("c [- d]", "no note before it"),
        ("~r", "only a note"),
        ("[[[[c]99]99]99]99", "at most 40000 notes"),
        ("# nothing", "no notes"),
    ],
)
def test_a_mistake_is_named_with_its_place(text, message):
    with pytest.raises(ValueError) as caught:
        parse(text)
    assert message in str(caught.value)


@given(st.text("cbr-~>#/.:t[]|0149 \n", max_size=12))
def test_any_text_gives_a_tune_or_a_place(text):
    try:
        assert steps(parse(text))
    except ValueError as error:
        assert str(error).startswith("line ")


def test_a_file_saved_on_windows_reads_the_same(tmp_path):
    file = tmp_path / "Thème 1.TUNE"
    file.write_bytes("\ufeff# thème\r\nT90\tC D\r\n".encode())
    assert convert_tune(file, {}) == parse("t90 c d")


def test_a_files_mistake_names_the_file_and_line(tmp_path):
    file = tmp_path / "theme.tune"
    file.write_text("c\n\nx")
    with pytest.raises(PillboxError, match=r"theme\.tune, line 3: 'x'"):
        convert_tune(file, {})


def test_transpose_keeps_rests_and_noise(tmp_path):
    file = tmp_path / "theme.tune"
    file.write_text("c4 r ~d4>e4")
    assert convert_tune(file, {"transpose": 12}) == parse("c5 r ~d5>e5")
    for wrong in (90, "up", 1.5):
        with pytest.raises(PillboxError, match=r"theme\.tune: transpose"):
            convert_tune(file, {"transpose": wrong})
