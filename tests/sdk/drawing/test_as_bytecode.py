"""The drawing code also reaches MicroPython as bytecode, in the page, and must draw the same."""

import ast
from base64 import b64decode

import pytest

from pillbox_base import mpy, sources
from pillbox_base.board import load_board
from pillbox_base.viper import lower
from pillbox_emulator.console import make_core
from pillbox_emulator.cores.base import Setup
from pillbox_emulator.hardware import Hardware
from tests.sdk.drawing.cases import cases, expected, script


def lowered(files):
    """As the browser gets it. A source with no origin is not compiled to machine code."""
    return {
        name: sources.Source(ast.unparse(lower(ast.parse(mpy.strip_type_checking(file.text)))))
        for name, file in files.items()
    }


@pytest.mark.parametrize("name", ["sprite", "text", "fill_rect", "line", "circle", "tilemap"])
def test_it_matches_the_model(name):
    chosen = [calls for calls in cases(name, 12, seed=1) if len(script([calls])) < 7000]
    printed = []
    board = load_board()
    setup = Setup(
        lowered(sources.script_sources(script(chosen), board)), printed.append, script=True
    )
    core = make_core("chip", Hardware(board), setup)
    core.run_to_frame()
    core.close()
    output = "".join(printed)
    assert "Traceback" not in output, output[-400:]
    got = [(result, b64decode(pages)) for result, pages in map(str.split, output.splitlines())]
    assert got == [expected(calls) for calls in chosen] != []
