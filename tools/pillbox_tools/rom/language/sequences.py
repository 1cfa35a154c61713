"""Rewrites the slices and the stars between brackets that MicroPython lacks."""

import ast
import re

from pillbox_tools.rom.language.code import words
from pillbox_tools.rom.language.rules import Rules

CONTAINERS = words("dict frozenset list set tuple type collections.defaultdict collections.deque")
_ALIASED = CONTAINERS - words("dict frozenset set")  # those are left to dicts.py


class Sequences(Rules):
    topic = "sequences"

    def rewrite(self, node: ast.AST) -> None:
        match node:
            case ast.Subscript(holder, ast.Slice(step=ast.expr()), ast.Load()):
                self._pass_through("steppable", holder)
            case ast.Subscript(holder, _, ast.Load()) if self._means(holder) in _ALIASED:
                self._rename(node, self._edits.text(holder))  # as in `Grid = list[list[int]]`
            case ast.BinOp(ast.Constant(str(text)), ast.Mod(), values):
                # To MicroPython's `%`, a named tuple is one value.
                fields = re.findall(r"%[^(]", text.replace("%%", ""))
                if len(fields) > 1 and not isinstance(values, ast.Tuple):
                    self._edits.wrap(self._edits.span(values), f"{self._helper('tuple_of')}(*", ")")
            case ast.Call(ast.Attribute(holder, "center")):
                self._pass_through("centerable", holder)
            case ast.List(parts, ast.Load()) | ast.Tuple(parts, ast.Load()):
                if any(isinstance(part, ast.Starred) for part in parts):
                    helper = f"{type(node).__name__.lower()}_of"
                    if isinstance(node, ast.Tuple) and not _is_bracketed(self._edits.text(node)):
                        self._pass_through(helper, node)
                    else:
                        self._rebracket(node, f"{self._helper(helper)}(", ")")


def _is_bracketed(tuple_text: str) -> bool:
    """Unlike `(a), *(b)`."""
    called = ast.parse(f"(f {tuple_text})", mode="eval") if tuple_text.startswith("(") else None
    return bool(called and isinstance(called.body, ast.Call))
