"""Runs ordinary Python on CPython itself, and as the builder adapts it on each of our cores."""

import ast
import contextlib
import io
import json
import shutil
import subprocess
import sys
import tempfile
import types
from pathlib import Path
from unittest import mock

import pytest

from pillbox_base import paths, sources
from pillbox_base.board import load_board
from pillbox_emulator.console import make_core
from pillbox_emulator.cores.base import Setup
from pillbox_emulator.hardware import Hardware
from pillbox_tools.rom.language import Game, carried, survey, translate
from pillbox_tools.web.in_place import with_in_place_calls
from pillbox_tools.web.runtime import load_runtime
from tests.support.compiled import compare

PLACES = ["host", "blackpill", "h743", "page"]
_NEXT = "\n-- next script --\n"
_MAIN = """
import sys
for number in range(%d):
    try:
        __import__("script%%d" %% number)
    except Exception as error:
        print("failed:", repr(error))
    for name in list(sys.modules):  # all of them would not fit in a board's heap
        if name.startswith(("script", "_py_")):
            del sys.modules[name]
    print(%r, end="")
"""
_NODE = """
import fs from "fs";
import { loadMicroPython } from "./micropython.mjs";
const python = await loadMicroPython();
python.FS.mkdir("/pillbox");
for (const [name, text] of Object.entries(JSON.parse(fs.readFileSync(0, "utf8"))))
  python.FS.writeFile("/" + name, text);
python.runPython("import sys; sys.path[:] = ['/']; import main");
"""


def translated(script):
    """The adapted text, and the problems."""
    found = survey(script, ast.parse(script))
    return translate(found.source, Game({"main": found}).context("main"))


def on_cpython(script):
    module = types.ModuleType("script")
    with (
        contextlib.redirect_stdout(io.StringIO()) as printed,
        mock.patch.dict(sys.modules, script=module),
    ):
        try:
            exec(script, vars(module))
        except Exception as error:
            print("failed:", repr(error))
    return printed.getvalue()


def on_console(scripts, place):
    """What each script prints, all in one boot. A board's name means its chip core."""
    main = _MAIN % (len(scripts), _NEXT)
    files = {f"script{number}.py": script for number, script in enumerate(scripts)}
    files |= {f"{name}.py": text for name, text in carried.sources().items()}
    printed = _in_node(main, files) if place == "page" else _on_core(main, files, place)
    return printed.split(_NEXT)[:-1]


def as_machine_code(scripts, board):
    """The same, with what is marked `@compiled` compiled."""
    modules = {f"script{number}": script for number, script in enumerate(scripts)}
    helpers = {name: carried.sources()[name] for name in carried.imported_by("".join(scripts))}
    result = compare({"subject": _MAIN % (len(scripts), _NEXT), **modules, **helpers}, board)
    return result.machine_code.split(_NEXT)[:-1]


def _on_core(main, files, place):
    board = load_board() if place == "host" else load_board(place)
    flash = sources.script_sources(main, board)
    flash |= {f"{sources.SYSTEM}/{name}": sources.Source(text) for name, text in files.items()}
    printed = []
    setup = Setup(flash, printed.append, script=True)
    core = make_core("host" if place == "host" else "chip", Hardware(board), setup)
    with contextlib.closing(core):
        while core.run_to_frame():
            pass
    return "".join(printed)


def _in_node(main, files):
    if not shutil.which("node"):
        pytest.skip("the page's MicroPython needs Node.js")
    library = {name: each.text for name, each in sources.read_folder(paths.STDLIB, "").items()}
    for name in ("__init__.py", "_annotations.py", "_arguments.py"):
        library[f"pillbox/{name}"] = (paths.SDK / name).read_text("utf-8")
    files = {name: with_in_place_calls(text) for name, text in files.items()}
    runtime = load_runtime()
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "micropython.mjs").write_text(runtime.script, "utf-8")
        Path(folder, "micropython.wasm").write_bytes(runtime.wasm)
        return subprocess.run(
            ["node", "--input-type=module", "--eval", _NODE],
            input=json.dumps(library | files | {"main.py": main}),
            cwd=folder,
            stdout=subprocess.PIPE,
            encoding="utf-8",
            check=True,
        ).stdout
