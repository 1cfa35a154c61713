"""The rewrites and refusals for enumerations, dataclasses and named tuples."""

import ast
import re

from pillbox_tools.rom.language.code import last_name
from pillbox_tools.rom.language.rules import Reasons, Rules
from pillbox_tools.rom.language.survey import last_name_meant

_RANKINGS = ast.Lt | ast.LtE | ast.Gt | ast.GtE
_NAMED_TUPLE = "typing.NamedTuple"
_TUPLE_MAKERS = ("collections.namedtuple", _NAMED_TUPLE)


class Records(Rules):
    topic = "records"

    def rewrite(self, node: ast.AST) -> None:
        if isinstance(node, ast.ClassDef):
            self._describe_class(node)
            for base in node.bases:
                if isinstance(base, ast.Call) and self._means(base.func) in _TUPLE_MAKERS:
                    self._wrap(base, f"{self._helper('as_base', '_named_tuples')}(", ")")
        elif isinstance(node, ast.expr) and self._means(node) == _NAMED_TUPLE:
            self._rename(node, self._helper("NamedTuple", "_named_tuples"))
        elif isinstance(node, ast.expr):
            if self._context.enums:
                self._adapt_enums(node, self._code.spots[node].owner)
            if self._context.int_enums and not self._stands_under(node, "viper"):
                self._let_members_rank(node)
            if self._context.has_str_enums:
                self._let_members_join(node)

    def reasons(self, node: ast.stmt | ast.expr) -> Reasons:
        if isinstance(node, ast.ClassDef):
            yield from self._class(node)

    def _class(self, node: ast.ClassDef) -> Reasons:
        enums = self._context.enums
        if node.name in enums and node.bases:
            if last_name_meant(self._code, node.bases[0]) not in enums:
                yield "an enumeration's first base must be one too. Use `IntEnum` or `StrEnum`."
            if any(getattr(each, "name", "") == "__new__" for each in node.body):
                yield "the console does not call an enumeration's `__new__`. Define `__init__`."

    def _adapt_enums(self, node: ast.expr, owner: ast.ClassDef | None) -> None:
        """An enumeration is not its members' class: see sdk/stdlib/enum.py."""
        enums = self._context.enums
        tested: list[ast.expr] = []
        match node:
            case ast.Call(ast.Name("isinstance" | "issubclass") as called, [subject, kinds]):
                tested = [*(kinds.elts if isinstance(kinds, ast.Tuple) else [kinds])]
                if called.id == "issubclass":
                    tested.append(subject)
            case ast.Compare(ast.Call(ast.Name("type")) | ast.Attribute(_, "__class__"), _, kinds):
                tested = kinds
            case ast.Compare():
                self._compare_members(node)
            case ast.Name("classmethod") if owner and owner.name in enums:
                self._rename(node, self._helper("enum_method"))
            case ast.Call(ast.Name("type"), [ast.Name("self")]) | ast.Attribute(
                ast.Name("self"), "__class__"
            ) if owner and owner.name in enums:
                if not isinstance(self._parent(node), ast.Compare):
                    self._edits.wrap(self._edits.span(node), "", "._enum_")
        for kind in tested:
            if last_name_meant(self._code, kind) in enums:
                self._pass_through("class_of", kind)

    def _compare_members(self, node: ast.Compare) -> None:
        """`is` is several times as quick, since `==` looks on both sides for an `__eq__`."""
        for left, sign, right in _comparisons(node):
            if isinstance(sign, ast.Eq | ast.NotEq) and _holder(right) in self._context.exact_enums:
                token, word = ("==", " is ") if isinstance(sign, ast.Eq) else ("!=", " is not ")
                self._edits.replace(self._edits.find(token, self._edits.span(left)[1]), word)

    def _let_members_rank(self, node: ast.expr) -> None:
        """MicroPython's int takes no IntEnum's member on the right of `<` and the like."""
        match node:
            case ast.Compare():
                for left, sign, right in _comparisons(node):
                    is_number = _holder(right) in self._context.int_enums or self._is_int(left)
                    if isinstance(sign, _RANKINGS) and is_number and not self._is_int(right):
                        self._wrap(right, "+(", ")")
            case ast.Call(called, [_, divisor]) if self._means(called) == "divmod":
                if not self._is_int(divisor) and not isinstance(divisor, ast.Starred):
                    self._wrap(divisor, "+(", ")")
            case ast.Call(called, arguments) if self._means(called) in ("max", "min"):
                if not (self._stands_under(node, "compiled") or all(map(self._is_int, arguments))):
                    self._rename(called, self._helper(f"{self._means(called)}_of"))

    def _let_members_join(self, node: ast.expr) -> None:
        match node:
            case ast.Call(ast.Attribute(ast.Call(ast.Name("super")))):
                return
            case ast.Call(ast.Attribute(holder, "join"), [items], []):
                if isinstance(items, ast.GeneratorExp):  # which the compiler takes only as it was
                    self._rebracket(items, "([", "])")
                self._pass_through("joiner", holder)

    def _describe_class(self, node: ast.ClassDef) -> None:
        """Lists its members or fields, since MicroPython keeps no order and no annotations."""
        decorators = [
            each.func if isinstance(each, ast.Call) else each for each in node.decorator_list
        ]
        is_dataclass = "dataclass" in (last_name_meant(self._code, each) for each in decorators)
        statements: list[ast.stmt]
        if node.name in self._context.enums:
            statements = [each for each in node.body if _assigned(each)]
            names = [name for each in statements for name in _assigned(each)]
            members = [name for name in names if not re.fullmatch(r"_.*__.*|__.*|_.+_", name)]
            description = f"_order_ = {' '.join(members)!r}; "
        elif is_dataclass or _NAMED_TUPLE in map(self._means, node.bases):
            fields = [each for each in node.body if isinstance(each, ast.AnnAssign)]
            fields = [each for each in fields if "ClassVar" not in ast.unparse(each.annotation)]
            statements = [*fields]
            description = f"_fields_ = {tuple(last_name(each.target) for each in fields)!r}; "
        else:
            return
        if statements:
            self._edits.lead(self._edits.span(statements[0])[0], description)


def _comparisons(node: ast.Compare) -> list[tuple[ast.expr, ast.cmpop, ast.expr]]:
    return list(zip([node.left, *node.comparators], node.ops, node.comparators, strict=False))


def _holder(node: ast.expr) -> str:
    """The `State` of `State.OVER`."""
    if isinstance(node, ast.Attribute) and not node.attr.startswith("_"):
        return last_name(node.value)
    return ""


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
