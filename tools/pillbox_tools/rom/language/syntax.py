"""Respells the syntax that MicroPython cannot compile, and finds what has no other spelling."""

import ast
import re
from collections.abc import Iterator

from pillbox_tools.rom.language.code import Code
from pillbox_tools.rom.language.edits import Edits

# By name, since a newer Python has kinds of node that an older one lacks.
_STATEMENTS = {
    "TryStar": "`except*`. Write `except`.",
    "TypeAlias": "the `type` statement. Leave the word out.",
}


def missing_syntax(code: Code) -> Iterator[tuple[int, str]]:
    """All of it, since MicroPython's compiler stops at the first."""
    for node in code.spots:
        lack = _STATEMENTS.get(type(node).__name__)
        if not lack and getattr(node, "type_params", None):
            lack = "type parameters. Define a `TypeVar`."
        if lack and isinstance(node, ast.stmt):
            yield node.lineno, f"MicroPython lacks {lack}"


def respell(code: Code, edits: Edits) -> None:
    for node in code.spots:
        match node:
            case ast.Constant(str() | bytes() as value):
                text = edits.text(node)
                if re.match(r"[a-z]?[A-Z]", text) or ("\\N{" in text and "\\N{" not in str(value)):
                    edits.rewrite(edits.span(node), f"({value!r}", ")")
            case ast.arguments([*_, last]):
                _drop_slash(node, last, edits)
            case ast.Subscript(_, ast.NamedExpr() as index):
                if edits.span(node)[1] == edits.span(index)[1] + len("]"):
                    edits.wrap(edits.span(index), "(", ")")
            case ast.With() | ast.AsyncWith():
                _unbracket(node, edits)
            case ast.Call(_, [*_, ast.Starred() as last], [first, *_]):
                if edits.span(first) < edits.span(last):  # the keywords must come last
                    edits.rewrite(edits.span(node), ast.unparse(node)[:-1], ")")


def _drop_slash(node: ast.arguments, last: ast.arg, edits: Edits) -> None:
    default = node.defaults[-len(node.args) - 1] if len(node.defaults) > len(node.args) else None
    edits.drop(edits.find("/", edits.span(default or last)[1]))


def _unbracket(node: ast.With | ast.AsyncWith, edits: Edits) -> None:
    """`with (a, b):` too, in which MicroPython would see a tuple."""
    first, *others = node.items
    last = node.items[-1]
    end = edits.span(last.optional_vars or last.context_expr)[1]
    colon, _ = edits.find(":", end)
    if edits.between(end, colon).strip():
        rest = f" as {ast.unparse(first.optional_vars)}" if first.optional_vars else ""
        rest += "".join(f", {ast.unparse(item)}" for item in others)
        _, start = edits.find("with", edits.span(node)[0])
        edits.rewrite((start, colon), f" ({ast.unparse(first.context_expr)}", f"){rest}")
