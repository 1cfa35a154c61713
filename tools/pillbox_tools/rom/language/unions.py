"""Rewrites `A | B` between types, `list[int]` as a value, and `isinstance` of an int."""

import ast
import re

from pillbox_tools.rom.language.code import last_name, words
from pillbox_tools.rom.language.rules import Rules

_CONTAINERS = words("dict frozenset list set tuple type collections.defaultdict collections.deque")
_TYPES = _CONTAINERS | words("bool bytearray bytes complex float int object range str")
_CLASS_NAME = re.compile(r"_?[A-Z]\w*[a-z]\w*")


class Unions(Rules):
    topic = "types"

    def rewrite(self, node: ast.AST) -> None:
        match node:
            case ast.Subscript(holder, _, ast.Load()) if self._means(holder) in _CONTAINERS:
                start, end = self._edits.span(holder)[1], self._edits.span(node)[1]
                self._edits.rewrite((start, end), "")
                if "\n" in self._edits.text(node):
                    self._wrap(node, "(", ")")
            case ast.BinOp(_, ast.BitOr()) if self._is_union(node):
                self._wrap(node, f"{self._helper('union')}(", ")")
                self._edits.replace(self._edits.find("|", self._edits.span(node.left)[1]), ",")
            case ast.Call(called, [_, kinds]) if self._is_type_test(called):
                self._count_bools(kinds)

    def _is_type_test(self, called: ast.expr) -> bool:
        return self._means(called) in ("isinstance", "issubclass")

    def _is_union(self, node: ast.BinOp) -> bool:
        """Whether it may be. The helper looks at the values, so a wrong yes costs only time."""
        spot = self._code.spots[node]
        match spot.parent:
            case ast.Call(called, [_, kinds]) if kinds is node and self._is_type_test(called):
                return True
            case ast.BinOp(_, ast.BitOr()) as outer:
                return self._is_union(outer)
            case ast.Call(ast.Name("const")):
                return False
        return any(self._may_be_type(each, not spot.functions) for each in _operands(node))

    def _may_be_type(self, node: ast.expr, runs_once: bool) -> bool:
        match node:
            case ast.Constant(None):
                return True
            case ast.Subscript(holder):
                return self._means(holder) in _CONTAINERS
        name = last_name(node)
        is_class = name in self._context.classes or (runs_once and _CLASS_NAME.fullmatch(name))
        return bool(is_class) or self._means(node) in _TYPES

    def _count_bools(self, kinds: ast.expr) -> None:
        """MicroPython's bool is no kind of int."""
        if self._means(kinds) == "int":
            self._rename(kinds, self._helper("INT"))
        elif isinstance(kinds, ast.Tuple):
            for kind in kinds.elts:
                if self._means(kind) == "int":
                    self._wrap(kind, "", ", bool")


def _operands(node: ast.expr) -> list[ast.expr]:
    if isinstance(node, ast.BinOp) and isinstance(node.op, ast.BitOr):
        return _operands(node.left) + _operands(node.right)
    return [node]
