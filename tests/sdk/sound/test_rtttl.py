import pytest

from pillbox_base.errors import PillboxError
from tests.sdk.sound.listening import notes
from tests.tools.rom.convert.helpers import converted


@pytest.fixture
def convert(tmp_path):
    return lambda text: notes(converted(tmp_path, "ring.rtttl", text)[""])


@pytest.mark.parametrize(
    "text",
    [
        "Ring:d=4,o=5,b=120:8c#.6,p,b,2a4",
        "Ring:d=4,o=5,b=120:8c#6.,p,h,2a4,",
        "\ufeffRING : B=120, O=5, D=4 :\r\n8C#6., P,\r\n\r\n B , 2A4\r\n",
        "Part 2: the return:o=5,b=0120,l=15,s=n:8.#c6,4p5,b,2a4",
        ":o=5,bpm=120:8c_6.\np\nb\n2a4",
        "d=4,o=5,b=120:8c6#.,p,b,2a4",
        'char *song = "Ring:d=4,o=5,b=120:8c#.6,p,b,2a4";',
    ],
)
def test_ways_of_writing_one_ring_tone(convert, text):
    assert convert(text) == [(85, 375), (0, 500), (83, 500), (69, 1000)]


def test_it_is_the_tune_that_the_notation_gives_with_its_tempo(tmp_path):
    ring_tone = converted(tmp_path, "a.rtttl", "x:d=4,o=5,b=150:c,8p,2e")
    assert ring_tone == converted(tmp_path, "a.tune", "t150 c r/8 e/2")


def test_the_standards_defaults(convert):
    assert convert("x::a") == [(93, pytest.approx(60_000 / 63, abs=0.2))]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "expected a ring tone"),
        ("x:d=4:\nc,\n8q", "line 3: '8q'"),
        ("x:b=0:c", "tempo must be from 1"),
        ("x:d=4:0c", "length must be from 1"),
        ("x:z=4:c", "'z=4'"),
        ("x:d=4:p,p", "no notes"),
        ("x:d=4:c\ny:d=4:d", "more than one ring tone"),
        ("x::c,d\ny::d,e", "more than one ring tone"),
        ("x:d=4:" + "c," * 40_001, "at most 40000"),
    ],
    ids=lambda value: value[:20],
)
def test_a_mistake_is_named(convert, text, message):
    with pytest.raises(PillboxError, match=r"ring\.rtttl") as caught:
        convert(text)
    assert message in str(caught.value)
