"""Rewrites a module of the firmware so that it takes less heap and does the same."""

import ast
import re


def shrink(text: str, passing: bool) -> str:
    """`passing` is for a module that is freed again."""
    tree = _WithoutConst().visit(ast.parse(text))
    return ast.unparse(_BareTuples().visit(_LooseStrings().visit(tree) if passing else tree))


def flattened(text: str) -> str:
    """Source or a path with the drivers moved up into `firmware`, which saves a package."""
    return re.sub(r'(?<=firmware)[./]drivers\b|(?<=load\(")drivers\.', "", text)


class _WithoutConst(ast.NodeTransformer):
    """The compiler knows `const` without its import."""

    def visit_ImportFrom(self, node: ast.ImportFrom) -> ast.AST | None:
        return None if ast.unparse(node) == "from micropython import const" else node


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
