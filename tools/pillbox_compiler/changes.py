"""Which attributes some code may set as it runs, whether it spells their names out or not."""

import ast
from collections.abc import Sequence

_SETTERS = ("setattr", "delattr")
_BYPASSES = ("__setattr__", "__delattr__")


class Changes:
    def __init__(self, nodes: Sequence[ast.AST]) -> None:
        self.stored: set[str] = set()
        self.stored_in_others: set[str] = set()  # in something but `self`, which may be a module
        self.unnamed_in_self: set[ast.AST] = set()  # calls such as `setattr(self, name, value)`
        self.has_unnamed_in_others = False
        self._opens_modules = False
        self._nodes = nodes
        called = {node.func for node in nodes if isinstance(node, ast.Call)}
        for node in nodes:
            self._note(node, node in called)
        # `object.__setattr__` goes round a class, and so round its way of owning floats.
        self.bypasses_classes = any(_spelling(node) in _BYPASSES for node in nodes)

    def may_set_anything_in(self, module: str) -> bool:
        """It may if a name is worked out as the code runs, and the module is passed about."""
        if not (self.has_unnamed_in_others or self._opens_modules):
            return False
        last = module.rpartition(".")[2]
        aliases = [n for n in self._nodes if isinstance(n, ast.alias)]
        names = {last, *(n.asname for n in aliases if n.name.rpartition(".")[2] == last)}
        attributes = [node for node in self._nodes if isinstance(node, ast.Attribute)]
        only_read = {node.value for node in attributes if node.attr != "__dict__"}
        return any(
            _spelling(node) in ("modules", "__import__", "exec", "eval")
            or (_spelling(node) in names and node not in only_read)
            for node in self._nodes
            if isinstance(node, ast.Name | ast.Attribute)
        )

    def _note(self, node: ast.AST, is_called: bool) -> None:
        match node:
            case ast.Attribute(holder, name, ast.Store() | ast.Del()):
                self._note_store(holder, name)
            case ast.Call(function, [holder, name, *_]) if _is_setter(function):
                if isinstance(name, ast.Constant):
                    self._note_store(holder, str(name.value))
                elif _is_self(holder):
                    self.unnamed_in_self.add(node)
                else:
                    self.has_unnamed_in_others = True
            case ast.Call(function) if _is_setter(function) and _spelling(function) in _SETTERS:
                self.has_unnamed_in_others = True
            case ast.Name(name) if name == "exec" or (name in _SETTERS and not is_called):
                self.has_unnamed_in_others = True
            case ast.Attribute(holder, "__dict__") | ast.Call(ast.Name("vars"), [holder]):
                # Only a module's can be written to.
                self._opens_modules |= not _is_self(holder)

    def _note_store(self, holder: ast.expr, name: str) -> None:
        self.stored.add(name)
        if not _is_self(holder):
            self.stored_in_others.add(name)


def _is_self(node: ast.expr) -> bool:
    return isinstance(node, ast.Name) and node.id == "self"


def _is_setter(function: ast.expr) -> bool:
    if isinstance(function, ast.Attribute) and function.attr in _BYPASSES:
        return _spelling(function.value) == "object"
    return _spelling(function) in _SETTERS


def _spelling(node: ast.AST) -> str | None:
    match node:
        case ast.Name(text) | ast.Attribute(_, text) | ast.Constant(str(text)):
            return text
    return None
