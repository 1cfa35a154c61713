"""Names the methods that `@dataclass` makes. They have no file, and some no frame on the stack."""

import ast
from collections.abc import Iterator
from itertools import dropwhile, takewhile

from pillbox_emulator.cores.chip.c_calls import INTERPRETER
from pillbox_emulator.cores.chip.probe import Place
from pillbox_tools.game_code import GameCode, parsed
from pillbox_tools.profiling.results import FROM_TEXT, Stack

_FILE = "stdlib/dataclasses.py"
_MADE = ("__init__", "__eq__", "__hash__", "__lt__", "__le__", "__gt__", "__ge__")


class DataclassMethods:
    def __init__(self, code: GameCode) -> None:
        nodes = (node for file in code.files for node in ast.walk(parsed(code.text(file))))
        self._names = {name for node in nodes for name in _made_for(node)}

    def named_in(self, stack: Stack, calls: Iterator[str]) -> Stack:
        """`calls` has the C functions, innermost first."""
        if not (self._names and stack):
            return stack
        outer = stack
        if stack[-1].file == FROM_TEXT:  # it is bytecode, so look at what called the interpreter
            outer, calls = stack[:-1], dropwhile(INTERPRETER.__ne__, calls)
            next(calls, None)
        made = [call for call in takewhile(INTERPRETER.__ne__, calls) if call in self._names]
        return (*outer, Place(_FILE, made[-1], 0)) if made else stack


def _made_for(node: ast.AST) -> list[str]:
    if not isinstance(node, ast.ClassDef):
        return []
    if not any("dataclass" in ast.unparse(decorator) for decorator in node.decorator_list):
        return []
    written = {each.name for each in node.body if isinstance(each, ast.FunctionDef)}
    return [f"{node.name}.{method}" for method in _MADE if method not in written]
