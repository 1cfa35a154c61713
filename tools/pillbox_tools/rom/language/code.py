"""One module's running code, and what can be told of its names without running it."""

import ast
import re
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from pillbox_compiler.marks import COMPREHENSIONS

Function = ast.FunctionDef | ast.AsyncFunctionDef
Variable = tuple[ast.AST, str]  # a scope, and a name in it
_AS_IS = re.compile(r"#\s*pillbox:\s*as is\b")
# What shows that an author has thought of a feature's absence.
_FALLS_BACK = re.compile(r"(Import|NotFound|Attribute|Name|Type|Implemented)Error|Exception")
_LOOKS_FIRST = {"hasattr", "implementation", "platform", "TYPE_CHECKING"}
# What `from typing import *` is taken to bring. Others, such as `Text`, may well be the game's.
_USUAL_TYPING = (
    *("Any", "Callable", "Dict", "Generic", "List", "Literal", "NamedTuple", "NewType", "Optional"),
    *("Protocol", "Set", "Tuple", "TypeVar", "TypedDict", "Union", "cast"),
)
_KINDS_MADE = {"array.array": "array", "bytearray": "bytearray"}


class Spot(NamedTuple):
    """Where a node stands."""

    parent: ast.AST
    functions: tuple[Function, ...] = ()  # from the outermost
    owner: ast.ClassDef | None = None
    guarded: bool = False  # the console may never get here, or the game expects a failure


