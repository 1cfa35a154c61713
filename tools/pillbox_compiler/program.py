"""What the names in a set of modules stand for, as far as can be told without running them.

A name is *fixed* if one statement at the top level of its module binds it, and nothing else does.
"""

import ast
import copy
import math
import operator
from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

from pillbox_compiler import marks
from pillbox_compiler.changes import Changes
from pillbox_compiler.marks import Declared, Marked, Marks

_CHANGE_ANY_GLOBAL = {"globals", "exec", "locals", "vars"}
_HARMLESS = ("eq", "order", "repr", "slots", "unsafe_hash")  # options of `dataclass`
_MOST_STEPS = 30  # from one name to the next, in finding what it stands for
_ARITHMETIC: dict[type, Callable[..., Any]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.FloorDiv: operator.floordiv,
    ast.Mod: operator.mod,
    ast.Pow: operator.pow,
    ast.LShift: operator.lshift,
    ast.RShift: operator.rshift,
    ast.BitAnd: operator.and_,
    ast.BitOr: operator.or_,
    ast.BitXor: operator.xor,
    ast.USub: operator.neg,
    ast.UAdd: operator.pos,
    ast.Invert: operator.invert,
}


class Source(NamedTuple):
    file: str  # as tracebacks name it
    text: str


class _Substitution(ast.NodeTransformer):
    def __init__(self, constants: Mapping[str, ast.expr]) -> None:
        self._constants = constants

    def visit_Name(self, node: ast.Name) -> ast.expr:
        return self._constants.get(node.id, node)

    def visit_Attribute(self, node: ast.Attribute) -> ast.expr:
        is_folded = ast.unparse(node) in ("math.pi", "math.tau", "math.e")
        return ast.Constant(getattr(math, node.attr)) if is_folded else node


class Module:
    def __init__(self, name: str, source: Source) -> None:
        self.name = name
        self.file, self.text = source
        self.tree = ast.parse(source.text)
        self.marks = Marks(self.tree)
        self.bindings = Counter(name for node in self.tree.body for name in marks.bound_names(node))
        self.nodes = list(ast.walk(self.tree))
        for node in self.nodes:
            if isinstance(node, ast.Global):
                self.bindings.update(node.names * 2)
        self.changes_any_global = any(
            isinstance(node, ast.Call) and ast.unparse(node.func) in _CHANGE_ANY_GLOBAL
            for node in self.nodes
            if isinstance(getattr(node, "func", None), ast.Name)
        )
        self.functions = {each.node: Function(self, each) for each in self.marks.functions}
        self.classes = {n: Class(self, n) for n in self.tree.body if isinstance(n, ast.ClassDef)}

    @cached_property
    def constants(self) -> dict[str, ast.expr]:
        """What MicroPython puts in the place of each name that is a `const()`."""
        found: dict[str, ast.expr] = {}
        for node in self.tree.body:
            match node:
                case ast.Assign([ast.Name(name)], ast.Call(ast.Name("const"), [value])):
                    value = _Substitution(found).visit(copy.deepcopy(value))
                    if not any(isinstance(each, ast.Name) for each in ast.walk(value)):
                        found[name] = value
        return found

    def spelled_out(self, node: ast.expr) -> ast.expr:
        """With each constant in the place of its name."""
        spelled: ast.expr = _Substitution(self.constants).visit(copy.deepcopy(node))
        return spelled

    @cached_property
    def sole_bindings(self) -> dict[str, ast.stmt]:
        found: dict[str, ast.stmt] = {}
        for node in [] if self.changes_any_global else self.tree.body:
            names = list(marks.bound_names(node))
            if "*" in names:
                found.clear()
            elif not hasattr(node, "body") or isinstance(node, marks.SCOPES):
                found |= {name: node for name in names if self.bindings[name] == 1}
        return found


@dataclass(frozen=True, eq=False)
class Function:
    """One that is marked."""

    module: Module
    marked: Marked

    @cached_property
    def decorators(self) -> list[str]:
        node = self.marked.node
        return [
            ast.unparse(d) for d in node.decorator_list if d is not self.module.marks.mark(node)
        ]

    @cached_property
    def variables(self) -> dict[str, Declared]:
        return self.module.marks.variables(self.marked.node)

    @cached_property
    def result(self) -> Declared | None:
        return self.module.marks.result(self.marked.node)

    @cached_property
    def local_names(self) -> set[str]:
        return marks.local_names(self.marked.node)

    @cached_property
    def nodes(self) -> list[ast.AST]:
        return list(marks.own_nodes(self.marked.node))

    @cached_property
    def size(self) -> int:
        return sum(isinstance(each, ast.expr | ast.stmt) for each in self.nodes)

    @property
    def owner(self) -> "Class | None":
        """Of a method."""
        return self.module.classes.get(self.marked.owner) if self.marked.owner else None


