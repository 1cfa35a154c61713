"""Writes the checks that annotations stand for into the text, for where it runs as plain Python."""

import ast
from collections.abc import Container

from pillbox_compiler import marks
from pillbox_compiler.edits import Edits, end, start
from pillbox_compiler.marks import Declared, Function, Marks

RESULT = "the result"
_IMPORT = "import pillbox._annotations as _checks_; _int_ = _checks_.INT; _float_ = _checks_.FLOAT"


def with_checks(text: str, at_entry_only: bool = False) -> str:
    """`at_entry_only` is for code that a chip is known to run without failing the others."""
    if not marks.may_have_marks(text):
        return text
    tree = ast.parse(text)
    edits = Edits(text, tree)
    add_checks(tree, Marks(tree), edits, (), at_entry_only)
    return edits.result()


def add_checks(
    tree: ast.Module,
    found: Marks,
    edits: Edits,
    machine_code: Container[Function],
    at_entry_only: bool = False,
) -> None:
    """To all but the functions that become `machine_code`. The decorators go."""
    is_needed = False
    for node in ast.walk(tree):
        if isinstance(node, Function | ast.ClassDef) and (mark := found.mark(node)):
            fields = found.record_fields(node) if node in found.classes else None
            checked = [
                f"({name!r}, {each.kind!r})" for name, each in (fields or {}).items() if each
            ]
            if checked:
                edits.replace(
                    start(mark), end(mark), f"_checks_.check_fields({', '.join(checked)})"
                )
                is_needed = True
            else:
                edits.remove_decorator(mark)
    for function in found.functions:
        if function.node not in machine_code and not marks.is_native(function.node):
            is_needed |= _check_function(function.node, found, edits, at_entry_only)
    if is_needed:
        edits.put_before(first_statement(tree), _IMPORT)


def first_statement(tree: ast.Module) -> ast.stmt:
    """That others can be put before."""
    body = tree.body[ast.get_docstring(tree) is not None :]
    return next(n for n in body if not (isinstance(n, ast.ImportFrom) and n.module == "__future__"))


def assigned_names(statement: ast.AST) -> list[str]:
    """The variables that are checked after a statement, if they are annotated."""
    match statement:
        case ast.Assign(targets):
            return [name for target in targets for name in _target_names(target)]
        case ast.AugAssign(target) | ast.AnnAssign(target, _, ast.expr()):
            return _target_names(target)
    return []


def _target_names(target: ast.expr) -> list[str]:
    match target:
        case ast.Name(name):
            return [name]
        case ast.Tuple(parts) | ast.List(parts):
            return [name for part in parts for name in _target_names(part)]
        case ast.Starred(inner):
            return _target_names(inner)
    return []


def _check_function(function: Function, found: Marks, edits: Edits, at_entry_only: bool) -> bool:
    variables, result = found.variables(function), found.result(function)
    if at_entry_only:  # these types speak of the SDK's inside, where no game's value gets
        for each in marks.named_parameters(function):
            if each.annotation and ast.unparse(each.annotation).strip("'") in marks.MACHINE_TYPES:
                del variables[each.arg]
    named = [each.arg for each in marks.named_parameters(function) if each.arg in variables]
    if checks := "; ".join(_check(name, variables[name]) for name in named):
        if ast.get_docstring(function) is None:
            edits.put_before(function.body[0], checks)
        else:
            edits.insert(end(function.body[0]), f"; {checks}")
    if at_entry_only:  # conversions stay, since they change results
        variables = {name: each for name, each in variables.items() if each.kind == "float"}
        result = result if result == Declared("float") else None
    for node in marks.own_nodes(function):
        for name in assigned_names(node):
            if name in variables and isinstance(node, ast.stmt):
                edits.insert(end(node), f"; {_check(name, variables[name])}")
        if result and isinstance(node, ast.Return) and node.value and marks.is_checked_return(node):
            edits.insert(start(node.value), "_checks_.check((")
            edits.insert(end(node.value), f"), {_kind(result)}, {RESULT!r})")
    return bool(named or variables or result)


def _kind(declared: Declared) -> str:
    return declared.kind if declared.is_class else repr(declared.kind)


def _check(name: str, declared: Declared) -> str:
    call = f"_checks_.check({name}, {_kind(declared)}, {name!r})"
    is_right = {
        "int": f"{name}.__class__ is _int_ and -0x3FFFFFFF <= {name} <= 0x3FFFFFFF",
        "float": f"{name}.__class__ is _float_",
        "bool": f"{name} is True or {name} is False",
        "bytes": f"{name}.__class__ is b''.__class__",
        "number": f"{name}.__class__ is _int_ or {name}.__class__ is _float_",
    }.get(declared.kind)
    return f"{name} = {name} if {is_right} else {call}" if is_right else f"{name} = {call}"