class Code:
    def __init__(self, source: str) -> None:
        self.source = source
        self.tree = ast.parse(source)
        self.spots: dict[ast.AST, Spot] = dict(self._running())  # each parent before its children
        lines = enumerate(source.split("\n"), 1)
        self.lines_as_is = {number for number, line in lines if _AS_IS.search(line)}
        self._imported: dict[str, str] = {}
        self._given: dict[Variable, list[ast.AST]] = defaultdict(list)  # all that each is given
        self._outer_names = {
            (self.scopes(node)[0], name)
            for node in self.spots
            if isinstance(node, ast.Global | ast.Nonlocal)
            for name in node.names
        }
        for node, spot in self.spots.items():
            self._note_binding(node, spot.parent)
        self._bound = {name for _, name in self._given}

    def binds(self, node: ast.Name) -> bool:
        """Whether the name, where it stands, is one that this module assigns or imports."""
        return node.id in self._imported or not self.meaning(node)

    def meaning(self, node: ast.AST) -> str:
        """Such as "random.choice" or "len". It is empty for what the module makes itself."""
        match node:
            case ast.Name(name) if name not in self._bound or not self._values(node):
                return self._imported.get(name, name)
            case ast.Attribute(holder, name) if dotted := self.meaning(holder):
                return f"{dotted}.{name}"
        return ""

    def kind(self, node: ast.AST, depth: int = 2) -> str:
        """The type that a value evidently has, for the few that matter. Else it is empty."""
        match node:
            case ast.FunctionDef(decorator_list=[]) | ast.Lambda():
                return "function"
            case ast.Tuple():
                return "tuple"
            case ast.Call(called):
                return _KINDS_MADE.get(self.meaning(called), "")
            case ast.Name() | ast.Attribute(ast.Name("self")) if depth:
                values = (each for each in self._values(node) if not _is_none(each))
                first = self.kind(next(values, self.tree), depth - 1)
                if first and all(self.kind(each, depth - 1) == first for each in values):
                    return first
        return ""

    def scopes(self, node: ast.AST) -> list[ast.AST]:
        """Those whose names it sees, from the innermost to the module."""
        scopes: list[ast.AST] = []
        while (parent := self.spots[node].parent if node in self.spots else node) is not node:
            match parent:
                case ast.ClassDef():
                    is_inside = isinstance(node, ast.stmt) and not scopes
                case ast.FunctionDef() | ast.AsyncFunctionDef():
                    is_inside = isinstance(node, ast.stmt)
                case ast.Lambda(_, body):
                    is_inside = node is body
                case _:
                    is_inside = isinstance(parent, COMPREHENSIONS)
            if is_inside:
                scopes.append(parent)
            node = parent
        return [*scopes, self.tree]

    def _values(self, node: ast.Name | ast.Attribute) -> list[ast.AST]:
        """All that this variable is given, or this attribute of `self` within its class."""
        if isinstance(node, ast.Attribute):
            return self._given.get(self._attribute(node), [])
        found = (self._given.get((scope, node.id)) for scope in self.scopes(node))
        return next(filter(None, found), [])

    def _attribute(self, node: ast.Attribute) -> Variable:
        owner = self.spots[node].owner if node in self.spots else None
        return owner or self.tree, f"self.{node.attr}"

    def _note_binding(self, node: ast.AST, parent: ast.AST) -> None:
        value = parent
        if isinstance(parent, ast.Assign | ast.AnnAssign | ast.NamedExpr) and parent.value:
            value = parent.value
        match node:
            case ast.Import(aliases):
                for alias in aliases:
                    root = alias.name.partition(".")[0]
                    self._imported[alias.asname or root] = alias.name if alias.asname else root
            case ast.ImportFrom("typing", [ast.alias("*")], 0):
                self._imported = {name: f"typing.{name}" for name in _USUAL_TYPING} | self._imported
            case ast.ImportFrom(module, aliases, level):
                for alias in aliases:
                    dotted = f"{'.' * level}{module}.{alias.name}"
                    self._imported[alias.asname or alias.name] = dotted
            case ast.Attribute(ast.Name("self"), _, ast.Store()):
                self._given[self._attribute(node)].append(value)
            case ast.Name(name, ast.Store()):
                self._give(node, name, value)
            case ast.FunctionDef(name) | ast.AsyncFunctionDef(name) | ast.ClassDef(name):
                self._give(node, name, node)
            case ast.ExceptHandler(name=str(name)):
                self._give(node, name, node)
            case ast.arg(name):
                self._given[self.spots[parent].parent, name].append(node)

    def _give(self, node: ast.AST, name: str, value: ast.AST) -> None:
        scopes = self.scopes(node)
        if isinstance(self.spots[node].parent, ast.NamedExpr):
            scopes = [scope for scope in scopes if not isinstance(scope, COMPREHENSIONS)]
        scope = next((each for each in scopes if (each, name) not in self._outer_names), self.tree)
        self._given[scope, name].append(value)

    def _running(self) -> Iterator[tuple[ast.AST, Spot]]:
        """All but what is there for type checkers."""
        waiting: list[tuple[ast.AST, Spot]] = [(self.tree, Spot(self.tree))]
        while waiting:
            node, spot = waiting.pop()
            yield node, spot
            if isinstance(node, ast.Name | ast.Constant):
                continue
            functions = (*spot.functions, node) if isinstance(node, Function) else spot.functions
            owner = node if isinstance(node, ast.ClassDef) else spot.owner
            inner = Spot(node, functions, owner, spot.guarded or self._guards(node))
            children: list[object] = []
            for field in _running_fields(node):
                value = getattr(node, field, None)
                children += value if isinstance(value, list) else [value]
            waiting += [(each, inner) for each in reversed(children) if isinstance(each, ast.AST)]

    def _guards(self, node: ast.AST) -> bool:
        match node:
            case ast.Try(handlers=handlers):
                return any(not h.type or _FALLS_BACK.search(ast.unparse(h.type)) for h in handlers)
            case ast.If(ast.Compare(ast.Name("__name__"), [ast.Eq()], [ast.Constant("__main__")])):
                return True  # a game is imported, main.py too
            case ast.If(test) | ast.IfExp(test):
                return any(last_name(each) in _LOOKS_FIRST for each in ast.walk(test))
        return False


def words(text: str) -> frozenset[str]:
    return frozenset(text.split())


def last_name(node: ast.AST) -> str:
    """The `c` of `a.b.c`."""
    if isinstance(node, ast.Name):
        return node.id
    return node.attr if isinstance(node, ast.Attribute) else ""


def _running_fields(node: ast.AST) -> list[str]:
    if isinstance(node, ast.If) and last_name(node.test) == "TYPE_CHECKING":
        return ["orelse"] if isinstance(node.test, ast.Name) else ["test", "orelse"]
    return [field for field in node._fields if field not in ("annotation", "returns", "ctx")]


def _is_none(node: ast.AST) -> bool:
    return isinstance(node, ast.Constant) and node.value is None
