"""Runs a module on the chip core as machine code and as bytecode, to compare what they print."""

import ast
import textwrap
from collections.abc import Mapping
from functools import cache
from typing import NamedTuple

from pillbox_base import mpy, sources
from pillbox_base.board import DEFAULT_BOARD, load_board
from pillbox_compiler import build, mpy_file
from pillbox_compiler.checks import first_statement, with_checks
from pillbox_compiler.program import Program, Source
from pillbox_compiler.report import Outcome
from pillbox_emulator import mailbox
from pillbox_emulator.cores.base import Setup
from pillbox_emulator.cores.chip.core import ChipCore
from pillbox_emulator.cores.chip.flash_volume import new_flash
from pillbox_emulator.hardware import Hardware

_SEPARATOR = "-- as bytecode --\n"
_SCRIPT = """
import gc, machine, sys

def mark():
    machine.mem32[{count}] = 0

sys.path.append("")
for folder in {folders!r}:
    sys.path[-1] = "/flash/" + folder
    for name in {names!r}:
        sys.modules.pop(name, None)
    if folder == "bytecode":
        print({separator!r}, end="")
    try:
        subject = __import__("subject")
        if hasattr(subject, "main"):
            gc.threshold({threshold} if folder == "machine" else -1)
            subject.mark = mark
            subject.main()
    except BaseException as error:
        sys.print_exception(error)
    gc.threshold(-1)
"""


class Comparison(NamedTuple):
    machine_code: str
    bytecode: str
    outcomes: list[Outcome]
    instructions: list[int]  # at each write to the mailbox's COUNT


def compare(
    modules: str | Mapping[str, str],
    board: str = DEFAULT_BOARD,
    collecting: bool = False,
    is_library: bool = False,
) -> Comparison:
    """Imports `subject`, and calls its `main` if it has one. That may call `mark()`, to count.

    With `collecting`, each allocation of the machine code's `main` first collects the garbage.
    """
    texts = {"subject": modules} if isinstance(modules, str) else modules
    texts = {name: textwrap.dedent(text) for name, text in texts.items()}
    floats = load_board(board).chip["floats"]
    program = Program({n: Source(f"{n}.py", text) for n, text in texts.items()}, is_library)
    files = dict(_system(board))
    compiled, outcomes = (build.library if is_library else build.game)(program, floats)
    for name, text in texts.items():
        plain = mpy.compile_module(with_checks(text), f"{name}.py")
        files[f"bytecode/{name}.mpy"] = files[f"machine/{name}.mpy"] = plain
        if built := compiled.get(name):
            stubs = mpy.compile_module(built.text, f"{name}.py")
            files[f"machine/{name}.mpy"] = mpy_file.with_code(
                stubs, built.code, built.names, floats
            )
    files["main.py"] = _SCRIPT.format(
        folders=("machine", "bytecode"),
        count=load_board(board).chip["mailbox"] + 4 * mailbox.COUNT,
        names=list(texts),
        separator=_SEPARATOR,
        threshold=1 if collecting else -1,
    ).encode()
    printed: list[str] = []
    hardware = Hardware(load_board(board))
    flash = new_flash(hardware.board.chip["flash_blocks"], files)
    core = ChipCore(hardware, Setup({}, printed.append, script=True), flash)
    try:
        while core.run_to_frame():
            pass
    finally:
        core.close()
    first, _, second = "".join(printed).partition(_SEPARATOR)
    return Comparison(first, second, outcomes, [mark.instructions for mark in core.marks])


def with_everything_marked(text: str) -> str:
    """`@compiled` on each function and class at the top level."""
    tree, lines = ast.parse(text), text.split("\n")
    for node in reversed(tree.body):
        if isinstance(node, ast.FunctionDef | ast.ClassDef):
            lines.insert(_first_line(node) - 1, "@compiled")
    lines.insert(_first_line(first_statement(tree)) - 1, "from pillbox import compiled")
    return "\n".join(lines)


def _first_line(node: ast.stmt) -> int:
    return min(each.lineno for each in [node, *getattr(node, "decorator_list", [])])


@cache
def _system(board: str) -> dict[str, bytes]:
    files = sources.script_sources("", load_board(board))
    return mpy.compiled(files, load_board(board).chip["floats"])
