"""Gives a class's `__private` names the class's own in front, which MicroPython does not."""

import ast
import io
import re
import tokenize
from collections.abc import Iterator

from pillbox_tools.rom.language.code import Code
from pillbox_tools.rom.language.edits import Edits

_PRIVATE = re.compile(r"\b__\w+\b(?<!__)")


def mangle_private_names(code: Code, edits: Edits) -> None:
    if not _PRIVATE.search(code.source):
        return
    classes = [node for node in code.spots if isinstance(node, ast.ClassDef)]
    bodies = [(_body(node, edits), node.name.lstrip("_")) for node in classes]  # outermost first
    keywords = {edits.span(node)[0] for node in code.spots if isinstance(node, ast.keyword)}
    for start in _private_names(code.source, edits):
        owners = [name for body, name in bodies if start in body]
        if owners and owners[-1] and start not in keywords:
            edits.replace((start, start + len("__")), f"_{owners[-1]}__")


def _body(node: ast.ClassDef, edits: Edits) -> range:
    start, end = edits.span(node)
    name_end = edits.find(node.name, start + len("class"))[1]
    heading = [edits.span(each)[1] for each in (*node.bases, *node.keywords)]
    return range(max([name_end, *heading]), end)


def _private_names(source: str, edits: Edits) -> Iterator[int]:
    lines = source.split("\n")
    for token in tokenize.generate_tokens(io.StringIO(source).readline):
        if token.type == tokenize.NAME and _PRIVATE.fullmatch(token.string):
            line, column = token.start
            yield edits.line_start(line) + len(lines[line - 1][:column].encode())
