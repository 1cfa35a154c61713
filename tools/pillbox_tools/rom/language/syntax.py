"""Finds the syntax that MicroPython cannot compile, since its compiler stops at the first."""

import ast
import re
from collections.abc import Iterator

from pillbox_tools.rom.language.code import Code
from pillbox_tools.rom.language.edits import Edits

# By name, since a newer Python has kinds of node that an older one lacks.
_STATEMENTS = {
    "Match": "`match`. Write `if` and `elif`, or look the case up in a dict.",
    "TryStar": "`except*`. Write `except`.",
    "TypeAlias": "the `type` statement. Assign the alias under `if TYPE_CHECKING:`.",
}


def missing_syntax(code: Code, edits: Edits) -> Iterator[tuple[int, str]]:
    for node in code.spots:
        if isinstance(node, ast.stmt | ast.expr) and (lack := _lack(node, edits)):
            yield node.lineno, f"MicroPython lacks {lack}"


def _lack(node: ast.stmt | ast.expr, edits: Edits) -> str | None:
    match node:
        case ast.Constant(str() | bytes()):
            text = edits.text(node)
            if re.match(r"[a-z]?[A-Z]", text):
                return "capitals in a string's prefix. Write it in lower case."
            if "\\N{" in text and "\\N{" not in str(node.value):
                return "`\\N{...}`. Write the character itself."
        case ast.FunctionDef(args=parameters) | ast.Lambda(parameters) if parameters.posonlyargs:
            return "`/` among parameters. Leave it out."
        case ast.With([*_, ast.withitem(_, ast.expr() as last)]):
            after = edits.text(node).encode()[edits.span(last)[1] - edits.span(node)[0] :]
            if re.match(rb"[\s,]*\)", after):
                return "brackets round the items of `with`. Leave them out, or nest two statements."
        case ast.Call(_, [*_, ast.Starred() as last], [first, *_]):
            if edits.span(first) < edits.span(last):
                return "`*` after a keyword argument. Put the keywords last."
        case _ if getattr(node, "type_params", None) and not hasattr(node, "value"):
            return "type parameters. Define a TypeVar under `if TYPE_CHECKING:`."
    return _STATEMENTS.get(type(node).__name__)
