"""Says why a marked function must stay as bytecode."""

import ast
from typing import NamedTuple

from pillbox_compiler import lambdas, marks
from pillbox_compiler.program import Function, Outside, Program

MOST_NODES = 5000
MOST_NESTING = 60
MOST_ARGUMENTS = 29  # of a call or a function, as a small int has a bit for each

# These use a generator expression up at once, so it can be a loop.
CONSUMERS = ("all", "any", "list", "max", "min", "set", "sorted", "sum", "tuple")
_SEE_THE_CALLER = ("dir", "eval", "exec", "globals", "locals", "vars", "__import__")
_LARGEST_KEY = MOST_ARGUMENTS  # parts, so that it is neither deep nor wide
_SIMPLE = (
    *(ast.Name, ast.Constant, ast.Attribute, ast.Subscript, ast.Tuple, ast.Call, ast.IfExp),
    *(ast.BinOp, ast.UnaryOp, ast.Compare, ast.operator, ast.unaryop, ast.cmpop, ast.expr_context),
)
_LACKING: dict[type, str] = {
    **dict.fromkeys((ast.Yield, ast.YieldFrom), "it is a generator"),
    **dict.fromkeys((ast.Import, ast.ImportFrom), "it has an import"),
    **dict.fromkeys((ast.FunctionDef, ast.AsyncFunctionDef), "it defines a function"),
    **dict.fromkeys((ast.Try, ast.TryStar), "it has a `try`"),
    ast.ClassDef: "it defines a class",
    ast.With: "it has a `with`",
    ast.Match: "it has a `match`",
    ast.JoinedStr: "it has an f-string that the build has not adapted",
}


class Obstacle(NamedTuple):
    line: int
    reason: str


def obstacle(program: Program, function: Function) -> Obstacle | None:
    node = function.marked.node
    if reason := _in_heading(function):
        return Obstacle(node.lineno, reason)
    consumed = {each for inner in function.nodes if (each := _consumed(program, function, inner))}
    for inner in function.nodes:
        if inner not in consumed and (reason := _in_body(program, function, inner)):
            return Obstacle(getattr(inner, "lineno", node.lineno), reason)
    return None


def parameter_if_simple(node: ast.Lambda) -> str | None:
    """Its only one, if its body can be compiled where it stands."""
    nodes = list(ast.walk(node.body))
    is_simple = (
        sum(isinstance(each, ast.expr) for each in nodes) <= _LARGEST_KEY
        and all(isinstance(each, _SIMPLE) for each in nodes)
        and not any(getattr(each, "id", "") in _SEE_THE_CALLER for each in nodes)
    )
    heading = ast.unparse(node.args)
    return heading if is_simple and heading.isidentifier() else None


def _in_heading(function: Function) -> str:
    node = function.marked.node
    if isinstance(node, ast.AsyncFunctionDef):
        return "it is `async`"
    if not function.marked.is_top_level:
        return "it is not at the top level of its module, or of a class there"
    if marks.is_native(node):
        return "it has one of MicroPython's own decorators"
    if len(function.nodes) > MOST_NODES:
        return f"it has over {MOST_NODES:,} parts"
    if len(marks.parameters(node)) > MOST_ARGUMENTS:
        return f"it has over {MOST_ARGUMENTS} parameters"
    level: list[ast.AST] = [node]
    for _ in range(MOST_NESTING):
        level = [child for each in level for child in ast.iter_child_nodes(each)]
    return f"it is nested over {MOST_NESTING} deep" if level else ""


def _in_body(program: Program, function: Function, node: ast.AST) -> str:
    match node:
        case ast.Lambda():
            return lambdas.obstacle(program, function, node)
        case ast.GeneratorExp():
            return "it has a generator expression that is not used up at once"
        case ast.Raise(None) | ast.Raise(_, ast.expr()):
            return "it has a bare `raise`, or `raise from`"
        case ast.Name(_, ast.Del()):
            return "it deletes a variable"
        case ast.Name(name) if name in _SEE_THE_CALLER and name not in function.local_names:
            return f"it uses `{name}`"
        case ast.Call(ast.Name("super"), []) if not _is_super_method(function, node):
            return "it uses `super()` other than to call a method, in a method"
        case ast.Call(_, arguments, keywords) if len(arguments + keywords) > MOST_ARGUMENTS:
            return f"it has a call with over {MOST_ARGUMENTS} arguments"
        case ast.NamedExpr() if any(
            isinstance(each, marks.COMPREHENSIONS) and node in ast.walk(each)
            for each in function.nodes
        ):
            return "it has `:=` in a comprehension"
        case ast.Dict(keys) if None in keys:
            return "it has `**` in a dict"
    return _LACKING.get(type(node), "")


def _is_super_method(function: Function, call: ast.AST) -> bool:
    owner, module = function.marked.owner, function.module
    return (
        owner is not None
        and module.sole_bindings.get(owner.name) is owner
        and bool(function.marked.node.args.args)
        and any(
            isinstance(each, ast.Call) and getattr(each.func, "value", None) is call
            for each in function.nodes
        )
    )


def _consumed(program: Program, function: Function, node: ast.AST) -> ast.AST | None:
    match node:
        case ast.Starred(ast.GeneratorExp() as generator):
            return generator
        case ast.Call(
            ast.Attribute(ast.Constant(str()), "join"), [ast.GeneratorExp() as generator]
        ):
            return generator
        case ast.Call(ast.Name(name), [ast.GeneratorExp() as generator, *rest], []) if (
            name in CONSUMERS and len(rest) <= (name == "sum") and not _has_star(rest)
        ):
            hiding = {found for each in function.nodes for found in _stored(each)}
            if program.lookup(function.module, name) == Outside(name):
                return None if name in hiding | function.local_names else generator
    return None


def _has_star(nodes: list[ast.expr]) -> bool:
    return any(isinstance(each, ast.Starred) for each in nodes)


def _stored(node: ast.AST) -> list[str]:
    return [node.id] if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store) else []
