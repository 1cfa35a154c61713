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
            edits.remove_decorator(mark)
            if isinstance(node, ast.ClassDef) and node in found.classes:
                is_needed |= _check_fields(node, found, edits)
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
            return [name for target in targets for name in marks.target_names(target)]
        case ast.AugAssign(target) | ast.AnnAssign(target, _, ast.expr()):
            return marks.target_names(target)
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
            _check_result(node.value, result, edits)
    return bool(named or variables or result)


def _check_result(value: ast.expr, declared: Declared, edits: Edits) -> None:
    opening, closing = "_checks_.check((", f"), {_kind(declared)}, {RESULT!r})"
    if test := _quick_test("_result_", declared):
        call = f"{opening}_result_{closing}"
        opening = "(_result_ if (_result_ := ("
        closing = f")){test.removeprefix('_result_')} else {call})"
    edits.insert(start(value), opening)
    edits.insert(end(value), closing)


def _check_fields(node: ast.ClassDef, found: Marks, edits: Edits) -> bool:
    """A record has no `__post_init__` of its own, so it is given one."""
    checks = [
        f"{_quick_test(f'self.{name}', each) or False} "
        f"or _checks_.check_field(self, {name!r}, {each.kind!r})"
        for name, each in (found.record_fields(node) or {}).items()
        if each
    ]
    if checks:
        last = [each for each in node.body if isinstance(each, ast.AnnAssign)][-1]
        edits.insert(end(last), f"; __post_init__ = lambda self: ({') and ('.join(checks)})")
    return bool(checks)


def _kind(declared: Declared) -> str:
    return declared.kind if declared.is_class else repr(declared.kind)


def _check(name: str, declared: Declared) -> str:
    call = f"_checks_.check({name}, {_kind(declared)}, {name!r})"
    is_right = _quick_test(name, declared)
    return f"{name} = {name} if {is_right} else {call}" if is_right else f"{name} = {call}"


def _quick_test(name: str, declared: Declared) -> str | None:
    """Python that starts with the name, and is true only if its value needs no more checking."""
    if declared.is_class:
        return f"{name}.__class__ is {declared.kind}"
    return {
        "int": f"{name}.__class__ is _int_ and -0x3FFFFFFF <= {name} <= 0x3FFFFFFF",
        "float": f"{name}.__class__ is _float_",
        "bool": f"{name} is True or {name} is False",
        "bytes": f"{name}.__class__ is b''.__class__",
        "number": f"{name}.__class__ is _int_ or {name}.__class__ is _float_",
    }.get(declared.kind)
