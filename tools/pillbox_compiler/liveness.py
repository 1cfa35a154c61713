"""Finds which variables may still be read, so that no other is boxed where two paths meet."""

import ast

from pillbox_compiler.marks import target_names

Names = frozenset[str]


class Liveness:
    def __init__(self, function: ast.FunctionDef | ast.AsyncFunctionDef) -> None:
        self.after: dict[ast.stmt, Names] = {}
        self.at_head: dict[ast.stmt, Names] = {}  # of each loop, as a turn is about to start
        self._self = frozenset(each.arg for each in function.args.args[:1])  # `super()` reads it
        self._loops: list[ast.stmt] = []
        self._before_all(function.body, frozenset())

    def _before_all(self, statements: list[ast.stmt], live: Names) -> Names:
        for statement in reversed(statements):
            self.after[statement] = live = live | self._self
            live = self._before(statement, live)
        return live

    def _before(self, node: ast.stmt, live: Names) -> Names:
        match node:
            case ast.If(test, body, orelse):
                return _read(test) | self._before_all(body, live) | self._before_all(orelse, live)
            case ast.While() | ast.For():
                return self._before_loop(node, live)
            case ast.Break():
                return self.after[self._loops[-1]]
            case ast.Continue():
                return self.at_head[self._loops[-1]]
            case ast.Return() | ast.Raise():
                return _read(node)
            case ast.Assign(targets):
                return live.difference(*map(target_names, targets)) | _read(node)
            case ast.AnnAssign(target, _, ast.expr()):
                return live.difference(target_names(target)) | _read(node)
            case ast.AugAssign(target):
                return live.union(target_names(target)) | _read(node)
        return live | _read(node)

    def _before_loop(self, node: ast.While | ast.For, live: Names) -> Names:
        """One pass finds what is live at the head. Another is needed if that was news."""
        leaving = self._before_all(node.orelse, live)
        self._loops.append(node)
        head = self.at_head.get(node, frozenset()) | leaving | self._self
        self.at_head.pop(node, None)
        while self.at_head.get(node) != head:
            self.at_head[node] = head
            inside = self._before_all(node.body, head)
            if isinstance(node, ast.For):
                inside = inside.difference(target_names(node.target)) | _read(node.target)
            else:
                inside |= _read(node.test)
            head |= inside
        self._loops.pop()
        return head | _read(node.iter) if isinstance(node, ast.For) else head


def _read(node: ast.AST) -> Names:
    names = [each for each in ast.walk(node) if isinstance(each, ast.Name)]
    return frozenset(each.id for each in names if isinstance(each.ctx, ast.Load))
