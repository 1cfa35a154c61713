"""Adapts one module for the console, and lists the lines that cannot be adapted."""

import ast
from collections.abc import Iterator
from typing import NamedTuple

from pillbox_tools.rom.language.adaptations import Adapter
from pillbox_tools.rom.language.code import Code
from pillbox_tools.rom.language.edits import Edits
from pillbox_tools.rom.language.game import Context
from pillbox_tools.rom.language.imports import adapt_imports
from pillbox_tools.rom.language.refusals import Inspector
from pillbox_tools.rom.language.syntax import missing_syntax


class Problem(NamedTuple):
    line: int
    reason: str


def translate(source: str, context: Context) -> tuple[str, list[Problem]]:
    """`source` is a survey's."""
    code, edits = Code(source), Edits(source)
    problems = [*adapt_imports(code, edits, context.own_modules)]
    problems += missing_syntax(code, edits)
    problems += _failing(code, context)
    Adapter(code, edits, context).adapt()
    return edits.result(), sorted({Problem(*problem) for problem in problems})


def _failing(code: Code, context: Context) -> Iterator[tuple[int, str]]:
    """What would go wrong if it ran, unless it cannot run or the author has allowed for it."""
    inspector = Inspector(code, context)
    for node, spot in code.spots.items():
        if spot.guarded or not isinstance(node, ast.expr | ast.stmt):
            continue
        # A method's line is that of its name, which may stand far below its object.
        line = (isinstance(node, ast.Attribute) and node.end_lineno) or node.lineno
        for reason in inspector.reasons(node):
            unused = any(function.name in context.unused for function in spot.functions)
            if not unused and line not in code.lines_as_is:
                yield line, reason
