"""A compiled function's parameters: their shapes, their defaults and their checks."""

import ast

from pillbox_compiler import marks
from pillbox_compiler.lowering import annotations, integers, literals
from pillbox_compiler.lowering.emitter import Emitter
from pillbox_compiler.program import Class, Function
from pillbox_compiler.values import MIXED, Boxed, Held, Value


def shapes(out: Emitter, function: Function) -> list[Held]:
    names = marks.parameters(function.marked.node)
    found = [annotations.shape(out, function.module, function.variables.get(n)) for n in names]
    # One that has attributes is hardly a float, so it is boxed once and not at each use.
    holders = {getattr(n.value, "id", "") for n in function.nodes if isinstance(n, ast.Attribute)}
    for at, name in enumerate(names):
        if name in holders and found[at] == MIXED:
            found[at] = Boxed("")
    if owner := _class_of_self(out, function):
        found[0] = Boxed("", owner)
    return found


def checked(out: Emitter, function: Function, arguments: list[Value]) -> list[Value]:
    node = function.marked.node
    named = [each.arg for each in marks.named_parameters(node)]
    owner, result = _class_of_self(out, function), list(arguments)
    for at, name in enumerate(named):
        if owner and at == 0:
            result[0] = annotations.instance_of(out, owner, result[0], name)
        else:
            declared = function.variables.get(name)
            result[at] = annotations.checked(out, function.module, declared, result[at], name)
    return result


def _class_of_self(out: Emitter, function: Function) -> Class | None:
    owner = function.owner
    is_method = all(each == "property" or each.endswith(".setter") for each in function.decorators)
    has_self = [each.arg for each in function.marked.node.args.args[:1]] == ["self"]
    return owner if owner and is_method and has_self and out.program.is_final(owner) else None


def defaults(function: Function) -> dict[str, ast.expr]:
    """Those of the positional parameters come first."""
    heading = function.marked.node.args
    positional = [*heading.posonlyargs, *heading.args]
    pairs = [
        *zip(positional[len(positional) - len(heading.defaults) :], heading.defaults, strict=True),
        *zip(heading.kwonlyargs, heading.kw_defaults, strict=True),
    ]
    return {parameter.arg: node for parameter, node in pairs if node}


def has_default(out: Emitter, function: Function, name: str) -> bool:
    """Whether `default` can give it."""
    is_positional = list(defaults(function)).index(name) < len(function.marked.node.args.defaults)
    is_here = function.module is out.unit.module
    return (is_positional and is_here) or _constant(out, function, name) is not None


def default(out: Emitter, function: Function, name: str) -> Value:
    if constant := _constant(out, function, name):
        return constant
    at = list(defaults(function)).index(name)
    return Boxed(out.call("default", out.unit.entry_address(function), at))


def _constant(out: Emitter, function: Function, name: str) -> Value | None:
    node = defaults(function)[name]
    if isinstance(node, ast.Constant):
        return literals.value(out, function.module, node)
    owner = function.owner
    if owner and any(getattr(each, "id", "") in owner.bindings for each in ast.walk(node)):
        return None
    return integers.constant_if_held(out.program.number(function.module, node))
