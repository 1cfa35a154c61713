"""Guesses at the method that a call means, where its object's type is not known at build time."""

import ast
from collections.abc import Callable
from typing import NamedTuple

from pillbox_compiler import ir, values
from pillbox_compiler.ir import WORD
from pillbox_compiler.lowering import boxing, direct, expressions, names
from pillbox_compiler.lowering.emitter import Emitter
from pillbox_compiler.program import Assigned, Class, Function
from pillbox_compiler.values import NONE, Boxed, Value

_MOST_CLASSES = 3  # each adds a test and a call


class Shortcut(NamedTuple):
    applies: str  # a flag
    call: Callable[[list[Value]], Value]


def find(out: Emitter, node: ast.Call, holder: Value, word: str, name: str) -> list[Shortcut]:
    """`word` is the holder's object."""
    assert isinstance(node.func, ast.Attribute)
    if values.known(holder) or node.keywords or expressions.has_stars(node.args):
        return []
    if name == "append" and len(node.args) == 1 and out.loop_depth:
        return [_append(out, word)]
    meaning = out.meaning(node.func.value)
    if meaning and not isinstance(meaning, Assigned):  # a module, say
        return []
    methods = {
        owner: method
        for owner in out.unit.module.classes.values()
        if name in owner.bindings
        and (method := direct.method_of(out, Boxed(word, owner), name))
        and direct.can_call(out, method, node, 1)
    }
    if len(methods) > _MOST_CLASSES:
        return []
    return [_method(out, node, word, owner, method) for owner, method in methods.items()]


def _append(out: Emitter, word: str) -> Shortcut:
    def call(arguments: list[Value]) -> Value:
        out.call("mp.list_append", word, boxing.box(out, arguments[0]))
        return NONE

    return Shortcut(out.pure("has_type", word, ir.address_of("given.list_type")), call)


def _method(out: Emitter, node: ast.Call, word: str, owner: Class, method: Function) -> Shortcut:
    def call(arguments: list[Value]) -> Value:
        return direct.call_with_defaults(out, node, method, [Boxed(word, owner), *arguments])

    if out.unit.library:
        kind = boxing.box(out, names.load_global(out, owner.module, owner.node.name))
    else:
        # The class may not exist yet. Its word is 0 until a method has checked its `self`.
        slot = out.tables.fixed(owner.module.name, owner.node.name)
        kind = out.code.load(WORD, slot, 0, out.unit.NOT_ITEMS)
    return Shortcut(out.pure("has_type", word, kind), call)
