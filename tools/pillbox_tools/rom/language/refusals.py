"""Tells what would fail or differ when the console ran it, and what to write in its place."""

import ast
import builtins
import importlib
import sys

from pillbox_tools.rom.convert.source import suggest
from pillbox_tools.rom.language import console_library
from pillbox_tools.rom.language.code import words
from pillbox_tools.rom.language.errors import BROADER_ERRORS
from pillbox_tools.rom.language.imports import FOR_TYPES
from pillbox_tools.rom.language.rules import Reasons, Rules

_ERRORS = words("""
    ArithmeticError AssertionError AttributeError BaseException EOFError Exception GeneratorExit
    ImportError IndentationError IndexError KeyError KeyboardInterrupt LookupError MemoryError
    NameError NotImplementedError OSError OverflowError RuntimeError StopAsyncIteration
    StopIteration SyntaxError SystemExit TypeError UnicodeError ValueError ZeroDivisionError
""")


class Refusals(Rules):
    def reasons(self, node: ast.stmt | ast.expr) -> Reasons:
        match node:
            case ast.Import(aliases):
                for alias in aliases:
                    yield from self._import(alias.name)
            case ast.ImportFrom(str(module), aliases, 0):
                for alias in aliases:
                    yield from self._import(f"{module}.{alias.name}")
            case ast.Name(name, ast.Load()):
                yield from self._builtin(node, name)
            case ast.Attribute():
                yield from self._attribute(node)
            case ast.Call():
                yield from self._keywords(node)
                yield from self._arguments(node)
            case ast.FunctionDef(name) if name in console_library.IGNORED_METHODS:
                yield f"the console never calls `{name}`. {console_library.IGNORED_METHODS[name]}"
            case ast.Subscript():
                yield from self._subscript(node)
            case ast.BinOp() | ast.Compare():
                yield from self._operation(node)

    def _import(self, dotted: str) -> Reasons:
        root, name, *_ = [*dotted.split("."), "*"]
        if root in self._context.own_modules or root in FOR_TYPES or dotted.startswith(FOR_TYPES):
            return
        if root in console_library.RESERVED_MODULES | console_library.supplied_modules():
            yield from self._module_name(root, name)
        elif root in console_library.MISSING_MODULES or root in sys.stdlib_module_names:
            advice = console_library.MISSING_MODULES.get(root, "Write the part that you need.")
            yield f'the console has no module "{root}". {advice}'

    def _module_name(self, module: str, name: str) -> Reasons:
        names = console_library.names_in(module)
        if names is None or name in names or module in self._context.own_modules:
            return
        # MicroPython's own additions are not listed, so only what CPython has can be missing.
        if hasattr(importlib.import_module(module), name) and not name.startswith("__"):
            listing = f"It has {', '.join(sorted(names))}."
            advice = console_library.IN_PLACE_OF.get(f"{module}.{name}", listing)
            yield f"the console has no `{module}.{name}`. {advice}"
        elif module in console_library.supplied_modules() | {"math"} and name[0] not in "*_":
            yield f"there is no `{module}.{name}`.{suggest(name, names)}"

    def _builtin(self, node: ast.Name, name: str) -> Reasons:
        if self._code.binds(node) or name in self._context.globals or self._is_broadened(node):
            return
        if name in console_library.MISSING_BUILTINS:
            yield f"the console has no `{name}`. {console_library.MISSING_BUILTINS[name]}"
        elif name == "__doc__":
            yield f"the console has no `__doc__`. {console_library.MISSING_ATTRIBUTES[name]}"
        elif name not in _ERRORS and _is_error(name):
            nearest = next(k.__name__ for k in vars(builtins)[name].mro() if k.__name__ in _ERRORS)
            yield f"the console has no `{name}`. Use `{nearest}`."

    def _is_broadened(self, node: ast.expr) -> bool:
        parent = self._parent(node)
        if isinstance(parent, ast.Tuple):
            parent = self._parent(parent)
        return isinstance(parent, ast.ExceptHandler) and self._code.meaning(node) in BROADER_ERRORS

    def _attribute(self, node: ast.Attribute) -> Reasons:
        code, name, holder = self._code, node.attr, node.value
        kind, meaning = code.kind(holder), code.meaning(holder)
        if not isinstance(node.ctx, ast.Load):
            if kind == "function":
                yield "a function cannot hold attributes on the console. Use a global or a class."
        elif isinstance(holder, ast.Name) and code.binds(holder) and meaning:
            if not self._is_broadened(node):
                yield from self._module_name(meaning, name)
        elif name in console_library.MISSING_FROM_KIND.get(kind, ()):
            advice = console_library.MISSING_FROM_KIND[kind][name]
            yield f"the console's {kind} has no `{name}`. {advice}"
        elif name in console_library.MISSING_METHODS and self._call_of(node):
            yield f"the console has no `{name}`. {console_library.MISSING_METHODS[name]}"
        elif name in console_library.MISSING_ATTRIBUTES:
            yield f"the console has no `{name}`. {console_library.MISSING_ATTRIBUTES[name]}"

    def _keywords(self, node: ast.Call) -> Reasons:
        name = self._means(node.func)
        if name not in console_library.KEYWORDS:
            return
        taken = console_library.KEYWORDS[name].split()
        for keyword in (each.arg for each in node.keywords if each.arg and each.arg not in taken):
            absent = keyword in console_library.ABSENT_OPTIONS
            advice = "Leave it out." if absent else "Give the value by position."
            yield f"the console's `{name}` takes no `{keyword}=`. {advice}"

    def _arguments(self, node: ast.Call) -> Reasons:
        match self._means(node.func), node.args:
            case "struct.pack" | "struct.unpack" | "struct.calcsize", [ast.Constant(str(text)), *_]:
                if set(text) & set(" ?c"):
                    yield "the console's `struct` knows no space, `?` or `c`. Use `B` for a byte."
            case "locals" | "vars" as name, [] if (
                name == "vars" or self._code.spots[node].functions
            ):
                yield f"the console's `{name}()` cannot list variables. Make a dict of them."

    def _subscript(self, node: ast.Subscript) -> Reasons:
        kind = self._code.kind(node.value)
        match node, self._parent(node):
            case ast.Subscript(ctx=ast.Del()), _ if kind in ("array", "bytearray"):
                yield f"the console cannot delete from this {kind}. Use a list, or join two slices."
            case ast.Subscript(_, ast.Slice(), ast.Store()), ast.Assign(_, value):
                if kind == "bytearray" and isinstance(value, ast.List | ast.ListComp):
                    yield "a slice of a bytearray takes only bytes there. Write `bytes(...)`."

    def _operation(self, node: ast.BinOp | ast.Compare) -> Reasons:
        kind = self._code.kind
        match node:
            case ast.BinOp(a, ast.Mult(), _) if kind(a) in ("array", "bytearray"):
                yield f"the console cannot repeat this {kind(a)}. Repeat what it is made from."
            case ast.Compare(a, [ast.In() | ast.NotIn()], [b]):
                is_number = isinstance(a, ast.Constant) and isinstance(a.value, int)
                if kind(b) == "array" or (kind(b) == "bytearray" and is_number):
                    yield f"the console cannot search this {kind(b)} with `in`. Use `list(...)`."


def _is_error(name: str) -> bool:
    value = getattr(builtins, name, None)
    return isinstance(value, type) and issubclass(value, BaseException)
