"""Rewrites the imports that are ordinary Python, but would fail on the console as they stand."""

import ast
from collections.abc import Container, Iterator

from pillbox_base import paths
from pillbox_tools.rom.language.code import Code, last_name
from pillbox_tools.rom.language.edits import Edits

FOR_TYPES = ("__future__", "typing", "typing_extensions", "collections.abc")
# Built-in modules that sdk/stdlib/ completes. The firmware and old ROMs keep the built-in ones.
COMPLETED = {name: f"_full_{name}" for name in ("collections", "heapq", "json", "math", "re")}
# A module's `__getattr__` gives these, so `import *` would miss them.
LOADED_WHEN_NAMED = {"collections": "Counter OrderedDict defaultdict", "random": "Random"}


def adapt_imports(code: Code, edits: Edits, own: Container[str]) -> Iterator[tuple[int, str]]:
    """Yields the lines that need one of the modules that are left out."""
    absent = [module for module in FOR_TYPES if module not in own]
    names: dict[str, list[int]] = {}  # each with the lines that use it
    for node, spot in code.spots.items():
        match node:
            case ast.Name(name, ast.Load()) if last_name(spot.parent) != "NamedTuple":
                names.setdefault(name, []).append(node.lineno)
    attributes = {node.attr for node in code.spots if isinstance(node, ast.Attribute)}

    def replace(statement: ast.stmt, text: str) -> None:
        # Brackets hold the lines together, in case another statement follows a semicolon.
        breaks = "\n" * edits.text(statement).count("\n")
        edits.replace(edits.span(statement), f"{text}; ({breaks})" if breaks else text)

    for node, spot in code.spots.items():
        match node:
            case ast.ImportFrom(module, level=0) | ast.Import([ast.alias(module)]) if (
                module in absent and not spot.guarded
            ):
                flags = [a.asname or a.name for a in node.names if a.name == "TYPE_CHECKING"]
                replace(node, f"{flags[0]} = False" if flags else "pass")
                yield from _running_uses(node, str(module), names)
            case ast.ImportFrom(str(module), [ast.alias("*")], 0) if module in LOADED_WHEN_NAMED:
                wanted = ["*", *sorted(names.keys() & LOADED_WHEN_NAMED[module].split())]
                start = f"from {COMPLETED.get(module, module)} import "
                replace(node, "; ".join(start + name for name in wanted))
            case ast.ImportFrom(str(module), level=0) if module in COMPLETED:
                edits.replace(edits.find(module, edits.span(node)[0]), COMPLETED[module])
            case ast.alias(name, other) if name in COMPLETED and type(spot.parent) is ast.Import:
                edits.replace(edits.span(node), f"{COMPLETED[name]} as {other or name}")
            # `*` and a bare `pillbox` give only what the console happens to have loaded.
            case ast.ImportFrom("pillbox", [ast.alias("*")], 0):
                if used := ", ".join(sorted(_sdk_modules() & names.keys())):
                    replace(node, f"from pillbox import *; from pillbox import {used}")
            case ast.alias("pillbox") if isinstance(spot.parent, ast.Import):
                more = sorted(_sdk_modules() & attributes)
                edits.wrap(edits.span(node), "", "".join(f", pillbox.{name}" for name in more))


def _running_uses(
    statement: ast.Import | ast.ImportFrom, module: str, names: dict[str, list[int]]
) -> Iterator[tuple[int, str]]:
    for alias in statement.names:
        name = alias.asname or alias.name
        if alias.name not in ("TYPE_CHECKING", "NamedTuple") and module != "__future__":
            reason = f'the console has no "{module}", so "{name}" can be used only in annotations'
            reason += ", in aliases and under `if TYPE_CHECKING:`."
            yield from ((line, reason) for line in names.get(name, ()))


def _sdk_modules() -> set[str]:
    return {file.stem for file in paths.SDK.glob("[!_]*.py")}
