"""What one module's text says by itself: which functions are `@compiled`, and their annotations."""

import ast
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

Function = ast.FunctionDef | ast.AsyncFunctionDef
SCOPES = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef, ast.Lambda)
COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)

RANGES = {
    "int": (-(2**31), 2**31 - 1),
    "uint32": (0, 2**32 - 1),
    "uint24": (0, 2**24 - 1),
    "int16": (-(2**15), 2**15 - 1),
    "uint16": (0, 2**16 - 1),
    "uint8": (0, 2**8 - 1),
}
SCALARS = (*RANGES, "float", "bool")
TYPECODES = {
    "Int8Array": "b",
    "Uint8Array": "B",
    "Int16Array": "h",
    "Uint16Array": "H",
    "Int32Array": "i",
    "Uint32Array": "I",
    "Float32Array": "f",
}
MACHINE_TYPES = {name: name for name in RANGES if name != "int"} | TYPECODES
MACHINE_TYPES |= {"Number": "number"}
_NAMED = (*SCALARS, "bytes", "bytearray")
_CONTAINERS = ("str", "list", "tuple", "dict", "set")


class Declared(NamedTuple):
    """An annotation that is checked, as `pillbox._annotations.check` takes it."""

    kind: str
    is_class: bool = False  # `kind` is then a name in the module


class Marked(NamedTuple):
    node: Function
    owner: ast.ClassDef | None  # of a method
    is_top_level: bool  # or a method of a class that is

    @property
    def name(self) -> str:
        return f"{self.owner.name}.{self.node.name}" if self.owner else self.node.name


def may_have_marks(text: str) -> bool:
    """Saves parsing most modules."""
    return "@compiled" in text or ".compiled" in text or "compiled as" in text


class Marks:
    def __init__(self, tree: ast.Module) -> None:
        self._spellings = set(_spellings(tree))
        self._tree = tree
        self.classes = [n for n in tree.body if isinstance(n, ast.ClassDef) and self.mark(n)]
        self.functions = list(self._functions(tree, None, True)) if self._spellings else []
        self._rebound = {name for node in tree.body for name in bound_names(node)}

    @cached_property
    def _checked_classes(self) -> set[str]:
        """A base from elsewhere, such as `Enum`, or a decorator may make it no class at all."""
        plain: set[str] = set()
        for node in self._tree.body:
            if isinstance(node, ast.ClassDef) and plain.issuperset(map(ast.unparse, node.bases)):
                others = [
                    getattr(d, "func", d) for d in node.decorator_list if d is not self.mark(node)
                ]
                if all(ast.unparse(each).endswith("dataclass") for each in others):
                    plain.add(node.name)
        return plain & {each.name for each in self.classes}

    def mark(self, node: Function | ast.ClassDef) -> ast.expr | None:
        return next((d for d in node.decorator_list if ast.unparse(d) in self._spellings), None)

    def declared(self, annotation: ast.expr | None) -> Declared | None:
        match annotation:
            case ast.Constant(str(text)):
                try:
                    return self.declared(ast.parse(text, mode="eval").body)
                except SyntaxError:
                    return None
            case ast.Name(name) if name in self._checked_classes:
                return Declared(name, is_class=True)
            case ast.Name(name) if name in MACHINE_TYPES:
                return Declared(MACHINE_TYPES[name])
            case ast.Name("AnyNumber"):
                return Declared("number")
            case ast.Name(name) if name in _NAMED and name not in self._rebound:
                return Declared(name)
            case ast.Name(name) | ast.Subscript(ast.Name(name)):
                if name in _CONTAINERS and name not in self._rebound:
                    return Declared(name, is_class=True)
            case ast.BinOp() if ast.unparse(annotation) in ("int | float", "float | int"):
                return Declared("number")
        return None

    def variables(self, function: Function) -> dict[str, Declared]:
        """The parameters and locals that are checked. A name's first annotation counts."""
        annotations = {each.arg: each.annotation for each in named_parameters(function)}
        for node in own_nodes(function):
            if isinstance(node, ast.AnnAssign) and isinstance(node.target, ast.Name):
                annotations[node.target.id] = annotations.get(node.target.id) or node.annotation
        found = {name: self._visible(each, function) for name, each in annotations.items()}
        return {name: declared for name, declared in found.items() if declared}

    def result(self, function: Function) -> Declared | None:
        if any(isinstance(node, ast.Yield | ast.YieldFrom) for node in own_nodes(function)):
            return None
        return self._visible(function.returns, function)

    def record_fields(self, node: ast.ClassDef) -> dict[str, Declared | None] | None:
        """Of a frozen dataclass that only holds its fields, so that it need not be on the heap."""
        others = [ast.unparse(each) for each in node.decorator_list if each is not self.mark(node)]
        plain = ("dataclass(frozen=True)", "dataclass(frozen=True, slots=True)")
        if len(others) != 1 or others[0].removeprefix("dataclasses.") not in plain or node.bases:
            return None
        if not only_holds_fields(node):
            return None
        fields = [each for each in node.body if isinstance(each, ast.AnnAssign)]
        kinds = {ast.unparse(each.target): self.declared(each.annotation) for each in fields}
        return {name: k if k and k.kind in SCALARS else None for name, k in kinds.items()} or None

    def _visible(self, annotation: ast.expr | None, function: Function) -> Declared | None:
        """A class cannot be checked for where a local hides its name."""
        declared = self.declared(annotation)
        if declared and declared.is_class and declared.kind in local_names(function):
            return None
        return declared

    def _functions(
        self, parent: ast.AST, owner: ast.ClassDef | None, is_top: bool
    ) -> Iterator[Marked]:
        for node in ast.iter_child_nodes(parent):
            if isinstance(node, Function) and (self.mark(node) or (owner and self.mark(owner))):
                yield Marked(node, owner, is_top and parent in (self._tree, owner))
            if isinstance(node, ast.ClassDef):
                yield from self._functions(node, node, parent is self._tree)
            elif not isinstance(node, ast.expr):
                yield from self._functions(
                    node, None if isinstance(node, Function) else owner, False
                )


