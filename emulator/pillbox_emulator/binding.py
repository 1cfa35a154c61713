"""Gives the SDK's native functions their globals as default arguments.

A native function that uses no global is a fifth shorter, and each call of it saves 300 to 700
instructions. Written out in the source, those parameters would show in editors and in the manual.
"""

import ast


def bind_globals(text: str) -> str:
    """Line numbers stay. A function is left alone unless all its globals are there for good."""
    tree = ast.parse(text)
    lines = text.encode().split(b"\n")
    changing = {
        name for node in ast.walk(tree) if isinstance(node, ast.Global) for name in node.names
    }
    defined: set[str] = set()
    constants: set[str] = set()
    for statement in tree.body:
        match statement:
            case ast.Assign([ast.Name(name)], ast.Call(ast.Name("const"))):
                constants.add(name)
            case ast.Assign([ast.Name(name)]):
                defined.add(name)
            case ast.ImportFrom(names=aliases):
                defined.update(alias.asname or alias.name for alias in aliases)
            case ast.FunctionDef(name, arguments, decorator_list=decorators):
                is_native = "micropython.native" in map(ast.unparse, decorators)
                names = [each for each in _globals(statement) if each not in constants]
                if is_native and set(names) <= defined - changing:
                    last = (arguments.defaults or arguments.args)[-1]
                    assert last.end_lineno and last.end_col_offset
                    line, at = lines[last.end_lineno - 1], last.end_col_offset
                    added = "".join(f", {each}={each}" for each in names).encode()
                    lines[last.end_lineno - 1] = line[:at] + added + line[at:]
                defined.add(name)
    return b"\n".join(lines).decode()


def _globals(function: ast.FunctionDef) -> list[str]:
    """Those that it calls come first, so that surplus arguments never reach viper as addresses."""
    nodes = [node for statement in function.body for node in ast.walk(statement)]
    names = [node for node in nodes if isinstance(node, ast.Name)]
    own = {argument.arg for argument in function.args.args}
    own |= {node.id for node in names if isinstance(node.ctx, ast.Store)}
    own |= {node.asname or node.name for node in nodes if isinstance(node, ast.alias)}
    called = {node.func for node in nodes if isinstance(node, ast.Call)}
    names.sort(key=lambda node: node not in called)
    return list(dict.fromkeys(node.id for node in names if node.id not in own))
