"""Rewrites a module of the firmware so that it takes less heap and does the same."""

import ast
import re
from collections.abc import Container, Mapping


def shrink(text: str, passing: bool, inlined: Mapping[str, str]) -> str:
    """`passing` is for a module that is freed again.

    `inlined` has the sources, by name, of SDK modules that take the place of their import.
    """
    tree = _Unqualified(inlined).visit(ast.parse(flattened(text)))
    tree.body = [new for old in tree.body for new in _without_import(old, inlined)]
    return ast.unparse(_BareTuples().visit(_LooseStrings().visit(tree) if passing else tree))


def flattened(text: str) -> str:
    """Source or a path with the drivers moved up into `firmware`, which saves a package."""
    return re.sub(r'(?<=firmware)[./]drivers\b|(?<=load\(")drivers\.', "", text)


def _without_import(statement: ast.stmt, inlined: Mapping[str, str]) -> list[ast.stmt]:
    match statement:
        case ast.ImportFrom("micropython", [ast.alias("const")]):  # the compiler knows it anyway
            return []
        case ast.ImportFrom("pillbox", [ast.alias(name)]) | ast.ImportFrom(str(name)):
            if text := inlined.get(name.removeprefix("pillbox.")):
                return ast.parse(shrink(text, False, {})).body
    return [statement]


class _Unqualified(ast.NodeTransformer):
    def __init__(self, modules: Container[str]) -> None:
        self._modules = modules

    def visit_Attribute(self, node: ast.Attribute) -> ast.AST:
        if isinstance(node.value, ast.Name) and node.value.id in self._modules:
            return ast.Name(node.attr, node.ctx)
        return self.generic_visit(node)


class _BareTuples(ast.NodeTransformer):
    """`a, b = b, a` makes no tuple on the console, but with the brackets of ast.unparse it does."""

    def visit_Assign(self, node: ast.Assign) -> ast.AST:
        if isinstance(node.value, ast.Tuple) and len(node.value.elts) > 1:
            node.value = ast.Name(ast.unparse(node.value)[1:-1], ast.Load())
        return node


class _LooseStrings(ast.NodeTransformer):
    """A short string stays on the heap for good, unless it stands in a tuple."""

    def visit_Constant(self, node: ast.Constant) -> ast.expr:
        if isinstance(node.value, str):
            return ast.Subscript(ast.Tuple([node], ast.Load()), ast.Constant(0), ast.Load())
        return node

    def visit_Expr(self, node: ast.Expr) -> ast.AST:
        return node if isinstance(node.value, ast.Constant) else self.generic_visit(node)

    def visit_Call(self, node: ast.Call) -> ast.AST:
        is_const = isinstance(node.func, ast.Name) and node.func.id == "const"
        return node if is_const else self.generic_visit(node)

    def visit_JoinedStr(self, node: ast.JoinedStr) -> ast.AST:
        return node
