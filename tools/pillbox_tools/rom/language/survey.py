"""What one module tells about the game as a whole."""

import ast
from dataclasses import dataclass, field
from typing import NamedTuple

from pillbox_tools.rom.language.code import Code, Function, last_name
from pillbox_tools.rom.language.fstrings import without_fstrings


class Class(NamedTuple):
    bases: list[str]  # the last name of each
    methods: set[str]
    passes_on: set[str]  # the methods that it calls through super()


@dataclass
class Survey:
    source: str  # without f-strings
    defined: set[str] = field(default_factory=set)  # attributes, which may be called
    globals: set[str] = field(default_factory=set)
    mentioned: set[str] = field(default_factory=set)
    functions: set[str] = field(default_factory=set)  # those that only their name can reach
    properties: set[str] = field(default_factory=set)
    classes: dict[str, Class] = field(default_factory=dict)


def survey(source: str, tree: ast.Module) -> Survey:
    code = Code(without_fstrings(source, tree))
    found = Survey(code.source)
    for node, spot in code.spots.items():
        match node:
            case ast.Name(name, ast.Store()):
                if not spot.functions and _may_be_callable(code, spot.parent):
                    found.defined.add(name)
                if not spot.functions and not spot.owner:
                    found.globals.add(name)
            case ast.Global(names):
                found.globals.update(names)
            case ast.Attribute(_, name, ast.Store()):
                if _may_be_callable(code, spot.parent):
                    found.defined.add(name)
            case ast.Attribute(ast.Call(ast.Name("super")), name) if spot.owner:
                found.classes[spot.owner.name].passes_on.add(name)
                found.mentioned.add(name)
            case ast.Name(name) | ast.Attribute(_, name) | ast.alias(name):
                found.mentioned.add(name)
            case ast.Constant(str(text)) if text.isidentifier():
                found.mentioned.add(text)
            case ast.ClassDef(name, bases, body=body):
                methods = {each.name for each in body if isinstance(each, Function)}
                base_names = [last_name_meant(code, base) for base in bases]
                found.classes[name] = Class(base_names, methods, set())
                found.defined.add(name)
                found.globals.add(name)
            case ast.FunctionDef(name) | ast.AsyncFunctionDef(name):
                found.defined.add(name)
                if not spot.owner:
                    found.globals.add(name)
                if "property" in map(last_name, node.decorator_list):
                    found.properties.add(name)
                if not node.decorator_list:
                    found.functions.add(name)
    return found


def _may_be_callable(code: Code, assignment: ast.AST) -> bool:
    """A `title` that is given words is no method, nor are `items` that are given a list."""
    value = getattr(assignment, "value", None) or assignment
    is_data = isinstance(value, ast.List | ast.ListComp | ast.Set | ast.Tuple)
    return not is_data and code.kind(value) in ("", "function")


def last_name_meant(code: Code, node: ast.expr) -> str:
    """As it was before any `import ... as`."""
    return code.meaning(node).rpartition(".")[2] or last_name(node)
