"""Adapts one module for the console, and lists the lines that cannot be adapted."""

import ast
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from pillbox_tools.rom.language.built_ins import BuiltIns
from pillbox_tools.rom.language.classes import Classes
from pillbox_tools.rom.language.code import Code
from pillbox_tools.rom.language.dicts import Dicts
from pillbox_tools.rom.language.edits import Edits
from pillbox_tools.rom.language.errors import Errors
from pillbox_tools.rom.language.formats import Formats
from pillbox_tools.rom.language.game import Context
from pillbox_tools.rom.language.imports import adapt_imports
from pillbox_tools.rom.language.library_rules import Library
from pillbox_tools.rom.language.methods import Methods
from pillbox_tools.rom.language.patterns import without_match
from pillbox_tools.rom.language.private_names import mangle_private_names
from pillbox_tools.rom.language.records import Records
from pillbox_tools.rom.language.refusals import Refusals
from pillbox_tools.rom.language.rules import Helpers, Rules
from pillbox_tools.rom.language.sequences import Sequences
from pillbox_tools.rom.language.syntax import missing_syntax, respell
from pillbox_tools.rom.language.type_hints import without_type_hints
from pillbox_tools.rom.language.unions import Unions

# Of two that wrap one node, the earlier goes outside.
_TOPICS = (
    *(Errors, Classes, Formats, Methods, BuiltIns, Unions),
    *(Dicts, Sequences, Records, Library, Refusals),
)


class Problem(NamedTuple):
    line: int
    reason: str


def translate(source: str, context: Context) -> tuple[str, list[Problem]]:
    """`source` is a survey's."""
    code = _in_plainer_python(Code(source), context)
    edits = Edits(code.source)
    problems = [*adapt_imports(code, edits, context.own_modules)]
    problems += missing_syntax(code)
    helpers = Helpers(code, edits)
    topics: list[Rules] = [topic(code, edits, context, helpers) for topic in _TOPICS]
    problems += _failing(code, context, topics)
    for node in code.spots:
        if not isinstance(node, ast.expr) or node.lineno not in code.lines_as_is:
            for topic in topics:
                topic.rewrite(node)
    helpers.add_imports()
    return edits.result(), sorted({Problem(*problem) for problem in problems})


def _in_plainer_python(code: Code, context: Context) -> Code:
    """These passes write ordinary Python, to which the topics' rules then apply as to any other."""
    hints = partial(without_type_hints, context=context)
    for simplify in (mangle_private_names, without_match, respell, hints):
        while True:  # what a pass copies from within one form may hold another
            simplify(code, edits := Edits(code.source))
            if (source := edits.result()) == code.source:
                break
            code = Code(source)
    return code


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
