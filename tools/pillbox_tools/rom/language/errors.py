"""Rewrites `except` for the exceptions that the console has."""

import ast

from pillbox_tools.rom.language.rules import Rules

# The console raises the second for the first.
BROADER_ERRORS = {
    **dict.fromkeys(("FileExistsError", "FileNotFoundError", "IOError"), "OSError"),
    "ModuleNotFoundError": "ImportError",
    "RecursionError": "RuntimeError",
    **dict.fromkeys(("UnicodeDecodeError", "UnicodeEncodeError"), "UnicodeError"),
    "UnboundLocalError": "NameError",
}


class Errors(Rules):
    def rewrite(self, node: ast.AST) -> None:
        if not isinstance(node, ast.ExceptHandler):
            return
        if not node.type:  # it would swallow the one Ctrl-C with which a PC takes over the console
            start = self._edits.span(node)[0]
            self._edits.replace((start, start + len("except")), "except Exception")
            return
        for caught in node.type.elts if isinstance(node.type, ast.Tuple) else [node.type]:
            if broader := BROADER_ERRORS.get(self._means(caught)):
                self._rename(caught, broader)
