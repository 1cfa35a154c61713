"""What one module tells about the game as a whole."""

import ast
from dataclasses import dataclass, field
from typing import NamedTuple

from pillbox_compiler.marks import bound_names
from pillbox_tools.rom.language.code import Code, last_name
from pillbox_tools.rom.language.fstrings import without_fstrings


class Class(NamedTuple):
    bases: list[str]  # the last name of each
    names: set[str]  # those that its body binds
    passes_on: set[str]  # the methods that it calls through super()


@dataclass
class Survey:
    source: str  # without f-strings
    globals: set[str] = field(default_factory=set)
    mentioned: set[str] = field(default_factory=set)
    functions: set[str] = field(default_factory=set)  # those that only their name can reach
    classes: dict[str, Class] = field(default_factory=dict)


def survey(source: str, tree: ast.Module) -> Survey:
    code = Code(without_fstrings(source, tree))
    found = Survey(code.source)
    for node, spot in code.spots.items():
        match node:
            case ast.Name(name, ast.Store()):
                if not spot.functions and not spot.owner:
                    found.globals.add(name)
            case ast.Global(names):
                found.globals.update(names)
            case ast.Attribute(ast.Call(ast.Name("super")), name) if spot.owner:
                found.classes[spot.owner.name].passes_on.add(name)
                found.mentioned.add(name)
            case ast.Name(name) | ast.Attribute(_, name) | ast.alias(name):
                found.mentioned.add(name)
            case ast.Constant(str(text)) if text.isidentifier():
                found.mentioned.add(text)
            case ast.ClassDef(name):
                found.classes[name] = _describe(code, node)
                found.globals.add(name)
            case ast.FunctionDef(name) | ast.AsyncFunctionDef(name):
                if not spot.owner:
                    found.globals.add(name)
                if not node.decorator_list:
                    found.functions.add(name)
    return found


def _describe(code: Code, node: ast.ClassDef) -> Class:
    names = {name for statement in node.body for name in bound_names(statement)}
    if node.decorator_list:  # as a dataclass gets
        names |= {"__init__", "__repr__", "__eq__"}
    bases = (base.value if isinstance(base, ast.Subscript) else base for base in node.bases)
    return Class([last_name_meant(code, base) for base in bases], names, set())


def last_name_meant(code: Code, node: ast.expr) -> str:
    """As it was before any `import ... as`."""
    return code.meaning(node).rpartition(".")[2] or last_name(node)
