"""Makes sorts stable."""

import ast
import re

from pillbox_tools.rom.language.rules import Rules


class Sorting(Rules):
    topic = "sorting"

    def rewrite(self, node: ast.AST) -> None:
        match node:
            case ast.ClassDef():
                self._mirror_ranking(node)
            case ast.Name("sorted", ast.Load()) if self._means(node) and self._may_tie(node):
                self._rename(node, self._helper("stable_sorted"))
            case ast.Attribute(holder, "sort", ast.Load()) if self._may_tie(node):
                self._pass_through("sortable", holder)

    def _may_tie(self, sorter: ast.expr) -> bool:
        """Whether items that can be told apart may rank the same in this sort."""
        call = self._code.spots[sorter].parent
        if isinstance(call, ast.Call) and call.func is sorter and not self._context.has_rankings:
            return any(keyword.arg != "reverse" for keyword in call.keywords)
        return True

    def _mirror_ranking(self, node: ast.ClassDef) -> None:
        methods = {each.name for each in node.body if isinstance(each, ast.FunctionDef)}
        if methods & {"__lt__", "__gt__"} == {"__lt__"} and not node.bases:
            start = self._edits.span(node)[0]
            if heading := re.match(r"class +\w+(?=:)", self._edits.text(node)):
                span = start, start + len(heading[0].encode())
                self._edits.wrap(span, "", f"({self._helper('Mirrored')})")
