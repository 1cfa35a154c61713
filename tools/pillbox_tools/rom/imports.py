"""Rewrites the imports that are ordinary Python, but would fail on the console as they stand."""

import ast
from collections.abc import Container, Iterator
from pathlib import Path

from pillbox_emulator import paths
from pillbox_tools.rom.convert.source import FileError

FOR_TYPES = ("__future__", "typing", "typing_extensions", "collections.abc")


def adapt_imports(source: str, tree: ast.Module, path: Path, own_names: Container[str]) -> str:
    """Line numbers stay. `own_names` are those of `FOR_TYPES` that the project itself has."""
    absent = [module for module in FOR_TYPES if module not in own_names]
    lines = source.split("\n")
    running = sorted(_running(tree), key=lambda node: node.lineno)
    names: dict[str, int] = {}  # each with the line of its first use
    for node in running:
        if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load):
            names.setdefault(node.id, node.lineno)
    attributes = {node.attr for node in running if isinstance(node, ast.Attribute)}

    for statement in reversed(tree.body):  # so that an edit moves nothing that is still to come
        match statement:
            case ast.ImportFrom(str(module), level=0) if module in absent:
                _replace(lines, statement, _without_types(statement, module, names, path))
            case ast.Import([ast.alias(module)]) if module in absent:
                _replace(lines, statement, _without_types(statement, module, names, path))
            # `*` and a bare `pillbox` give only what the console happens to have loaded.
            case ast.ImportFrom("pillbox" | "pillbox.screen" as module, [ast.alias("*")], 0):
                if wanted := ", ".join(sorted(_offered_by(module) & names.keys())):
                    text = f"from {module} import *; from {module} import {wanted}"
                    _replace(lines, statement, text)
            case ast.Import(aliases) if any(alias.name == "pillbox" for alias in aliases):
                more = [f"pillbox.{name}" for name in sorted(_offered_by("pillbox") & attributes)]
                _replace(lines, statement, ", ".join([ast.unparse(statement), *more]))
    return "\n".join(lines)


def _running(tree: ast.Module) -> Iterator[ast.expr]:
    """The expressions that the console evaluates: all but those for type checkers."""
    waiting: list[object] = [tree]
    while waiting:
        match node := waiting.pop():
            case list():
                waiting += node
            case ast.If(ast.Name("TYPE_CHECKING"), _, otherwise):
                waiting += otherwise
            case ast.AST():
                fields = ast.iter_fields(node)
                waiting += [value for key, value in fields if key not in ("annotation", "returns")]
                if isinstance(node, ast.expr):
                    yield node


def _without_types(
    statement: ast.Import | ast.ImportFrom, module: str, names: dict[str, int], path: Path
) -> str:
    """What takes the place of an import that only annotations need."""
    kept = "pass"
    for alias in statement.names:
        name = alias.asname or alias.name
        if alias.name == "TYPE_CHECKING":
            kept = f"{name} = False"
        elif name in names and module != "__future__":
            reason = f'the console has no "{module}", so "{name}" can be used only in annotations'
            raise FileError(path, f"{reason} and under `if TYPE_CHECKING:`", names[name])
    return kept


def _offered_by(module: str) -> set[str]:
    """The public modules of the SDK, or the names that `screen` loads when they are first used."""
    if module == "pillbox":
        return {file.stem for file in paths.SDK.glob("[!_]*.py")}
    tree = ast.parse((paths.SDK / "screen.py").read_text(encoding="utf-8"))
    exported = (node for node in ast.walk(tree) if isinstance(node, ast.alias))
    return {"TINY", *(alias.name for alias in exported if alias.name == alias.asname)}


def _replace(lines: list[str], statement: ast.stmt, text: str) -> None:
    assert statement.end_lineno is not None
    first, last = statement.lineno - 1, statement.end_lineno - 1
    before = lines[first].encode()[: statement.col_offset].decode()  # offsets count bytes
    after = lines[last].encode()[statement.end_col_offset :].decode()
    lines[first : last + 1] = [before + text + after] + [""] * (last - first)
