"""Finds the name that was probably meant, from an error's message and the game's source."""

import ast
import builtins
import difflib
import re
from collections.abc import Iterable, Iterator
from functools import lru_cache

from pillbox_base import paths
from pillbox_emulator.cores.host.modules.portable import BUILTINS
from pillbox_tools.game_code import GameCode, parsed
from pillbox_tools.rom.language import console_library

_UNDEFINED = re.compile(r"NameError: name '(\w+)' isn't defined")
_NO_ATTRIBUTE = re.compile(r"AttributeError: (?:type object )?'(\w+)' .*no attribute '(\w+)'")
_NO_MODULE = re.compile(r"ImportError: no module named '([\w.]+)'")
_NO_IMPORT = re.compile(r"ImportError: can't import name (\w+)")
_SAVED_TYPES = (type(None), bool, int, float, str, list, tuple, dict)
_LEAST_LIKENESS = 0.7
_Function = ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda


def is_mistake_in_a_name(error: str) -> bool:
    """As firmware/screens/crash.py decides, when it offers to erase the save or not."""
    if found := _NO_ATTRIBUTE.match(error):
        is_saved_type = found[1] in (kind.__name__ for kind in _SAVED_TYPES)
        return not (is_saved_type and any(hasattr(kind, found[2]) for kind in _SAVED_TYPES))
    return error.startswith(("NameError", "AttributeError", "ImportError"))


def suggestion(error: str, code: GameCode, file: str, line: int) -> str:
    """A question to end the error's line with, or nothing. The place is the game's innermost."""
    names, tree = _Names(code), parsed(code.text(file))
    if found := _UNDEFINED.fullmatch(error):
        return _for_undefined(found[1], tree, line)
    if found := _NO_ATTRIBUTE.fullmatch(error):
        kind, name = found.groups()
        holder = re.search(rf"([\w.]+)\.{name}\b", code.line(file, line))
        known = names.within(holder[1], tree) if holder else set()
        return _nearest(name, known or names.of_class(kind))
    if found := _NO_MODULE.fullmatch(error):
        package, _, name = found[1].rpartition(".")
        return _nearest(name, names.of_module(package))
    if found := _NO_IMPORT.fullmatch(error):
        for node in ast.walk(tree):
            if isinstance(node, ast.ImportFrom) and _spans(node, line):
                return _nearest(found[1], names.of_module(node.module or ""))
    return ""


def _for_undefined(name: str, tree: ast.Module, line: int) -> str:
    known = {*BUILTINS, "print", *_bound_in(tree)}
    for node in ast.walk(tree):
        if isinstance(node, ast.ClassDef) and _spans(node, line) and name in _members(node):
            return f' Did you mean "self.{name}"?'
        if isinstance(node, _Function) and _spans(node, line):
            known |= _bound_in(node)
    if name in _sdk_modules():
        return f" Did you forget `from pillbox import {name}`?"
    if name in _standard_modules():
        return f" Did you forget `import {name}`?"
    return "" if name in known else _nearest(name, known)


def _nearest(name: str, known: Iterable[str]) -> str:
    others = (each for each in sorted(known) if each != name and not each.startswith("__"))
    spellings = {each.lower(): each for each in others}
    nearest = difflib.get_close_matches(name.lower(), spellings, 1, _LEAST_LIKENESS)
    return f' Did you mean "{spellings[nearest[0]]}"?' if nearest else ""


class _Names:
    """What the modules and classes of a game and of the SDK hold."""

    def __init__(self, code: GameCode) -> None:
        self._code = code

    def within(self, holder: str, tree: ast.Module) -> set[str]:
        """For `holder.name`, where that is a module or a class. Else it is empty."""
        first, dot, rest = holder.partition(".")
        dotted = _imports(tree).get(first, "")
        in_module = self.of_module(dotted + dot + rest) if dotted else set()
        return in_module or self.of_class(holder.rpartition(".")[2])

    def of_module(self, dotted: str) -> set[str]:
        """Its names and its inner modules. The top level is ""."""
        start = f"{dotted}/".replace(".", "/").lstrip("/")
        inner = (file.removeprefix(start) for file in self._code.files if file.startswith(start))
        names = {file.partition("/")[0].removesuffix(".py") for file in inner}
        if not dotted:
            return names | {*self._code.unused_modules(), *_standard_modules(), "pillbox"}
        if dotted == "pillbox":
            return {*_sdk_modules(), "compiled"}
        for file in (f"{start[:-1]}.py", f"{start}__init__.py"):
            names |= _bound_in(parsed(self._code.text(file) or _sdk_files().get(file, "")))
        return names or set(console_library.names_in(dotted) or ())

    def of_class(self, name: str, seen: frozenset[str] = frozenset()) -> set[str]:
        if isinstance(kind := getattr(builtins, name, None), type):
            return set(dir(kind))
        names: set[str] = set()
        for node in [] if name in seen else self._classes_named(name):
            names |= _members(node)
            for base in node.bases:
                names |= self.of_class(ast.unparse(base).rpartition(".")[2], seen | {name})
        return names

    def _classes_named(self, name: str) -> list[ast.ClassDef]:
        for texts in (map(self._code.text, self._code.files), _sdk_files().values()):
            trees = (parsed(text) for text in texts if f"class {name}" in text)
            nodes = (node for tree in trees for node in ast.walk(tree))
            if found := [n for n in nodes if isinstance(n, ast.ClassDef) and n.name == name]:
                return found
        return []


def _bound_in(scope: ast.AST) -> set[str]:
    return set(_bindings(scope))


def _bindings(scope: ast.AST) -> Iterator[str]:
    waiting = list(ast.iter_child_nodes(scope))
    for node in waiting:
        match node:
            case ast.FunctionDef(name) | ast.AsyncFunctionDef(name) | ast.ClassDef(name):
                yield name
            case ast.Name(name, ast.Store()) | ast.arg(name):
                yield name
            case ast.alias(name, other):
                yield other or name.partition(".")[0]
            case _:
                waiting += ast.iter_child_nodes(node)


def _members(node: ast.ClassDef) -> set[str]:
    names = _bound_in(node)
    for inner in ast.walk(node):
        match inner:
            case ast.Attribute(ast.Name("self"), name, ast.Store()):
                names.add(name)
    return names


def _imports(tree: ast.Module) -> dict[str, str]:
    """The dotted name that each imported name stands for."""
    meanings = {}
    for node in ast.walk(tree):
        if isinstance(node, ast.Import | ast.ImportFrom):
            package = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
            for alias in node.names:
                name = alias.name if alias.asname else alias.name.partition(".")[0]
                meanings[alias.asname or name] = package + name
    return meanings


def _spans(node: ast.stmt | ast.expr, line: int) -> bool:
    return node.lineno <= line <= (node.end_lineno or 0)


@lru_cache(maxsize=1)
def _sdk_files() -> dict[str, str]:
    files = sorted(paths.SDK.rglob("*.py"))
    return {f.relative_to(paths.SDK.parent).as_posix(): f.read_text("utf-8") for f in files}


def _sdk_modules() -> set[str]:
    return {file.stem for file in paths.SDK.glob("[!_]*.py")}


def _standard_modules() -> set[str]:
    names = console_library.RESERVED_MODULES | console_library.supplied_modules()
    return {name for name in names if console_library.names_in(name) is not None}
