"""Writes f-strings as calls of `format`.

MicroPython does the same, but by guesswork on the text: a colon or a bracket in a quoted string
defeats it, as do `{x = }`, a nested f-string, and braces in a string that is joined on.
"""

import ast

from pillbox_tools.rom.language.edits import Edits


def without_fstrings(source: str, tree: ast.Module) -> str:
    edits = Edits(source)
    waiting: list[ast.AST] = [tree]
    while waiting:
        node = waiting.pop()
        if isinstance(node, ast.JoinedStr):
            span, breaks = edits.span(node), "\n" * edits.text(node).count("\n")
            edits.replace(span, ast.unparse(_Formats().visit(node))[:-1] + breaks + ")")
        else:
            waiting += ast.iter_child_nodes(node)
    return edits.result()


class _Formats(ast.NodeTransformer):
    def visit_JoinedStr(self, node: ast.JoinedStr) -> ast.Call:
        values: list[ast.expr] = []
        template = ast.Constant(self._template(node, values))
        return ast.Call(ast.Attribute(template, "format", ast.Load()), values, [])

    def _template(self, node: ast.JoinedStr, values: list[ast.expr]) -> str:
        text = ""
        for part in node.values:
            match part:
                case ast.Constant(str(words)):
                    text += words.replace("{", "{{").replace("}", "}}")
                case ast.FormattedValue(value, conversion, spec):
                    values.append(self.visit(value))
                    text += "{" + (f"!{chr(conversion)}" if conversion > 0 else "")
                    if isinstance(spec, ast.JoinedStr):
                        text += ":" + self._template(spec, values)
                    text += "}"
        return text
