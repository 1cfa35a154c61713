"""Supplies the built-in functions, and the keywords of them, that MicroPython lacks."""

import ast

from pillbox_tools.rom.language.code import last_name, words
from pillbox_tools.rom.language.rules import Rules

# Each with its helper's topic and name.
SUPPLIED = {
    "ascii": ("encodings", "ascii_repr"),
    "format": ("formats", "format_value"),
    "vars": ("vars", "attributes"),
    "str.maketrans": ("text", "make_table"),
}
# Their parameters, which MicroPython takes only by position.
_PARAMETERS = {
    "complex": "real imag",
    "int": "x base",
    "pow": "base exp mod",
    "property": "fget fset fdel",
    "round": "number ndigits",
    "sum": "iterable start",
}
_WITH_ENCODING = {"bytearray": "to_bytearray", "bytes": "to_bytes", "str": "to_text"}
_CHANGE_A_DICT = words("clear pop setdefault update")


class BuiltIns(Rules):
    topic = "calls"

    def rewrite(self, node: ast.AST) -> None:
        if not isinstance(node, ast.Name | ast.Attribute) or not isinstance(node.ctx, ast.Load):
            return
        name, call = self._means(node), self._call_of(node)
        if name == "vars" and call and self._is_changed(call):
            self._rename(node, self._helper("Attributes", "attributes"))
        elif name in SUPPLIED:
            topic, helper = SUPPLIED[name]
            self._rename(node, self._helper(helper, topic))
        elif isinstance(node, ast.Attribute) and node.attr == "__dict__" and self._is_changed(node):
            self._wrap(node, f"{self._helper('Attributes', 'attributes')}(", ")")
            self._drop_attribute(node)
        elif call:
            self._adapt_call(name, call)

    def _is_changed(self, attributes: ast.expr) -> bool:
        """MicroPython's `__dict__` is a copy, which cannot be."""
        match self._parent(attributes):
            case ast.Subscript(holder, _, ast.Store() | ast.Del()):
                return holder is attributes
            case parent:
                return last_name(parent) in _CHANGE_A_DICT

    def _adapt_call(self, name: str, call: ast.Call) -> None:
        count = len(call.args) + len(call.keywords)
        if name in _PARAMETERS and call.keywords:
            self._give_by_position(name, call)
        elif name in _WITH_ENCODING and (count > 1 or call.keywords):
            self._rename(call.func, self._helper(_WITH_ENCODING[name], "encodings"))
        elif name == "int.from_bytes" and (call.keywords or count == 1):
            self._rename(call.func, self._helper("from_bytes", "numbers"))
        elif name == "zip" and call.keywords:
            self._rename(call.func, self._helper("zip_strictly"))
        elif name == "iter" and count == 2:
            self._rename(call.func, self._helper("call_until"))
        elif name == "slice":
            self._rename(call.func, self._helper("make_slice", "slices"))
        elif name == "print":
            for keyword in call.keywords:
                if keyword.arg == "flush":
                    self._edits.drop(self._edits.span(keyword))
        if name == "round" and count == 2:
            self._rename(call.func, self._helper("round_to", "rounding"))

    def _give_by_position(self, name: str, call: ast.Call) -> None:
        names = _PARAMETERS[name].split()
        given = [keyword.arg for keyword in call.keywords]
        if given == names[len(call.args) :][: len(given)]:
            for keyword in call.keywords:
                self._drop_name(keyword)
        elif name != "round":  # whose helper takes keywords
            self._wrap(call.func, f"{self._helper('with_keywords')}(", f", {tuple(names)!r})")
