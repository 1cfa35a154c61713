"""Finds what a module imports, and which assets it names."""

import ast
import re
from dataclasses import dataclass, field
from typing import NamedTuple

_ASSET_CALLS = ("sprite", "tilemap", "font", "tune", "open")


class AssetUse(NamedTuple):
    call: str
    name: str
    line: int
    kept_as: str | None  # the global that holds it from the moment the module is imported


@dataclass
class Facts:
    imports: set[str] = field(default_factory=set)  # dotted names that may be modules
    first_imports: set[str] = field(default_factory=set)  # those that always run on import
    assets: list[AssetUse] = field(default_factory=list)
    strings: set[str] = field(default_factory=set)  # which `__import__` might be given
    imports_by_name: bool = False


def scan(tree: ast.Module, package: str) -> Facts:
    scanner = _Scanner(tree, package)
    scanner.visit(tree)
    return scanner.facts


class _Scanner(ast.NodeVisitor):
    def __init__(self, tree: ast.Module, package: str) -> None:
        self.facts = Facts()
        self._package = package
        self._top_level = set(tree.body)
        self._kept = {
            statement.value: target.id
            for statement in tree.body
            if isinstance(statement, ast.Assign | ast.AnnAssign)
            for target in (
                statement.targets if isinstance(statement, ast.Assign) else [statement.target]
            )
            if isinstance(target, ast.Name)
        }
        self._meanings: dict[str, str] = {}  # the dotted name that each imported name stands for
        self._guarded = False
        for statement in tree.body:  # a function may stand above the import that it relies on
            if isinstance(statement, ast.Import | ast.ImportFrom):
                self.visit(statement)

    def visit_Import(self, node: ast.Import) -> None:
        for alias in node.names:
            self._imported(alias.name, node)
            root = alias.name.partition(".")[0]
            self._meanings[alias.asname or root] = alias.name if alias.asname else root

    def visit_ImportFrom(self, node: ast.ImportFrom) -> None:
        above = self._package.split(".")
        base = above[: len(above) - node.level + 1] if node.level else []
        module = ".".join(filter(None, [*base, node.module]))
        for alias in node.names:
            dotted = f"{module}.{alias.name}".lstrip(".")
            self._imported(dotted, node)
            self._meanings[alias.asname or alias.name] = dotted
            if dotted == "pillbox.*":
                self._meanings["assets"] = "pillbox.assets"

    def visit_If(self, node: ast.If) -> None:
        if isinstance(node.test, ast.Name) and node.test.id == "TYPE_CHECKING":
            for statement in node.orelse:
                self.visit(statement)
        else:
            self.generic_visit(node)

    def visit_Try(self, node: ast.Try) -> None:
        # A game that catches the error for a missing asset may name one that is missing.
        was_guarded = self._guarded
        self._guarded |= any(
            not handler.type or re.search(r"OSError|Exception", ast.unparse(handler.type))
            for handler in node.handlers
        )
        for statement in node.body:
            self.visit(statement)
        self._guarded = was_guarded
        for rest in (*node.handlers, *node.orelse, *node.finalbody):
            self.visit(rest)

    def visit_Call(self, node: ast.Call) -> None:
        if isinstance(node.func, ast.Name) and node.func.id == "__import__":
            self.facts.imports_by_name = True
        module, _, call = self._meaning(node.func).rpartition(".")
        if module == "pillbox.assets" and call in _ASSET_CALLS and not self._guarded:
            match [*node.args, *(each.value for each in node.keywords if each.arg == "name")]:
                case [ast.Constant(value=str(name)), *_]:
                    use = AssetUse(call, name, node.lineno, self._kept.get(node))
                    self.facts.assets.append(use)
        self.generic_visit(node)

    def visit_Constant(self, node: ast.Constant) -> None:
        if isinstance(node.value, str) and re.fullmatch(r"[\w.%{}]{1,80}", node.value):
            self.facts.strings.add(node.value)

    def visit_BinOp(self, node: ast.BinOp) -> None:
        self._continued(node.left)
        self.generic_visit(node)

    def visit_JoinedStr(self, node: ast.JoinedStr) -> None:
        if len(node.values) > 1:
            self._continued(node.values[0])
        self.generic_visit(node)

    def _continued(self, start: ast.expr) -> None:
        """Notes `"level" + n` and f"level{n}" in the form "level{}"."""
        if isinstance(start, ast.Constant) and isinstance(start.value, str):
            self.visit_Constant(ast.Constant(start.value + "{}"))

    def _imported(self, dotted: str, statement: ast.stmt) -> None:
        self.facts.imports.add(dotted)
        if statement in self._top_level:
            self.facts.first_imports.add(dotted)

    def _meaning(self, node: ast.expr) -> str:
        if isinstance(node, ast.Attribute):
            return f"{self._meaning(node.value)}.{node.attr}"
        return self._meanings.get(node.id, "") if isinstance(node, ast.Name) else ""
