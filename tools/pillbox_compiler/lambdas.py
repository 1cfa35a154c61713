"""A `lambda` stays as bytecode. Machine code gets one from a *maker*, which takes its locals.

The maker copies them, where Python would share them. So none may change while the lambda is in use.
"""

import ast

from pillbox_compiler import checks, marks
from pillbox_compiler.program import Function, Module, Outside, Program

# These have done with their `key` when they return.
_RANKERS = {"min", "max", "sorted"}
_RANKERS |= {"_py_records.min_of", "_py_records.max_of", "_py_sorting.stable_sorted"}


def in_function(function: Function) -> list[ast.Lambda]:
    return [node for node in function.nodes if isinstance(node, ast.Lambda)]


def maker_name(node: ast.Lambda) -> str:
    return f"_lambda_{node.lineno}_{node.col_offset}_"


def maker(function: Function, node: ast.Lambda) -> str:
    """Statements for the top level, or for a class."""
    name, parameters = maker_name(node), ", ".join(locals_used(function, node))
    return f"global {name}; {name} = lambda {parameters}: {ast.unparse(node)}"


def locals_used(function: Function, node: ast.Lambda) -> list[str]:
    """With the variables of the comprehensions that it stands in."""
    around = _around(function, node)
    visible = set(function.local_names)
    for outer, inner in zip(around, [*around[1:], node], strict=True):
        if isinstance(outer, marks.COMPREHENSIONS):
            is_outside = inner is outer.generators[0] and node in ast.walk(inner.iter)
            for clause in [] if is_outside else outer.generators:
                visible.update(marks.bound_names(clause.target))
    own = {each.arg for each in ast.iter_child_nodes(node.args) if isinstance(each, ast.arg)}
    return sorted((_names(node.body) - own | _names(node.args)) & visible)


def obstacle(program: Program, function: Function, node: ast.Lambda) -> str:
    if node.lineno == function.marked.node.lineno:
        return "it has a `lambda` on the line of its `def`"
    if "super" in _names(node) or any(isinstance(n, ast.NamedExpr) for n in ast.walk(node.args)):
        return "it has a `lambda` with `super`, or with `:=` in a default"
    around = _around(function, node)
    is_brief = isinstance(around[-1], ast.keyword) and _is_ranker(program, function, *around[-2:])
    for name in locals_used(function, node):
        if name not in _surely_bound(function, [*around, node]):
            return f"it has a `lambda` that uses `{name}`, which may not be set yet"
        if _is_set_in_expression(function, name) or (
            not is_brief and _is_set_later(function, around, name)
        ):
            return f"it has a `lambda` that uses `{name}`, which changes later"
    return ""


def _names(node: ast.AST) -> set[str]:
    return {each.id for each in ast.walk(node) if isinstance(each, ast.Name)}


def _around(function: Function, node: ast.AST) -> list[ast.AST]:
    """The nodes that hold it, from the function inwards."""
    root = function.marked.node
    parents = {child: n for n in (root, *function.nodes) for child in ast.iter_child_nodes(n)}
    found = [parents[node]]
    while found[0] is not root:
        found.insert(0, parents[found[0]])
    return found


def _is_ranker(program: Program, function: Function, call: ast.AST, keyword: ast.AST) -> bool:
    assert isinstance(call, ast.Call) and isinstance(keyword, ast.keyword)
    stored = {n.id for n in function.nodes if isinstance(n, ast.Name) and _is_store(n)}
    if keyword.arg != "key" or _names(call.func) & (stored | function.local_names):
        return False
    match call.func, program.meaning(function.module, getattr(call.func, "value", call.func)):
        case ast.Name(), Outside(dotted):
            return dotted in _RANKERS
        case ast.Attribute(_, name), Outside(dotted) | Module(name=dotted):
            return f"{dotted}.{name}" in _RANKERS and not program.is_stored_in_others(name)
    return False


def _surely_bound(function: Function, chain: list[ast.AST]) -> set[str]:
    """At the last of a chain of nodes, each of which holds the next."""
    found = set(marks.parameters(function.marked.node))
    for outer, inner, deeper in zip(chain, chain[1:], [*chain[2:], None], strict=False):
        for block in (getattr(outer, "body", None), getattr(outer, "orelse", None)):
            if isinstance(block, list) and inner in block:
                found.update(*map(checks.assigned_names, block[: block.index(inner)]))
        if isinstance(outer, ast.For) and inner in outer.body:
            found.update(marks.bound_names(outer.target))
        if isinstance(outer, marks.COMPREHENSIONS):
            clauses = outer.generators
            done = len(clauses)
            if isinstance(inner, ast.comprehension):
                done = clauses.index(inner) + (deeper in inner.ifs)
            if done:
                found.difference_update(*(marks.bound_names(each.target) for each in clauses))
                found.update(*(marks.bound_names(each.target) for each in clauses[:done]))
    return found


def _is_store(node: ast.Name) -> bool:
    return isinstance(node.ctx, ast.Store)


def _is_set_in_expression(function: Function, name: str) -> bool:
    return any(isinstance(n, ast.NamedExpr) and n.target.id == name for n in function.nodes)


def _is_set_later(function: Function, around: list[ast.AST], name: str) -> bool:
    """Anywhere from the start of its statement, or of the outermost loop round it."""
    statement = [each for each in around if isinstance(each, ast.stmt)][-1]
    loops = [n for n in around if isinstance(n, ast.For | ast.While)]
    later = function.nodes[function.nodes.index(loops[0] if loops else statement) :]
    return any(isinstance(n, ast.Name) and n.id == name and _is_store(n) for n in later)
