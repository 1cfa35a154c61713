"""Makes dicts keep their order, and refuses what the console's dicts cannot do."""

import ast
from functools import cached_property

from pillbox_tools.rom.language.code import last_name
from pillbox_tools.rom.language.dict_order import position
from pillbox_tools.rom.language.rules import Reasons, Rules

# Rows of the tables in console_library.py, which says what each is for.
MISSING_METHODS: dict[str, str] = {
    "move_to_end": "Write `table[key] = table.pop(key)`.",
}
IGNORED_METHODS: dict[str, str] = {
    "__missing__": "Use `collections.defaultdict`.",
}

_SET_SIGNS = ast.BitAnd | ast.BitOr | ast.BitXor | ast.Sub
_ORDERED_MAKERS = {
    "dict": "ordered",
    "dict.fromkeys": "ordered_keys",
}


class Dicts(Rules):
    topic = "dicts"

    def rewrite(self, node: ast.AST) -> None:
        if isinstance(node, ast.expr):
            self._adapt_dicts(node)

    def reasons(self, node: ast.stmt | ast.expr) -> Reasons:
        match node:
            case ast.Call():
                yield from self._arguments(node)
            case ast.Assign([ast.Subscript(_, ast.Slice())], value) if self._is_view(value):
                yield "a slice of a list takes only a list or a tuple there. Write `list(...)`."
            case ast.BinOp(a, sign, b) | ast.Compare(a, [ast.Eq() | ast.NotEq() as sign], [b]) if (
                self._is_view(a) or self._is_view(b)
            ) and isinstance(sign, _SET_SIGNS | ast.cmpop):
                yield "a dict's view is no set on the console. Write `set(table)`."

    @cached_property
    def _orders(self) -> set[object]:
        return set(self._context.orders)

    def _adapt_dicts(self, node: ast.expr) -> None:
        at = position(node)
        is_looped = ("order", at) in self._orders
        match node:
            case ast.Dict(keys, values) if is_looped or None in keys:
                if None in keys:
                    self._rebracket(node, f"{self._helper('ordered_of')}(", ")")
                else:
                    self._rebracket(node, f"{self._helper('ordered')}([", "])")
                after = self._edits.span(node)[0]
                for key, value in zip(keys, values, strict=True):
                    self._make_pair(key, value, after)
                    after = self._edits.span(value)[1]
            case ast.DictComp(key, value) if is_looped:
                self._rebracket(node, f"{self._helper('ordered')}([", "])")
                self._make_pair(key, value, 0)
            case ast.Call(called) if is_looped and self._means(called) in _ORDERED_MAKERS:
                self._rename(called, self._helper(_ORDERED_MAKERS[self._means(called)]))
            case ast.Name("dict") if is_looped:
                self._rename(node, self._helper("ordered"))
            case ast.Call(called) if is_looped and self._means(called) == "pillbox.save.load":
                self._pass_through("ordering", called)
            case ast.Compare(left) if ("compare", at) in self._orders:
                self._pass_through("comparable", left)
            case ast.Call(called, [sought, *_]) if ("compare", at) in self._orders:
                if last_name(called) not in self._context.defined:
                    self._pass_through("comparable", sought)
            case ast.BinOp(_, _, values) if ("format", at) in self._orders:
                self._pass_through("plain", values)
        if isinstance(node, ast.Call) and ("merge", at) in self._orders:
            if isinstance(node.func, ast.Attribute):
                self._pass_through("updatable", node.func.value)
            else:
                self._pass_through("pairs", node.args[0])

    def _make_pair(self, key: ast.expr | None, value: ast.expr, after: int) -> None:
        edits = self._edits
        if key:
            edits.wrap((edits.span(key)[0], edits.span(value)[1]), "(", ")")
            edits.replace(edits.find(":", edits.span(key)[1]), ",")
        else:
            edits.replace(edits.find("**", after), "*")
            self._pass_through("pairs", value)

    def _arguments(self, node: ast.Call) -> Reasons:
        match function := self._means(node.func), node.args:
            case "len" | "bool", [view] if self._is_view(view):
                yield f"the console cannot take `{function}` of a dict's view. Give it the dict."
            case "reversed", [items] if self._is_view(items) or self._code.kind(items) == "dict":
                yield "the console cannot reverse a dict. Write `reversed(list(...))`."

    def _is_view(self, node: ast.expr) -> bool:
        return self._method(node) in ("items", "keys", "values")