def only_holds_fields(node: ast.ClassDef) -> bool:
    """Whether making an instance of this dataclass does nothing but store its arguments."""
    names = {name for statement in node.body for name in bound_names(statement)}
    special = {"__init__", "__new__", "__post_init__", "__setattr__", "__getattr__"}
    return names.isdisjoint(special) and not any(
        "ClassVar" in ast.unparse(each.annotation) or isinstance(each.value, ast.Call)
        for each in node.body
        if isinstance(each, ast.AnnAssign)
    )


def _spellings(tree: ast.Module) -> Iterator[str]:
    for node in tree.body:
        match node:
            case ast.ImportFrom("pillbox", aliases, 0):
                yield from (a.asname or "compiled" for a in aliases if a.name in ("compiled", "*"))
            case ast.Import(aliases):
                yield from (
                    f"{a.asname or a.name}.compiled" for a in aliases if a.name == "pillbox"
                )


def named_parameters(function: Function) -> list[ast.arg]:
    return [*function.args.posonlyargs, *function.args.args, *function.args.kwonlyargs]


def parameters(function: Function) -> list[str]:
    every = [*named_parameters(function), function.args.vararg, function.args.kwarg]
    return [each.arg for each in every if each]


def own_nodes(function: Function) -> Iterator[ast.AST]:
    """Those of its body that run, in the order of the text, but not what inner scopes hold."""
    waiting: list[ast.AST] = [*reversed(function.body)]
    while waiting:
        yield (node := waiting.pop())
        if not isinstance(node, SCOPES):
            annotation = node.annotation if isinstance(node, ast.AnnAssign) else None
            waiting += reversed([n for n in ast.iter_child_nodes(node) if n is not annotation])


def bound_names(node: ast.AST) -> Iterator[str]:
    """The names that this binds in the scope where it stands, once for each binding."""
    waiting = [node]
    while waiting:
        match node := waiting.pop():
            case ast.FunctionDef(name) | ast.AsyncFunctionDef(name) | ast.ClassDef(name):
                yield name
            case ast.Name(name, ast.Store() | ast.Del()) | ast.ExceptHandler(name=str(name)):
                yield name
            case ast.alias(name, other):
                yield other or name.partition(".")[0]
        if not isinstance(node, SCOPES):
            own_target = node.target if isinstance(node, ast.comprehension) else None
            waiting += [child for child in ast.iter_child_nodes(node) if child is not own_target]


def target_names(target: ast.expr) -> list[str]:
    """The variables that an assignment to this surely sets."""
    match target:
        case ast.Name(name):
            return [name]
        case ast.Tuple(parts) | ast.List(parts):
            return [name for part in parts for name in target_names(part)]
        case ast.Starred(inner):
            return target_names(inner)
    return []


def local_names(function: Function) -> set[str]:
    names = {name for statement in function.body for name in bound_names(statement)}
    shared = [node.names for node in own_nodes(function) if isinstance(node, ast.Global)]
    return names.union(parameters(function)).difference(*shared)


def is_native(function: Function) -> bool:
    """Viper gives annotations its own meaning."""
    return any(ast.unparse(each).startswith("micropython.") for each in function.decorator_list)


def is_checked_return(node: ast.Return) -> bool:
    return node.value is not None and ast.unparse(node.value) != "NotImplemented"
