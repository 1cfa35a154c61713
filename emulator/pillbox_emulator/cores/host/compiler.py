"""Compiles console source for CPython, so that it acts as on MicroPython and can be stopped."""

import __future__

import ast
from functools import lru_cache, partial
from types import CodeType
from typing import TypeVar

from pillbox_base import mpy, viper
from pillbox_compiler.checks import with_checks
from pillbox_emulator.cores.host.code_cache import remembered

# The names, among a boot's builtins, that the added code uses.
ESCAPES = "__escapes__"
STOPPING = "__stopping__"
STOP = "__stop__"

_Node = TypeVar("_Node", bound=ast.AST)


@lru_cache(maxsize=1024)
def compile_module(source: str, file_name: str, console_path: str) -> CodeType:
    """`file_name` is for debuggers and coverage. The code sees `console_path` as its `__file__`."""
    build = partial(_compile, source, file_name, console_path)
    return remembered(file_name, f"{console_path}\n{source}", build)


def _compile(source: str, file_name: str, console_path: str) -> CodeType:
    source = with_checks(source, at_entry_only=console_path.startswith("/flash/system/"))
    tree = viper.lower(ast.parse(mpy.strip_type_checking(source), file_name))
    _Constants({"__file__": console_path}).visit(tree)
    _Exits().visit(tree)
    ast.fix_missing_locations(tree)
    flags = __future__.annotations.compiler_flag
    code: CodeType = compile(tree, file_name, "exec", flags, dont_inherit=True, optimize=0)
    return code


class _Constants(ast.NodeTransformer):
    """As MicroPython's parser does, puts `const` values in place and stores no private one."""

    def __init__(self, known: dict[str, object]) -> None:
        self._known = known

    def visit_Name(self, node: ast.Name) -> ast.expr:
        if isinstance(node.ctx, ast.Load) and node.id in self._known:
            return ast.copy_location(ast.Constant(self._known[node.id]), node)  # type: ignore[arg-type]
        return node

    def visit_Assign(self, node: ast.Assign) -> ast.AST:
        self.generic_visit(node)
        match node:
            case ast.Assign([ast.Name(name)], ast.Call(ast.Name("const"), [value])):
                try:
                    code = compile(ast.Expression(value), "<const>", "eval")
                    self._known[name] = eval(code, {"__builtins__": {}})
                except NameError:
                    return node  # such as errno.EIO: it stays an ordinary variable
                if name.startswith("_"):
                    return ast.copy_location(ast.Pass(), node)
        return node


class _Exits(ast.NodeTransformer):
    """Keeps console code from swallowing what is the emulator's: a hang, a fault, a power cut."""

    def __init__(self) -> None:
        self._swallowers = 0

    def visit_Try(self, node: ast.Try) -> ast.AST:
        self._swallowers += 1
        if node.handlers:
            handler = ast.ExceptHandler(ast.Name(ESCAPES, ast.Load()), None, [ast.Raise()])
            node.handlers.insert(0, _on_line_of(node.handlers[0], handler))
        return self.generic_visit(node)

    def visit_With(self, node: ast.With) -> ast.AST:
        self._swallowers += 1
        return self.generic_visit(node)

    def visit_While(self, node: ast.While | ast.For) -> ast.AST:
        """`finally: continue` and `__exit__` can swallow anything, so their loops also look."""
        before = self._swallowers
        self.generic_visit(node)
        if self._swallowers > before:
            look = ast.parse(f"{STOPPING} and {STOP}()").body[0]
            node.body.insert(0, _on_line_of(node.body[0], look))
        return node

    visit_For = visit_While


def _on_line_of(place: ast.stmt | ast.ExceptHandler, added: _Node) -> _Node:
    for node in ast.walk(added):
        if "lineno" in node._attributes:
            vars(node).update(lineno=place.lineno, end_lineno=place.lineno)
            vars(node).update(col_offset=0, end_col_offset=0)
    return added
