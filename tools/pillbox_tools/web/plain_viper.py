"""Writes a module's viper and native functions as plain Python, with each statement on its line."""

import ast
from collections import defaultdict
from collections.abc import Iterator

from pillbox_base import viper, viper_runtime
from pillbox_compiler.checks import first_statement
from pillbox_compiler.edits import Edits, Place, end, start
from pillbox_compiler.marks import Function

RUNTIME_MODULE = "_viper_runtime"

_DECORATORS = ("micropython.viper", "micropython.native")
_CASTS = ", ".join(name for name in vars(viper_runtime) if name.startswith("_viper_"))


def without_viper(source: str) -> str:
    if not any(name in source for name in _DECORATORS):
        return source
    written, lowered = ast.parse(source), ast.parse(source)
    edits = Edits(source, written)
    functions = {start(node): node for node in viper.lower_functions(lowered)}
    if functions:
        edits.put_before(first_statement(written), f"from {RUNTIME_MODULE} import {_CASTS}")
    for node in ast.walk(written):
        if isinstance(node, Function):
            for decorator in node.decorator_list:
                if ast.unparse(decorator) in _DECORATORS:
                    edits.remove_decorator(decorator)
            if start(node) in functions:
                _rewrite(node, functions[start(node)], edits)
    return edits.result()


def _rewrite(written: Function, lowered: ast.FunctionDef, edits: Edits) -> None:
    texts: dict[Place, list[str]] = defaultdict(list)
    for piece in _pieces(lowered):
        texts[start(piece)].append(ast.unparse(piece))
    if casts := texts.get(start(written)):
        edits.put_before(written.body[0], "; ".join(casts))
    for piece in _pieces(written):
        text = "; ".join(texts[start(piece)])
        breaks = "\n" * (end(piece)[0] - piece.lineno)
        if isinstance(piece, ast.expr):
            text = f"({text}{breaks})"
        elif breaks:
            text += f"; ({breaks})"  # in brackets, as another statement may follow on its last line
        edits.replace(start(piece), end(piece), text)


def _pieces(block: ast.AST) -> Iterator[ast.stmt | ast.expr]:
    """The simple statements in a block, and what its `if`, `while` and `for` statements read."""
    for node in ast.iter_child_nodes(block):
        match node:
            case ast.FunctionDef() | ast.AsyncFunctionDef() | ast.ClassDef():
                pass
            case ast.If(header) | ast.While(header) | ast.For(_, header):
                yield header
                yield from _pieces(node)
            case ast.Try() | ast.ExceptHandler():
                yield from _pieces(node)
            case ast.With(items):
                yield from (item.context_expr for item in items)
                yield from _pieces(node)
            case ast.stmt():
                yield node
