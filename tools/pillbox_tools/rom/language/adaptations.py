"""Rewrites the everyday forms that MicroPython lacks, with the help of sdk/stdlib/_adapted.py."""

import ast
import re
from itertools import pairwise

from pillbox_tools.rom.language.code import Code, last_name, words
from pillbox_tools.rom.language.dict_order import position
from pillbox_tools.rom.language.edits import Edits
from pillbox_tools.rom.language.game import Context
from pillbox_tools.rom.language.survey import last_name_meant

HELPERS = "_adapted"
# The console raises the second for the first.
BROADER_ERRORS = {
    **dict.fromkeys(("FileExistsError", "FileNotFoundError", "IOError"), "OSError"),
    "ModuleNotFoundError": "ImportError",
    "RecursionError": "RuntimeError",
    "UnicodeDecodeError": "UnicodeError",
    "json.JSONDecodeError": "ValueError",
}
CONTAINERS = words("dict frozenset list set tuple type collections.defaultdict collections.deque")
_ORDERED_MAKERS = {
    "dict": "ordered",
    "dict.fromkeys": "ordered_keys",
    "json.load": "ordered_load",
    "json.loads": "ordered_loads",
}


class Adapter:
    def __init__(self, code: Code, edits: Edits, context: Context) -> None:
        self._code, self._edits, self._context = code, edits, context
        self._orders = set(context.orders)
        self._import_at = self._room_for_an_import()
        self._helped = False

    def adapt(self) -> None:
        for node, spot in self._code.spots.items():
            if isinstance(node, ast.ClassDef):
                self._describe_class(node)
                self._mirror_ranking(node)
            elif isinstance(node, ast.ExceptHandler):
                self._adapt_handler(node)
            elif isinstance(node, ast.expr) and node.lineno not in self._code.lines_as_is:
                self._adapt_dicts(node)
                self._adapt_sequences(node)
                if self._context.enums:
                    self._adapt_enums(node, spot.owner)
        if self._helped and self._import_at:
            start, separator = self._import_at
            self._edits.lead(start, f"import {HELPERS}{separator}")

    def _room_for_an_import(self) -> tuple[int, str] | None:
        """In front of the first statement, or else on a line above it."""
        first = next(iter(self._code.tree.body), None)
        if first and not hasattr(first, "body") and not isinstance(first, ast.Match):
            return self._edits.span(first)[0], "; "
        return (0, " ") if re.match(r"[ \t]*[#\n]", self._code.source) else None

    def _means(self, node: ast.expr) -> str:
        return self._context.unless_own(self._code.meaning(node))

    def _helper(self, name: str) -> str:
        self._helped = True
        return f"{HELPERS}.{name}" if self._import_at else f'__import__("{HELPERS}").{name}'

    def _pass_through(self, helper: str, node: ast.expr) -> None:
        if not isinstance(node, ast.Starred):
            self._edits.wrap(self._edits.span(node), f"{self._helper(helper)}(", ")")

    def _rename(self, node: ast.expr, text: str) -> None:
        breaks = "\n" * self._edits.text(node).count("\n")
        self._edits.replace(self._edits.span(node), f"({text}{breaks})" if breaks else text)

    def _rebracket(self, node: ast.expr, opening: str, closing: str) -> None:
        start, end = self._edits.span(node)
        self._edits.replace((start, start + 1), opening)
        self._edits.replace((end - 1, end), closing)

    def _adapt_handler(self, node: ast.ExceptHandler) -> None:
        if not node.type:  # it would swallow the one Ctrl-C with which a PC takes over the console
            start = self._edits.span(node)[0]
            self._edits.replace((start, start + len("except")), "except Exception")
            return
        for caught in node.type.elts if isinstance(node.type, ast.Tuple) else [node.type]:
            if broader := BROADER_ERRORS.get(self._means(caught)):
                self._rename(caught, broader)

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

    def _adapt_sequences(self, node: ast.expr) -> None:
        match node:
            case ast.Subscript(holder, ast.Slice(step=ast.expr()), ast.Load()):
                self._pass_through("steppable", holder)
            case ast.Subscript(holder, _, ast.Load()) if self._means(holder) in CONTAINERS:
                self._rename(node, self._edits.text(holder))  # as in `Grid = list[list[int]]`
            case ast.Name("sorted", ast.Load()) if self._means(node) and self._may_tie(node):
                self._rename(node, self._helper("stable_sorted"))
            case ast.Attribute(holder, "sort", ast.Load()) if self._may_tie(node):
                self._pass_through("sortable", holder)
            case ast.BinOp(ast.Constant(str(text)), ast.Mod(), values):
                # To MicroPython's `%`, a named tuple is one value.
                fields = re.findall(r"%[^(]", text.replace("%%", ""))
                if len(fields) > 1 and not isinstance(values, ast.Tuple):
                    self._edits.wrap(self._edits.span(values), f"{self._helper('tuple_of')}(*", ")")
            case ast.Call(ast.Attribute(holder, "center")):
                self._pass_through("centerable", holder)
            case ast.List(parts, ast.Load()) | ast.Tuple(parts, ast.Load()) | ast.Set(parts):
                if any(isinstance(part, ast.Starred) for part in parts):
                    helper = f"{type(node).__name__.lower()}_of"
                    if isinstance(node, ast.Tuple) and not _is_bracketed(self._edits.text(node)):
                        self._pass_through(helper, node)
                    else:
                        self._rebracket(node, f"{self._helper(helper)}(", ")")

    def _may_tie(self, sorter: ast.expr) -> bool:
        """Whether items that can be told apart may rank the same in this sort."""
        call = self._code.spots[sorter].parent
        if isinstance(call, ast.Call) and call.func is sorter and not self._context.has_rankings:
            return any(keyword.arg != "reverse" for keyword in call.keywords)
        return True

    def _adapt_enums(self, node: ast.expr, owner: ast.ClassDef | None) -> None:
        """An enumeration is not its members' class: see sdk/stdlib/enum.py."""
        enums = self._context.enums
        tested: list[ast.expr] = []
        match node:
            case ast.Call(ast.Name("isinstance" | "issubclass") as called, [subject, kinds]):
                tested = [*(kinds.elts if isinstance(kinds, ast.Tuple) else [kinds])]
                tested += [subject] * (called.id == "issubclass")
            case ast.Compare(ast.Call(ast.Name("type")) | ast.Attribute(_, "__class__"), _, kinds):
                tested = kinds
            case ast.Compare():
                self._compare_members(node)
            case ast.Name("classmethod") if owner and owner.name in enums:
                self._rename(node, self._helper("enum_method"))
            case ast.Call(ast.Name("type"), [ast.Name("self")]) | ast.Attribute(
                ast.Name("self"), "__class__"
            ) if owner and owner.name in enums:
                if not isinstance(self._code.spots[node].parent, ast.Compare):
                    self._edits.wrap(self._edits.span(node), "", "._enum_")
        for kind in tested:
            if last_name_meant(self._code, kind) in enums:
                self._pass_through("class_of", kind)

    def _compare_members(self, node: ast.Compare) -> None:
        sides = pairwise([node.left, *node.comparators])
        for sign, (left, right) in zip(node.ops, sides, strict=True):
            is_member = isinstance(right, ast.Attribute) and not right.attr.startswith("_")
            holder = last_name(vars(right)["value"]) if is_member else ""
            if isinstance(sign, ast.Lt | ast.LtE | ast.Gt | ast.GtE):
                if holder in self._context.int_enums:  # an int takes no subclass on its right
                    self._edits.wrap(self._edits.span(right), "+")
            elif isinstance(sign, ast.Eq | ast.NotEq) and holder in self._context.exact_enums:
                # Several times as quick, since `==` looks on both sides for an `__eq__`.
                token, word = ("==", " is ") if isinstance(sign, ast.Eq) else ("!=", " is not ")
                self._edits.replace(self._edits.find(token, self._edits.span(left)[1]), word)

    def _mirror_ranking(self, node: ast.ClassDef) -> None:
        methods = {each.name for each in node.body if isinstance(each, ast.FunctionDef)}
        if methods & {"__lt__", "__gt__"} == {"__lt__"} and not node.bases:
            start = self._edits.span(node)[0]
            if heading := re.match(r"class +\w+(?=:)", self._edits.text(node)):
                span = start, start + len(heading[0].encode())
                self._edits.wrap(span, "", f"({self._helper('Mirrored')})")

    def _describe_class(self, node: ast.ClassDef) -> None:
        """Lists its members or fields, since MicroPython keeps no order and no annotations."""
        decorators = [
            each.func if isinstance(each, ast.Call) else each for each in node.decorator_list
        ]
        statements: list[ast.stmt]
        if node.name in self._context.enums:
            statements = [each for each in node.body if _assigned(each)]
            names = [name for each in statements for name in _assigned(each)]
            members = [name for name in names if not re.fullmatch(r"__.*|_.+_", name)]
            description = f"_order_ = {' '.join(members)!r}; "
        elif "dataclass" in (last_name_meant(self._code, each) for each in decorators):
            fields = [each for each in node.body if isinstance(each, ast.AnnAssign)]
            fields = [each for each in fields if "ClassVar" not in ast.unparse(each.annotation)]
            statements = [*fields]
            description = f"_fields_ = {tuple(last_name(each.target) for each in fields)!r}; "
        else:
            return
        if statements:
            self._edits.lead(self._edits.span(statements[0])[0], description)


def _assigned(statement: ast.stmt) -> list[str]:
    match statement:
        case ast.Assign(_, ast.Lambda() | ast.Call(ast.Name("property"))):
            return []
        case ast.Assign(targets):
            names = (each for target in targets for each in ast.walk(target))
            return [each.id for each in names if isinstance(each, ast.Name)]
        case ast.AnnAssign(ast.Name(name), _, ast.expr()):
            return [name]
    return []


def _is_bracketed(tuple_text: str) -> bool:
    """Unlike `(a), *(b)`."""
    called = ast.parse(f"(f {tuple_text})", mode="eval") if tuple_text.startswith("(") else None
    return bool(called and isinstance(called.body, ast.Call))
