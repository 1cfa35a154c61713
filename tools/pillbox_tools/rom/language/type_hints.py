"""Takes `typing` out of the code that runs. imports.py refuses the uses that remain."""

import ast

from pillbox_tools.rom.language.code import Code, last_name, words
from pillbox_tools.rom.language.edits import Edits
from pillbox_tools.rom.language.game import Context
from pillbox_tools.rom.language.imports import FOR_TYPES

_VARIABLES = words("ParamSpec TypeVar TypeVarTuple")
_MARKS = words("final no_type_check overload override runtime_checkable")
# These give a class nothing that it does not define itself.
_EMPTY_BASES = words("Callable Container Generic Hashable Iterable Protocol Sized TypedDict")
_BUILT_IN = words("Dict FrozenSet List Set Tuple Type")


def without_type_hints(code: Code, edits: Edits, context: Context) -> None:
    if (
        context.generics
        or context.typed_dicts
        or any(module in code.source for module in FOR_TYPES)
    ):
        _Hints(code, edits, context).take_out()


class _Hints:
    def __init__(self, code: Code, edits: Edits, context: Context) -> None:
        self._code, self._edits, self._context = code, edits, context
        self._done: set[ast.AST] = set()

    def take_out(self) -> None:
        for node, spot in self._code.spots.items():
            if isinstance(node, ast.ClassDef) and node.name in self._context.typed_dicts:
                for keyword in node.keywords:
                    self._edits.drop(self._edits.span(keyword))
            elif isinstance(node, ast.expr) and node not in self._done:
                if node in getattr(spot.parent, "decorator_list", ()):
                    self._decorator(node)
                elif node in getattr(spot.parent, "bases", ()):
                    self._base(node)
                else:
                    self._value(node, spot.parent)

    def _name(self, node: ast.expr) -> str:
        """Such as "Optional" for `typing.Optional[int]`. It is empty for what is not `typing`'s."""
        head = node.value if isinstance(node, ast.Subscript) else node
        module, _, name = self._context.unless_own(self._code.meaning(head)).rpartition(".")
        return name if module in FOR_TYPES else ""

    def _decorator(self, node: ast.expr) -> None:
        if self._name(node) in _MARKS:
            line = self._edits.line_start(node.lineno)
            self._edits.replace((line, self._edits.span(node)[1]), "")

    def _base(self, node: ast.expr) -> None:
        if self._name(node) in _EMPTY_BASES:
            self._done.update(ast.walk(node))
            self._edits.drop(self._edits.span(node))
        elif self._name(node) in _BUILT_IN or self._is_generic(node):
            self._replace(node, self._plain(node))
        else:
            self._done.update(ast.walk(node) if self._name(node) else ())

    def _value(self, node: ast.expr, parent: ast.AST) -> None:
        match node:
            case ast.Call(called, [kind, value]) if self._name(called) == "cast":
                self._cast(node, kind, value)
            case ast.Call(called) if self._name(called) in _VARIABLES:
                self._replace(node, "object")
            case ast.Call(called) if self._name(called) == "NewType":
                self._replace(node, "_py_types.same")
            case ast.Call(called) if self._name(called) == "assert_never":
                self._replace(called, "_py_types.assert_never")
            case ast.Call(called) if self._name(called) == "TypedDict":
                self._replace(node, "dict")
            case ast.Call(called) if last_name(called) in self._context.typed_dicts:
                self._replace(called, "dict")
            case ast.Attribute(_, "TYPE_CHECKING") if self._name(node):
                self._replace(node, "False")
            case ast.Subscript(_, _, ast.Load()) if self._name(node) or self._is_generic(node):
                self._replace(node, self._plain(node))
            case ast.Name() | ast.Attribute() if self._name(node) not in ("", "TYPE_CHECKING"):
                if self._name(node) in _BUILT_IN or _is_in_alias(parent):
                    self._replace(node, self._plain(node))

    def _cast(self, node: ast.Call, kind: ast.expr, value: ast.expr) -> None:
        edits = self._edits
        self._done.update([*ast.walk(node.func), *ast.walk(kind)])
        edits.rewrite((edits.span(node)[0], edits.find(",", edits.span(kind)[1])[1]), "(")
        edits.drop((edits.span(value)[1],) * 2)  # a last comma would make a tuple

    def _is_generic(self, node: ast.expr) -> bool:
        return isinstance(node, ast.Subscript) and last_name(node.value) in self._context.generics

    def _plain(self, node: ast.expr) -> str:
        """What `isinstance` would take in its place."""
        name = self._name(node)
        match node:
            case ast.Subscript(_, inner) if name in ("Optional", "Union"):
                kinds = [*map(self._plain, inner.elts if isinstance(inner, ast.Tuple) else [inner])]
                if name == "Optional":
                    kinds.append("None")
                return f"_py_types.union({', '.join(kinds)})"
            case ast.Constant(str()):  # the name of a class that is defined further down
                return "object"
            case ast.Subscript(head) if not name:
                return ast.unparse(head)
            case ast.BinOp(left, ast.BitOr(), right):
                return f"_py_types.union({self._plain(left)}, {self._plain(right)})"
        if name:
            return name.lower() if name in _BUILT_IN else "object"
        return ast.unparse(node)

    def _replace(self, node: ast.expr, text: str) -> None:
        self._done.update(ast.walk(node))
        self._edits.rename(node, text)


def _is_in_alias(parent: ast.AST) -> bool:
    return isinstance(parent, ast.Assign | ast.AnnAssign | ast.BinOp)
