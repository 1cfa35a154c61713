"""Rewrites `|=`, `&=` and `update` for the page, where a game's dict is an instance of a class.

MicroPython calls no `__ior__` or `__iand__`, and its own dicts, such as a map's objects, see no
mapping in such an instance. See sdk/stdlib/_listed_dicts.py.
"""

import ast

from pillbox_tools.rom.language.edits import Edits

_MODULE = '__import__("_in_place")'
_HELPERS = {ast.BitOr: "or_in_place", ast.BitAnd: "and_in_place"}


def with_in_place_calls(source: str) -> str:
    """Line numbers stay. A number on the right needs no call."""
    edits = Edits(source)
    is_needed = any(text in source for text in ("|=", "&=", ".update("))
    waiting: list[ast.AST] = [ast.parse(source)] if is_needed else []
    for node in waiting:
        match node:
            case ast.AugAssign(_, ast.BitOr() | ast.BitAnd(), value):
                if not _is_number(value):
                    _rewrite(node, edits)
                continue
            case ast.Call(ast.Attribute(holder, "update"), [_]):
                if not ast.unparse(holder).startswith("super("):
                    edits.wrap(edits.span(holder), f"{_MODULE}.updatable(", ")")
        if not _is_viper(node):
            waiting += ast.iter_child_nodes(node)
    return edits.result()


def _rewrite(node: ast.AugAssign, edits: Edits) -> None:
    """What leads to the target is worked out once, and kept in a variable."""
    match node.target:
        case ast.Attribute(holder, name):
            before, target = f"_holder_ = {ast.unparse(holder)}; ", f"_holder_.{name}"
        case ast.Subscript(holder, key) if not any(isinstance(n, ast.Slice) for n in ast.walk(key)):
            before = f"_holder_, _key_ = ({ast.unparse(holder)}), ({ast.unparse(key)}); "
            target = "_holder_[_key_]"
        case ast.Name(target):
            before = ""
        case _:
            return
    helper = f"{_MODULE}.{_HELPERS[type(node.op)]}"
    breaks = "\n" * edits.text(node).count("\n")
    call = f"{helper}({target}, ({ast.unparse(node.value)}){breaks})"
    edits.replace(edits.span(node), f"{before}{target} = {call}")


def _is_number(node: ast.expr) -> bool:
    return isinstance(node, ast.Constant | ast.UnaryOp | ast.Compare) or (
        isinstance(node, ast.BinOp) and isinstance(node.op, ast.LShift | ast.RShift)
    )


def _is_viper(node: ast.AST) -> bool:
    return "micropython.viper" in map(ast.unparse, getattr(node, "decorator_list", ()))