@dataclass(frozen=True, eq=False)
class Class:
    module: Module
    node: ast.ClassDef = field(repr=False)

    @cached_property
    def bindings(self) -> Counter[str]:
        return Counter(name for node in self.node.body for name in marks.bound_names(node))

    @cached_property
    def record_fields(self) -> dict[str, Declared | None] | None:
        found = self.module.marks
        return found.record_fields(self.node) if found.mark(self.node) else None

    @cached_property
    def fields(self) -> dict[str, ast.AnnAssign]:
        return {ast.unparse(n.target): n for n in self.node.body if isinstance(n, ast.AnnAssign)}

    @cached_property
    def members(self) -> list[str]:
        """Of an enumeration, as the build lists them."""
        for node in self.node.body:
            match node:
                case ast.Assign([ast.Name("_order_")], ast.Constant(str(names))):
                    return names.split()
        return []


class Outside(NamedTuple):
    """A built-in, or something of a module that is not in the program."""

    dotted: str


class Assigned(NamedTuple):
    """A fixed name that holds some other value."""

    module: Module
    value: ast.expr | None


Meaning = Module | Function | Class | Outside | Assigned


class Program:
    def __init__(self, sources: Mapping[str, Source], is_library: bool = False) -> None:
        """Code that is not here may subclass the public classes of a library."""
        self.modules = {name: Module(name, source) for name, source in sources.items()}
        self.is_library = is_library
        changes = Changes([node for module in self.modules.values() for node in module.nodes])
        self._changes = changes
        self._open = {n for n in sources if not is_library and changes.may_set_anything_in(n)}
        # The fixed names that were asked after, each with its module. A method has "" for that.
        self.relied_on: set[tuple[str, str]] = set()

    def lookup(self, module: Module, name: str, steps: int = 0) -> Meaning | None:
        """None unless the name is fixed."""
        if self.is_stored_in_others(name) or module.name in self._open or steps > _MOST_STEPS:
            return None
        if found := self._bound_once(module, name, steps):
            self.relied_on.add((module.name, name))
        return found

    def _bound_once(self, module: Module, name: str, steps: int) -> Meaning | None:
        if name not in module.bindings:
            is_open = module.changes_any_global or "*" in module.bindings
            return None if is_open or name.startswith("__") else Outside(name)
        match node := module.sole_bindings.get(name):
            case None:
                return None
            case ast.FunctionDef() if node in module.functions:
                if not module.functions[node].decorators:
                    return module.functions[node]
            case ast.ClassDef():
                return module.classes[node]
            case ast.Import(aliases):
                for alias in aliases:
                    if name == (alias.asname or alias.name.partition(".")[0]):
                        dotted = alias.name if alias.asname else name
                        return self.modules.get(dotted) or Outside(dotted)
            case ast.ImportFrom(str(origin), aliases, 0):
                [member] = [each.name for each in aliases if name == (each.asname or each.name)]
                holder = self.modules.get(origin) or Outside(origin)
                return self.member(holder, member, steps + 1) or Assigned(module, None)
            case ast.Assign(targets, value):
                return Assigned(module, _part_for(name, targets[0], value))
            case ast.AnnAssign(_, _, value):
                return Assigned(module, value)
        return Assigned(module, None)

    def is_stored_in_others(self, name: str) -> bool:
        """Whether it is set as an attribute of something that may be a module."""
        return name in self._changes.stored_in_others

    def member(self, holder: Meaning | None, name: str, steps: int = 0) -> Meaning | None:
        if isinstance(holder, Module):
            if name in holder.bindings:
                return self.lookup(holder, name, steps)
            return self.modules.get(f"{holder.name}.{name}")
        if isinstance(holder, Outside) and not self.is_stored_in_others(name):
            return Outside(f"{holder.dotted}.{name}")
        return None

    def meaning(self, module: Module, node: ast.expr, steps: int = 0) -> Meaning | None:
        """Of an expression at the top level."""
        match node:
            case ast.Name(name):
                return self.lookup(module, name, steps)
            case ast.Attribute(holder, name):
                return self.member(self.meaning(module, holder, steps), name, steps)
        return None

    def number(self, module: Module, node: ast.expr | None, steps: int = 0) -> int | float | None:
        """The value of arithmetic on constants. A float's is only near to the console's."""
        match node:
            case ast.Constant(value) if type(value) in (int, float):
                assert isinstance(value, int | float)
                return value
            case ast.Call(ast.Name("const"), [inner]):
                return self.number(module, inner, steps)
            case ast.Name() | ast.Attribute() if steps < _MOST_STEPS:
                if isinstance(found := self.meaning(module, node), Assigned):
                    return self.number(found.module, found.value, steps + 3)
            case ast.UnaryOp(sign, inner):
                return _calculate(sign, self.number(module, inner, steps))
            case ast.BinOp(left, sign, right):
                if (first := self.number(module, left, steps)) is not None:
                    return _calculate(sign, first, self.number(module, right, steps))
        return None

    def method(self, owner: Class, name: str) -> Function | None:
        """A marked one that nothing replaces, under this name or as in `__rmul__ = __mul__`."""
        if owner.bindings[name] != 1 or self._may_be_set(owner, name):
            return None
        self.relied_on.add(("", name))
        for node in owner.node.body:
            match node:
                case ast.FunctionDef(own) if own == name:
                    return owner.module.functions.get(node)
                case ast.Assign([ast.Name(own)], ast.Name(other)) if own == name != other:
                    found = [n for n in owner.node.body if getattr(n, "name", "") == other]
                    return self.method(owner, other) if found else None
        return None

    def lacks(self, owner: Class, name: str) -> bool:
        return not (owner.node.bases or name in owner.bindings or self._may_be_set(owner, name))

    def _may_be_set(self, owner: Class, name: str) -> bool:
        """A library sets no method under a name that it works out."""
        changes = self._changes
        if name in changes.stored or self.is_library:
            return name in changes.stored
        if changes.has_unnamed_in_others or not changes.unnamed_in_self:
            return changes.has_unnamed_in_others
        return bool(owner.node.bases) or not changes.unnamed_in_self.isdisjoint(
            ast.walk(owner.node)
        )

    def may_be_bypassed(self, owner: Class) -> bool:
        """By `object.__setattr__`, which any game may use on a library's public class."""
        if self.is_library:
            return not owner.node.name.startswith("_")
        return self._changes.bypasses_classes

    def is_final(self, owner: Class) -> bool:
        """Whether its text tells all about it, and its instances are of no other class."""
        module, node = owner.module, owner.node
        others = [d for d in node.decorator_list if d is not module.marks.mark(node)]
        bases = [self.meaning(module, base) for base in node.bases]
        return (
            node in module.marks.classes
            and self.lookup(module, node.name) is owner
            and all(self._is_dataclass(module, each) for each in others)
            and all(isinstance(base, Class) and not base.node.bases for base in bases)
            and not (self.is_library and not node.name.startswith("_"))
            and "__new__" not in owner.bindings
            and self._bases.isdisjoint((owner, None))
        )

    def is_plain_dataclass(self, owner: Class) -> bool:
        """Whether a final class is one that is not frozen, and whose fields are only stored."""
        node = owner.node
        match [d for d in node.decorator_list if d is not owner.module.marks.mark(node)]:
            case [ast.Call(_, [], options)] if all(each.arg in _HARMLESS for each in options):
                pass
            case [ast.Name() | ast.Attribute()]:
                pass
            case _:
                return False
        return (
            bool(owner.fields)
            and not node.bases
            and marks.only_holds_fields(node)
            and all(owner.bindings[name] == 1 for name in owner.fields)
            and all(isinstance(n.value, ast.Constant | None) for n in owner.fields.values())
            and not any(self._may_be_set(owner, name) for name in ("__init__", "__setattr__"))
        )

    def enumeration(self, owner: Class, member: str) -> str | None:
        """`Enum` or `IntEnum`, if the class is one with this member and the usual `==`."""
        module, node = owner.module, owner.node
        if member not in owner.members or self._may_be_set(owner, member) or len(node.bases) != 1:
            return None
        if node.decorator_list or any(
            name in owner.bindings or self._may_be_set(owner, name) for name in ("__eq__", "__ne__")
        ):
            return None
        match self.meaning(module, node.bases[0]):
            case Outside("enum.Enum" | "enum.IntEnum" as dotted):
                return dotted.removeprefix("enum.")
        return None

    def _is_dataclass(self, module: Module, decorator: ast.expr) -> bool:
        found = self.meaning(module, getattr(decorator, "func", decorator))
        return found == Outside("dataclasses.dataclass")

    @cached_property
    def _bases(self) -> set[Class | None]:
        """With None, if some class is made from one that cannot be told."""
        found: set[Class | None] = set()
        for module in self.modules.values():
            for node in module.nodes:
                if isinstance(node, ast.Call) and len(node.args) == 3:
                    found |= {None} if getattr(node.func, "id", "") == "type" else set()
                for base in node.bases if isinstance(node, ast.ClassDef) else ():
                    meaning = self.meaning(module, base)
                    is_local = isinstance(meaning, Outside) and node not in module.classes
                    if isinstance(meaning, Class):
                        found.add(meaning)
                    elif not isinstance(meaning, Outside) or is_local:
                        found |= set() if self.is_library else {None}
        return found


def _part_for(name: str, target: ast.expr, value: ast.expr) -> ast.expr | None:
    match target, value:
        case ast.Name(own), _ if own == name:
            return value
        case ast.Tuple(names), ast.Tuple(values) if len(names) == len(values):
            if not any(isinstance(each, ast.Starred) for each in (*names, *values)):
                parts = (_part_for(name, *pair) for pair in zip(names, values, strict=True))
                return next(filter(None, parts), None)
    return None


def _calculate(sign: ast.AST, *operands: int | float | None) -> int | float | None:
    if None in operands or type(sign) not in _ARITHMETIC:
        return None
    if isinstance(sign, ast.Pow | ast.LShift) and abs(operands[1] or 0) > 64:
        return None
    try:
        result = _ARITHMETIC[type(sign)](*operands)
    except (ArithmeticError, TypeError, ValueError):
        return None
    return result if isinstance(result, int | float) and abs(result) < 2**128 else None
