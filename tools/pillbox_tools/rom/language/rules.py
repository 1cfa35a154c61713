"""What every set of rewrites and refusals is built on."""

import ast
import re
from collections.abc import Iterator

from pillbox_tools.rom.language import carried
from pillbox_tools.rom.language.code import Code
from pillbox_tools.rom.language.edits import Edits
from pillbox_tools.rom.language.game import Context
from pillbox_tools.rom.language.survey import last_name_meant

Reasons = Iterator[str]


class Helpers:
    """Notes the carried modules that one module's rewrites call, and imports them."""

    def __init__(self, code: Code, edits: Edits) -> None:
        self._code, self._edits = code, edits
        self._import_at = self._room_for_an_import()
        self._modules: set[str] = set()

    def spell(self, topic: str, name: str) -> str:
        module = topic if topic.startswith("_") else carried.PREFIX + topic
        return f"{self._module(module)}.{name}"

    def add_imports(self) -> None:
        for node in self._code.spots:  # an earlier pass writes a helper's name as it is
            if isinstance(node, ast.Name) and node.id in carried.sources():
                self._edits.rename(node, self._module(node.id))
        if self._modules and self._import_at:
            start, separator = self._import_at
            imports = "; ".join(f"import {module}" for module in sorted(self._modules))
            self._edits.lead(start, imports + separator)

    def _module(self, name: str) -> str:
        self._modules.add(name)
        return name if self._import_at else f'__import__("{name}")'

    def _room_for_an_import(self) -> tuple[int, str] | None:
        """In front of the first statement, or else on a line above it."""
        first = next(iter(self._code.tree.body), None)
        if first and not hasattr(first, "body"):
            return self._edits.span(first)[0], "; "
        return (0, " ") if re.match(r"[ \t]*[#\n]", self._code.source) else None


class Rules:
    """The rules of one topic. Each node that runs is offered to them, parents first."""

    topic = ""  # its helpers are in sdk/carried/_py_TOPIC.py

    def __init__(self, code: Code, edits: Edits, context: Context, helpers: Helpers) -> None:
        self._code, self._edits, self._context, self._helpers = code, edits, context, helpers

    def rewrite(self, node: ast.AST) -> None:
        """Is not given the expressions of a line that is marked `as is`."""

    def reasons(self, node: ast.stmt | ast.expr) -> Reasons:
        """Why the console cannot run it, and what to write in its place."""
        yield from ()

    def _means(self, node: ast.expr) -> str:
        """What a name means, such as "random.choice" or "len", if it is none of the game's."""
        return self._context.unless_own(self._code.meaning(node))

    def _is_int(self, node: ast.expr) -> bool:
        """Whether it evidently is one, and of no subclass."""
        match node:
            case ast.Constant(int()) | ast.UnaryOp(_, ast.Constant(int())):
                return True
            case ast.Call(called):
                return self._means(called) in ("int", "len")
            case ast.BinOp(left, ast.Add() | ast.Sub() | ast.Mult() | ast.FloorDiv(), right):
                return self._is_int(left) and self._is_int(right)
        return False

    def _stands_under(self, node: ast.AST, *decorators: str) -> bool:
        """Whether its function or class has a decorator with one of these last names."""
        spot = self._code.spots[node]
        definitions = [*spot.functions, *([spot.owner] if spot.owner else [])]
        marks = [mark for each in definitions for mark in each.decorator_list]
        return any(last_name_meant(self._code, mark) in decorators for mark in marks)

    def _helper(self, name: str, topic: str = "") -> str:
        """The text that names a helper, which the ROM will then carry.

        A topic that starts with `_` is instead the name of a module of sdk/stdlib/.
        """
        return self._helpers.spell(topic or self.topic, name)

    def _pass_through(self, helper: str, node: ast.expr) -> None:
        if not isinstance(node, ast.Starred):
            self._wrap(node, f"{self._helper(helper)}(", ")")

    def _rename(self, node: ast.expr, text: str) -> None:
        self._edits.rename(node, text)

    def _wrap(self, node: ast.expr, before: str, after: str = "") -> None:
        self._edits.wrap(self._edits.span(node), before, after)

    def _drop_attribute(self, node: ast.Attribute) -> None:
        """Leaves the `a` of `a.b`, which must have been put within brackets."""
        dot, _ = self._edits.find(".", self._edits.span(node.value)[1])
        self._edits.rewrite((dot, self._edits.span(node)[1]), "")

    def _drop_name(self, keyword: ast.keyword) -> None:
        start = self._edits.span(keyword)[0]
        self._edits.rewrite((start, self._edits.find("=", start)[1]), "")

    def _parent(self, node: ast.AST) -> ast.AST:
        return self._code.spots[node].parent

    def _call_of(self, node: ast.expr) -> ast.Call | None:
        parent = self._parent(node)
        return parent if isinstance(parent, ast.Call) and parent.func is node else None

    def _rebracket(self, node: ast.expr, opening: str, closing: str) -> None:
        start, end = self._edits.span(node)
        self._edits.replace((start, start + 1), opening)
        self._edits.replace((end - 1, end), closing)
