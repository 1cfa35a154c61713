"""One module's running code, and what can be told of its names without running it."""

import ast
import re
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

Function = ast.FunctionDef | ast.AsyncFunctionDef
_AS_IS = re.compile(r"#\s*pillbox:\s*as is\b")
# What shows that an author has thought of a feature's absence.
_FALLS_BACK = re.compile(r"(Import|NotFound|Attribute|Name|Type|Implemented)Error|Exception")
_LOOKS_FIRST = {"hasattr", "implementation", "platform", "TYPE_CHECKING"}
_KINDS_MADE = {
    **{name: name for name in ("bytearray", "dict", "str")},
    "array.array": "array",
    "str.format": "str",
}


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
        self._kinds: dict[tuple[str, int], str] = {}
        self._imported: dict[str, str] = {}
        self._values: dict[str, list[ast.AST]] = defaultdict(list)  # all that each name is given
        for node, spot in self.spots.items():
            self._note_binding(node, spot.parent)

    def binds(self, name: str) -> bool:
        return name in self._values or name in self._imported

    def meaning(self, node: ast.AST) -> str:
        """Such as "random.choice" or "len". It is empty for what the module makes itself."""
        match node:
            case ast.Name(name) if name not in self._values:
                return self._imported.get(name, name)
            case ast.Attribute(holder, name) if dotted := self.meaning(holder):
                return f"{dotted}.{name}"
        return ""

    def kind(self, node: ast.AST, depth: int = 4) -> str:
        """The type that a value evidently has, for the few that matter. Else it is empty."""
        match node:
            case ast.Constant(str()):
                return "str"
            case ast.arg(_, ast.Name("str")) | ast.AnnAssign(_, ast.Name("str")):
                return "str"
            case ast.Call(ast.Attribute(_, "lower" | "upper" | "strip")):
                return "str"
            case ast.Dict() | ast.DictComp():
                return "dict"
            case ast.FunctionDef(decorator_list=[]) | ast.Lambda():
                return "function"
            case ast.ClassDef():
                return "class"
            case ast.Call(ast.Attribute(holder, method)) if kind := self.kind(holder, depth):
                return _KINDS_MADE.get(f"{kind}.{method}", "")
            case ast.Call(called):
                return _KINDS_MADE.get(self.meaning(called), "")
            case ast.Name() | ast.Attribute(ast.Name("self")) if depth:
                return self._kind_of_name(_spelling(node), depth - 1)
        return ""

    def _kind_of_name(self, name: str, depth: int) -> str:
        if (name, depth) not in self._kinds:
            values = self._values.get(name, ())
            kinds = {self.kind(each, depth) for each in values if not _is_none(each)}
            self._kinds[name, depth] = kinds.pop() if len(kinds) == 1 else ""
        return self._kinds[name, depth]

    def _note_binding(self, node: ast.AST, parent: ast.AST) -> None:
        match node:
            case ast.Import(aliases):
                for alias in aliases:
                    root = alias.name.partition(".")[0]
                    self._imported[alias.asname or root] = alias.name if alias.asname else root
            case ast.ImportFrom(module, aliases, level):
                for alias in aliases:
                    dotted = f"{'.' * level}{module}.{alias.name}"
                    self._imported[alias.asname or alias.name] = dotted
            case ast.Name(ctx=ast.Store()) | ast.Attribute(ast.Name("self"), _, ast.Store()):
                given = isinstance(parent, ast.Assign | ast.AnnAssign | ast.NamedExpr)
                value = vars(parent)["value"] if given else None
                self._values[_spelling(node)].append(value or parent)
            case ast.FunctionDef(name) | ast.AsyncFunctionDef(name) | ast.ClassDef(name):
                if not isinstance(parent, ast.ClassDef):
                    self._values[name].append(node)
            case ast.arg(name) | ast.ExceptHandler(name=str(name)):
                self._values[name].append(node)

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


def _spelling(node: ast.Name | ast.Attribute) -> str:
    return node.id if isinstance(node, ast.Name) else f"self.{node.attr}"


def _is_none(node: ast.AST) -> bool:
    return isinstance(node, ast.Constant) and node.value is None
