"""Folds modules that are always loaded together into one, which then answers for all of them.

On the console each module costs about 250 bytes of heap, three names and 8 ms to load.
"""

import ast
from collections.abc import Iterator, Mapping

# The modules that each takes in: where it first imports them, or else at its end.
FOLDS = {
    "firmware.parts": ("transient", "battery", "card", "keypad", "panel", "sdcard", "romfs"),
    "firmware.shell": ("loop",),
    "firmware.card_saves": ("slots",),
    "pillbox.screen": ("_raster", "_font"),
}
_HOSTS = {f"{host.split('.')[0]}.{name}": host for host, names in FOLDS.items() for name in names}


def fold(sources: Mapping[str, str]) -> dict[str, str]:
    """Sources by dotted name, before and after."""
    trees = {name: ast.parse(text) for name, text in sources.items()}
    for host in FOLDS:
        members = {name: trees.pop(name) for name in _HOSTS if _HOSTS[name] == host}
        taken = _own_names(trees[host])
        for name, tree in members.items():
            _rename(tree, _own_names(tree) & taken, name)
            taken |= _own_names(tree)
        _Inlined(members).visit(trees[host])
        trees[host].body += [statement for tree in members.values() for statement in tree.body]
    return {name: _unparse(_Redirected(name).visit(tree)) for name, tree in trees.items()}


def _own_names(tree: ast.Module) -> set[str]:
    return set(_bound(tree))


def _bound(scope: ast.AST) -> Iterator[str]:
    for node in ast.iter_child_nodes(scope):
        match node:
            case ast.FunctionDef(name=name) | ast.ClassDef(name=name):
                yield name
            case ast.Name(id=name, ctx=ast.Store()):
                yield name
            case ast.ListComp() | ast.GeneratorExp():
                pass
            case _:
                yield from _bound(node)


def _rename(tree: ast.Module, clashes: set[str], module: str) -> None:
    """Only private names may clash, since no other module can be using those."""
    assert all(name.startswith("_") for name in clashes), f"{module} reuses {clashes}"
    mark = module.rpartition(".")[2].upper()
    new = {name: f"{name}_{mark}" for name in clashes}
    for node in ast.walk(tree):
        match node:
            case ast.Name():
                node.id = new.get(node.id, node.id)
            case ast.FunctionDef() | ast.ClassDef():
                node.name = new.get(node.name, node.name)
            case ast.Global():
                node.names = [new.get(name, name) for name in node.names]


def _unparse(tree: ast.Module) -> str:
    """Without the imports that are now repeated."""
    seen = set()
    body = []
    for statement in tree.body:
        text = ast.unparse(statement)
        if text not in seen:
            body.append(text)
        if isinstance(statement, ast.Import | ast.ImportFrom):
            seen.add(text)
    return "\n".join(body)


class _Inlined(ast.NodeTransformer):
    """Puts each member's code before its first import, and takes it out of `members`."""

    def __init__(self, members: dict[str, ast.Module]) -> None:
        self._members = members

    def visit_ImportFrom(self, node: ast.ImportFrom) -> list[ast.stmt]:
        names = [str(node.module), *(f"{node.module}.{alias.name}" for alias in node.names)]
        trees = [self.visit(self._members.pop(name)) for name in names if name in self._members]
        return [*(statement for tree in trees for statement in tree.body), node]


class _Redirected(ast.NodeTransformer):
    """Turns the imports of members into imports of their hosts."""

    def __init__(self, module: str) -> None:
        self._module = module

    def visit_ImportFrom(self, node: ast.ImportFrom) -> list[ast.stmt]:
        source = _HOSTS.get(str(node.module), node.module)
        if source == self._module:
            assert not any(alias.asname for alias in node.names)
            return []
        for alias in node.names:
            if host := _HOSTS.get(f"{source}.{alias.name}"):
                alias.name, alias.asname = host.partition(".")[2], alias.asname or alias.name
        return [ast.ImportFrom(source, node.names, 0)]
