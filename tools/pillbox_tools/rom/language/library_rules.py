"""The rewrites and refusals for calls of `math`, `random` and `re`."""

import ast
import re

from pillbox_tools.rom.language.code import words
from pillbox_tools.rom.language.rules import Reasons, Rules

_BUILT_IN_DRAWS = words("choice getrandbits randint randrange uniform")
_WORD_BITS = 32
# An escape or a set, to be passed over, or else one of the two forms that are missing.
_PATTERN_PART = re.compile(r"(\\N|\(\?\()|\\.|\[\^?\]?(?:\\.|[^\]\\])*\]", re.DOTALL)
_TAKE_A_PATTERN = words("compile findall finditer fullmatch match search split sub subn")


class Library(Rules):
    topic = "random"

    def rewrite(self, node: ast.AST) -> None:
        if isinstance(node, ast.Call):
            module, _, name = self._means(node.func).partition(".")
            is_draw = module == "random" and name in _BUILT_IN_DRAWS
            if is_draw and (node.keywords or any(_is_wide(name, each) for each in node.args)):
                self._rename(node.func, self._helper(name))

    def reasons(self, node: ast.stmt | ast.expr) -> Reasons:
        if not isinstance(node, ast.Call):
            return
        match self._means(node.func).split("."), node.args:
            case ["re", name], [ast.Constant(str(text)), *_] if name in _TAKE_A_PATTERN:
                for part in filter(None, _PATTERN_PART.findall(text)):
                    advice = "Write the character." if part == r"\N" else "Use two patterns."
                    yield f"the console's `re` does not know `{part}`. {advice}"
            case ["math", "hypot"], [_, _, _, _, *_]:
                yield "the console's `hypot` takes up to three numbers. Use `math.dist`."


def _is_wide(function: str, argument: ast.expr) -> bool:
    """Whether it is written with a power, a shift or a number that may not fit in a word."""
    if function in ("choice", "uniform"):
        return False
    most = _WORD_BITS if function == "getrandbits" else 2 ** (_WORD_BITS - 1) - 1
    for part in ast.walk(argument):
        match part:
            case ast.Constant(int(number)) if number > most:
                return True
            case ast.BinOp(ast.Constant(), ast.Pow() | ast.LShift(), ast.Constant()):
                return True
    return False
