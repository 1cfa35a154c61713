"""Guesses which fields of the compiled classes hold floats. A wrong guess costs only time."""

import ast
from collections.abc import Iterator

from pillbox_compiler import marks
from pillbox_compiler.program import Class, Function, Outside, Program

_GIVE_FLOATS = {"float", "random.random", "random.uniform", "math.pi", "math.tau"}
_GIVE_FLOATS |= {f"math.{name}" for name in ("sin", "cos", "atan2", "sqrt", "hypot")}
_GIVE_AN_ARGUMENT = ("abs", "min", "max")


class FloatFields:
    def __init__(self, program: Program) -> None:
        self._program = program
        self._fields: dict[Class, set[str]] = {}
        for module in program.modules.values():
            for node in module.marks.classes:
                self._study(module.classes[node])

    def has(self, owner: Class | None, name: str) -> bool:
        """Without an owner, whether any class has such a field."""
        if owner and owner in self._fields:
            return name in self._fields[owner]
        return any(name in fields for fields in self._fields.values())

    def _study(self, owner: Class) -> set[str]:
        if owner in self._fields:
            return self._fields[owner]
        module = owner.module
        found = self._fields[owner] = {
            name for name, field in owner.fields.items() if _says_float(field.annotation)
        }
        for base in owner.node.bases:
            if isinstance(parent := self._program.meaning(module, base), Class):
                found |= self._study(parent)
        methods = [each for each in module.functions.values() if each.marked.owner is owner.node]
        stores = [(method, *store) for method in methods for store in _stores_in_self(method)]
        while more := {
            name
            for method, name, value in stores
            if name not in found and self._looks_like_float(method, value, found)
        }:
            found |= more
        return found

    def _looks_like_float(self, method: Function, node: ast.expr, fields: set[str]) -> bool:
        parts: list[ast.expr] = []
        match node:
            case ast.BinOp(_, ast.Div(), _):
                return True
            case ast.BinOp(left, _, right) | ast.IfExp(_, left, right):
                parts = [left, right]
            case ast.UnaryOp(ast.USub(), inner):
                parts = [inner]
            case ast.Call(ast.Name(name), arguments) if name in _GIVE_AN_ARGUMENT:
                parts = arguments
            case ast.Attribute(ast.Name("self"), name):
                return name in fields
            case ast.Name(name) if name in method.local_names:
                return method.variables.get(name) == marks.Declared("float")
            case _:
                meaning = self._program.meaning(method.module, getattr(node, "func", node))
                if isinstance(meaning, Outside):
                    return meaning.dotted.removeprefix("_full_") in _GIVE_FLOATS
                return isinstance(self._program.number(method.module, node), float)
        return any(self._looks_like_float(method, part, fields) for part in parts)


def _says_float(annotation: ast.expr) -> bool:
    return ast.unparse(annotation).strip("'") == "float"


def _stores_in_self(method: Function) -> Iterator[tuple[str, ast.expr]]:
    for node in method.nodes:
        match node:
            case ast.AnnAssign(target, annotation) if _says_float(annotation):
                yield from _paired(target, ast.Constant(0.0))
            case ast.AugAssign(target, _, value) | ast.AnnAssign(target, _, ast.expr() as value):
                yield from _paired(target, value)
            case ast.Assign(targets, value):
                for each in targets:
                    yield from _paired(each, value)


def _paired(target: ast.expr, value: ast.expr) -> Iterator[tuple[str, ast.expr]]:
    match target, value:
        case ast.Attribute(ast.Name("self"), name), _:
            yield name, value
        case ast.Tuple(targets), ast.Tuple(values):
            for pair in zip(targets, values, strict=False):
                yield from _paired(*pair)
