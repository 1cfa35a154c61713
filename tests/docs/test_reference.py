import pytest
from PIL import Image

from pillbox_base.errors import PillboxError
from tools.scripts.reference import api
from tools.scripts.reference.examples import run_example
from tools.scripts.reference.manual import DOCS, PAGE, SDK, build

GOOD = '''
"""Drawing."""

def dot(x: "int | None" = 1) -> None:
    """Paint a dot.

    Args:
        x: Where, which
            may be | anywhere.

    Example:
        screen.pixel(3, 4)
        print("done")
    """
'''


@pytest.fixture
def sdk(tmp_path):
    def write(source):
        (tmp_path / "screen.py").write_text(source)
        return tmp_path

    return write


def test_the_reference_is_complete_and_up_to_date():
    assert build().stale(DOCS) == [], "run python -m tools.scripts.reference"


@pytest.mark.slow
def test_the_helpers_examples_give_the_same_on_the_chip_core():
    modules = api.read_sdk(SDK)
    names = [module.name for module in modules]
    helpers = [module for module in modules if module.name not in set(api.CORE) - {"assets"}]
    entries = [entry for module in helpers for entry in module.walk() if "screen." in entry.example]
    assert len(entries) > 10
    for entry in entries:
        assert run_example(entry, names, "chip") == run_example(entry, names), entry.name


def test_a_page_has_signatures_parameters_pictures_and_output(sdk):
    reference = build(sdk(GOOD))
    assert "dot(x: int | None = 1)" in reference.text
    assert r"| `x` | Where, which may be \| anywhere. |" in reference.text
    assert "```text\ndone\n```" in reference.text
    assert "(images/sdk/screen.dot.png)" in reference.text
    assert reference.images["images/sdk/screen.dot.png"].getpixel((2 + 6, 2 + 8)) == 0


def test_a_public_name_needs_a_docstring(sdk):
    source = GOOD + 'SIZE = 1\nclass Pen:\n "A pen."\n def up(self): ...\n def _down(self): ...\n'
    with pytest.raises(PillboxError) as caught:
        build(sdk(source))
    assert str(caught.value) == "screen.SIZE has no docstring.\nscreen.Pen.up has no docstring."


@pytest.mark.parametrize("code", ["print(1 // 0)", "def draw(): print(1 // 0)"])
def test_an_example_that_fails_is_reported(sdk, code):
    with pytest.raises(PillboxError, match=r"(?s)screen\.dot fails.*ZeroDivisionError"):
        build(sdk(GOOD.replace('print("done")', code)))


def test_changed_and_left_over_files_are_stale_until_written(sdk, tmp_path):
    docs = tmp_path / "docs"
    build(sdk(GOOD)).write(docs)
    Image.new("L", (1, 1)).save(docs / "images/sdk/old.png")
    changed = build(sdk(GOOD.replace("(3, 4)", "(4, 4)")))
    assert changed.stale(docs) == ["images/sdk/old.png", "images/sdk/screen.dot.png", PAGE]
    changed.write(docs)
    assert changed.stale(docs) == []
