"""The drawing code also reaches MicroPython in two other forms, which must draw the same."""

import ast
from base64 import b64decode

import pytest

from pillbox_emulator.console import make_core
from pillbox_emulator.cores.base import Setup
from pillbox_emulator.hardware import Hardware
from pillbox_emulator.system import mpy, sources
from pillbox_emulator.system.board import load_board
from pillbox_emulator.system.viper import lower
from tests.sdk.drawing.cases import cases, expected, script

OPTIONAL = ["pixel", "line", "circle", "fill_ellipse", "triangle", "tilemap", "overlap"]


def lowered(files):
    """As the browser gets it: no viper."""
    return {
        name: sources.Source(ast.unparse(lower(ast.parse(mpy.strip_type_checking(file.text)))))
        for name, file in files.items()
    }


def as_source(files):
    """As on a console that cannot load a ROM's .mpy. Its own compiler uses one more register."""
    optional = {f"pillbox/{name}.py" for name in image.optional_sdk()}
    moved = {
        name.removeprefix("pillbox/") if name in optional else name: file
        for name, file in files.items()
    }
    path = "import pillbox.screen\npillbox.__path__ = '/flash'\n"
    return moved | {"main.py": sources.Source(path + files["main.py"].text)}


@pytest.mark.parametrize(
    ("form", "name"),
    [(lowered, name) for name in ("sprite", "text", "fill_rect", "line", "tilemap")]
    + [(as_source, name) for name in OPTIONAL],
)
def test_form_matches_the_model(form, name):
    chosen = [calls for calls in cases(name, 12, seed=1) if len(script([calls])) < 7000]
    printed = []
    setup = Setup(form(sources.script_sources(script(chosen))), printed.append, script=True)
    core = make_core("chip", Hardware(load_board("pyboard")), setup)
    core.run_to_beat()
    core.close()
    output = "".join(printed)
    assert "Traceback" not in output, output[-400:]
    got = [(result, b64decode(pages)) for result, pages in map(str.split, output.splitlines())]
    assert got == [expected(calls) for calls in chosen] != []
