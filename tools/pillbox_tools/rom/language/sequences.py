"""Rewrites what MicroPython's lists, tuples and ranges lack or do otherwise."""

import ast

from pillbox_tools.rom.language.code import last_name, words
from pillbox_tools.rom.language.rules import Rules

_LAZY = words("chain enumerate filter items keys map range reversed values zip")
_HAVE_EFFECTS = ast.Call | ast.NamedExpr | ast.Await | ast.Yield | ast.YieldFrom
_OPERATORS: dict[type[ast.operator], tuple[str, str]] = {
    ast.Mult: ("*", "__mul__"),
    ast.Div: ("/", "__truediv__"),
    ast.FloorDiv: ("//", "__floordiv__"),
    ast.Mod: ("%", "__mod__"),
}


class Sequences(Rules):
    topic = "sequences"

    def rewrite(self, node: ast.AST) -> None:
        match node:
            case ast.Subscript():
                self._adapt_slice(node)
            case ast.Name("sorted", ast.Load()) if self._means(node):
                self._rename(node, self._helper("stable_sorted", "sorting"))
            case ast.List(parts, ast.Load()) | ast.Tuple(parts, ast.Load()):
                if any(isinstance(part, ast.Starred) for part in parts):
                    self._unpack(node)
            case ast.AugAssign():
                self._adapt_in_place(node)
            case ast.BinOp(left, ast.Add()) if self._context.has_tuple_classes:
                if self._code.kind(left) == "tuple":
                    self._pass_through("added", node)
                    self._edits.replace(self._edits.find("+", self._edits.span(left)[1]), ",")
            case ast.Compare(left, [ast.Eq() | ast.NotEq()], [right]):
                if self._is_range(left) or self._is_range(right):
                    self._pass_through("comparable", left)
                    self._pass_through("comparable", right)

    def _is_range(self, node: ast.expr) -> bool:
        return isinstance(node, ast.Call) and self._means(node.func) == "range"

    def _adapt_slice(self, node: ast.Subscript) -> None:
        match node.slice, self._parent(node):
            case ast.Slice(step=None), ast.Assign(_, value) if value is not node:
                needs_help = self._is_no_list(value)
            case ast.Slice(step=step), _:
                needs_help = bool(step)
            case index, _:
                needs_help = isinstance(index, ast.Call) and self._means(index.func) == "slice"
        if needs_help:
            helper = "steppable" if isinstance(node.ctx, ast.Load) else "changeable"
            self._wrap(node.value, f"{self._helper(helper, 'slices')}((", "))")

    def _is_no_list(self, value: ast.expr) -> bool:
        """A slice of MicroPython's list can be given only a list or a tuple."""
        match value:
            case ast.GeneratorExp() | ast.Constant(str()):
                return True
            case ast.Call(called):
                return last_name(called) in _LAZY
        return False

    def _unpack(self, node: ast.List | ast.Tuple) -> None:
        helper = f"{type(node).__name__.lower()}_of"
        if isinstance(node, ast.Tuple) and not _is_bracketed(self._edits.text(node)):
            self._pass_through(helper, node)
        else:
            self._rebracket(node, f"{self._helper(helper)}(", ")")

    def _adapt_in_place(self, node: ast.AugAssign) -> None:
        """MicroPython's `*=` makes a new list, and misses `__mul__` in a subclass of tuple."""
        if any(isinstance(each, _HAVE_EFFECTS) for each in ast.walk(node.target)):
            return
        target = ast.unparse(node.target)
        sign, method = _OPERATORS.get(type(node.op), ("", ""))
        is_quick = self._stands_under(node, "compiled", "native", "viper")  # too quick for a test
        if method in self._context.subclass_methods:  # else the two forms do the same
            end = self._edits.span(node.target)[1]
            self._edits.replace(self._edits.find(f"{sign}=", end), f"= {target} {sign}")
            self._wrap(node.value, "(", ")")
        if sign == "*" and _may_be_count(node.value) and not is_quick:
            times = f"{self._helper('Times', 'lists')}({ast.unparse(node.value)})"
            test = f"{target}.__class__ is {self._helper('LIST', 'lists')}"
            self._wrap(node.value, f"({times} if {test} else (", "))")


def _may_be_count(node: ast.expr) -> bool:
    match node:
        case ast.Constant(value):
            return isinstance(value, int)
        case ast.BinOp(left, sign, right):
            return not isinstance(sign, ast.Div) and _may_be_count(left) and _may_be_count(right)
        case ast.Call(ast.Name("len"), [inner]):
            return _may_be_count(inner)
    return isinstance(node, ast.Name | ast.Attribute)


def _is_bracketed(tuple_text: str) -> bool:
    """Unlike `(a), *(b)`."""
    called = ast.parse(f"(f {tuple_text})", mode="eval") if tuple_text.startswith("(") else None
    return bool(called and isinstance(called.body, ast.Call))
