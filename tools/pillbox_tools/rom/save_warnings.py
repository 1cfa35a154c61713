"""Warns of code that builds and runs, but would lose what a player has done.

It goes by names alone, so it only ever warns.
"""

import ast
import warnings
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from pillbox_base.errors import BuildWarning
from pillbox_tools.rom.cache import Cache, digest
from pillbox_tools.rom.language.code import Code, Function, last_name
from pillbox_tools.rom.modules import Module

_LOAD, _STORE = "pillbox.save.load", "pillbox.save.store"
_GETS = {"pillbox.saved.get", "pillbox.saved.best"}
_PUTS = {"pillbox.saved.put", "pillbox.saved.record", "pillbox.leaderboard.Leaderboard"}
_SAVES = {_STORE, "pillbox.saved.put", "pillbox.saved.record"}

_ONLY_IN_LEAVE = (
    "this scene saves only in leave(), which does not run as the console sleeps or runs flat, or "
    "as its window or page closes. Save in keep(), in a way that is harmless to repeat."
)
_TWO_VALUES = (
    "`{}` and `{}` are each loaded and stored, but `save` holds one value, so each undoes the "
    "other's changes. Keep them as fields of `saved`."
)
_NEVER_WRITTEN = (
    "nothing writes what this reads. `save` holds one value and `saved` holds named fields, and "
    "neither sees the other's."
)


@dataclass
class _Uses:
    """What one module does about saving."""

    lines: dict[str, int] = field(default_factory=dict)  # of the first call of each SDK function
    calls: dict[str, set[str]] = field(default_factory=dict)  # by function: the names that it calls
    tables: set[str] = field(default_factory=set)  # the names of leaderboards
    keepers: set[str] = field(default_factory=set)  # the classes with a keep()
    leaves: list[tuple[int, set[str], set[str]]] = field(default_factory=list)  # line, bases, calls
    values: list[tuple[str, int]] = field(default_factory=list)  # globals, loaded once and stored


def warn_of_lost_saves(modules: Sequence[Module], cache: Cache) -> None:
    uses = {module.path: _cached_uses(module, cache) for module in modules}
    savers = _savers(list(uses.values()))
    keepers = {name for each in uses.values() for name in each.keepers}
    called = {name for each in uses.values() for name in each.lines}
    for path, each in uses.items():
        for line, message in _problems(each, savers, keepers, called):
            warnings.warn(f"{path}:{line}: {message}", BuildWarning, stacklevel=1)


def _problems(
    uses: _Uses, savers: set[str], keepers: set[str], called: set[str]
) -> Iterator[tuple[int, str]]:
    for line, bases, calls in uses.leaves:
        if calls & savers and not bases & keepers:
            yield line, _ONLY_IN_LEAVE
    if len(uses.values) > 1:
        yield uses.values[1][1], _TWO_VALUES.format(uses.values[0][0], uses.values[1][0])
    if _STORE in called and not called & _PUTS:
        yield from ((uses.lines[name], _NEVER_WRITTEN) for name in sorted(_GETS & {*uses.lines}))
    if _STORE not in called and called & _PUTS and _LOAD in uses.lines:
        yield uses.lines[_LOAD], _NEVER_WRITTEN


def _savers(every: list[_Uses]) -> set[str]:
    """The names of all that saves when it is called."""
    tables = {name for uses in every for name in uses.tables}
    savers = _SAVES | {f"{table}.{method}" for table in tables for method in ("add", "rename")}
    functions = [pair for uses in every for pair in uses.calls.items()]
    while more := {name for name, calls in functions if calls & savers} - savers:
        savers |= more
    return savers


def _cached_uses(module: Module, cache: Cache) -> _Uses:
    key = digest("saving", module.written.encode())
    return cache.get_or_make(key, lambda: _uses(Code(module.written)))


def _uses(code: Code) -> _Uses:
    uses, loaded = _Uses(), []
    stored: set[str] = set()
    for node in code.spots:
        match node:
            case ast.Call(called, arguments) if meaning := code.meaning(called):
                uses.lines.setdefault(meaning, node.lineno)
                if meaning == _STORE:
                    stored.update(map(last_name, arguments))
            case ast.Assign([target], ast.Call(made)) | ast.AnnAssign(target, _, ast.Call(made)):
                if code.meaning(made).endswith(".Leaderboard"):
                    uses.tables.add(last_name(target))
                if node in code.tree.body and _LOAD in map(code.meaning, ast.walk(made)):
                    loaded.append((last_name(target), node.lineno))
            case ast.FunctionDef(name):
                uses.calls.setdefault(name, set()).update(_calls_in(node, code))
            case ast.Module() | ast.ClassDef():
                _note_scene(node, code, uses)
    uses.values = sorted((each for each in loaded if each[0] in stored), key=lambda each: each[1])
    return uses


def _note_scene(scene: ast.Module | ast.ClassDef, code: Code, uses: _Uses) -> None:
    hooks = {each.name: each for each in scene.body if isinstance(each, Function)}
    if "keep" in hooks:
        uses.keepers.add(getattr(scene, "name", ""))
    elif leave := hooks.get("leave"):
        bases = {last_name(base) for base in getattr(scene, "bases", ())} - {""}
        uses.leaves.append((leave.lineno, bases, _calls_in(leave, code)))


def _calls_in(function: Function, code: Code) -> set[str]:
    """`self.table.add()` counts as both "add" and "table.add"."""
    names = set()
    for node in ast.walk(function):
        if isinstance(node, ast.Call):
            meaning = code.meaning(node.func)
            names.add(meaning if meaning.startswith("pillbox.") else last_name(node.func))
            if isinstance(node.func, ast.Attribute):
                names.add(f"{last_name(node.func.value)}.{node.func.attr}")
    return names
