"""Adapts one module for the console, and lists the lines that cannot be adapted."""

import ast
from collections.abc import Iterator
from typing import NamedTuple

from pillbox_tools.rom.language.code import Code
from pillbox_tools.rom.language.dicts import Dicts
from pillbox_tools.rom.language.edits import Edits
from pillbox_tools.rom.language.errors import Errors
from pillbox_tools.rom.language.game import Context
from pillbox_tools.rom.language.imports import adapt_imports
from pillbox_tools.rom.language.library_rules import Library
from pillbox_tools.rom.language.records import Records
from pillbox_tools.rom.language.refusals import Refusals
from pillbox_tools.rom.language.rules import Helpers, Rules
from pillbox_tools.rom.language.sequences import Sequences
from pillbox_tools.rom.language.sorting import Sorting
from pillbox_tools.rom.language.syntax import missing_syntax

# Of two that wrap one node, the earlier goes outside.
_TOPICS = (Errors, Dicts, Sequences, Sorting, Records, Library, Refusals)


class Problem(NamedTuple):
    line: int
    reason: str


def translate(source: str, context: Context) -> tuple[str, list[Problem]]:
    """`source` is a survey's."""
    code, edits = Code(source), Edits(source)
    problems = [*adapt_imports(code, edits, context.own_modules)]
    problems += missing_syntax(code, edits)
    helpers = Helpers(code, edits)
    topics = [topic(code, edits, context, helpers) for topic in _TOPICS]
    problems += _failing(code, context, topics)
    for node in code.spots:
        if not isinstance(node, ast.expr) or node.lineno not in code.lines_as_is:
            for topic in topics:
                topic.rewrite(node)
    helpers.add_imports()
    return edits.result(), sorted({Problem(*problem) for problem in problems})


def _failing(code: Code, context: Context, topics: list[Rules]) -> Iterator[tuple[int, str]]:
    """What would go wrong if it ran, unless it cannot run or the author has allowed for it."""
    for node, spot in code.spots.items():
        if spot.guarded or not isinstance(node, ast.expr | ast.stmt):
            continue
        # A method's line is that of its name, which may stand far below its object.
        line = (isinstance(node, ast.Attribute) and node.end_lineno) or node.lineno
        for reason in (reason for topic in topics for reason in topic.reasons(node)):
            unused = any(function.name in context.unused for function in spot.functions)
            if not unused and line not in code.lines_as_is:
                yield line, reason
