"""Supplies the methods of built-in types that MicroPython lacks, or has only in part.

The value is looked at as the game runs, so an object's own method of the same name is untouched.
"""

import ast
import codecs
from collections.abc import Container
from typing import NamedTuple

from pillbox_tools.rom.language import carried
from pillbox_tools.rom.language.code import Function, words
from pillbox_tools.rom.language.rules import Reasons, Rules


class Method(NamedTuple):
    topic: str  # its helper module has `KINDS`, and `of`, which gives a stand-in for such a value
    counts: Container[int]  # of arguments. A call with another number cannot mean this method


def _methods(topic: str, names: str, *counts: int) -> dict[str, Method]:
    return dict.fromkeys(words(names), Method(topic, counts))


# Every call of these is rewritten.
SUPPLIED = {
    **_methods("text", "capitalize casefold swapcase title", 0),
    **_methods("text", "isalnum isascii isdecimal isidentifier isnumeric isprintable istitle", 0),
    **_methods("text", "removeprefix removesuffix translate zfill", 1),
    **_methods("text", "center ljust rjust", 1, 2),
    **_methods("text", "expandtabs", 0, 1),
    **_methods("templates", "format_map", 1),
    **_methods("numbers", "as_integer_ratio bit_count bit_length conjugate is_integer", 0),
    **_methods("sorting", "sort", 0, 1, 2),
}
# Calls of these are rewritten where MicroPython's own may fail: see `_needs_help`.
_IN_PART = {
    **_methods("text", "lstrip rstrip strip", 1),
    **_methods("text", "rsplit split", 1, 2),
    **_methods("encodings", "decode encode", 1, 2),
    **_methods("numbers", "to_bytes", 1, 2, 3),
    **_methods("sets", "intersection union", 0, *range(2, 30)),
}
_HOLDERS = words("bytes float frozenset int list set str")
_ENCODINGS = words("ascii iso8859-1 utf-8")


class Methods(Rules):
    def rewrite(self, node: ast.AST) -> None:
        if not isinstance(node, ast.Attribute) or not isinstance(node.ctx, ast.Load):
            return
        method = SUPPLIED.get(node.attr) or _IN_PART.get(node.attr)
        holder, call = node.value, self._call_of(node)
        if not method or self._is_never_built_in(holder):
            return
        if self._means(holder) in _HOLDERS:  # as in `map(str.title, names)`
            if node.attr in SUPPLIED or method.topic == "sets":
                of, unbound = self._helper("of", method.topic), self._helper("unbound", "calls")
                self._rename(node, f"{unbound}({of}, {node.attr!r})")
        elif call:
            if _may_fit(call, method) and _needs_help(node.attr, call):
                self._dispatch(holder, node.attr, method.topic)
        elif node.attr == "sort" or isinstance(holder, ast.Constant):  # `title` is mostly data
            self._dispatch(holder, node.attr, method.topic)

    def reasons(self, node: ast.stmt | ast.expr) -> Reasons:
        match node:
            case ast.Call(ast.Attribute(_, "decode" | "encode"), arguments):
                yield from _encoding_reasons(node, arguments[:1])
            case ast.Call(called, arguments) if self._means(called) in ("bytes", "str"):
                yield from _encoding_reasons(node, arguments[1:2])

    def _is_never_built_in(self, holder: ast.expr) -> bool:
        match holder:
            case ast.Call(ast.Name("super")):
                return True
            case ast.Name("self") if owner := self._code.spots[holder].owner:
                return not owner.bases
        return self._means(holder).startswith(("pillbox.", carried.PREFIX))

    def _dispatch(self, holder: ast.expr, name: str, topic: str) -> None:
        of = self._helper("of", topic)
        if isinstance(self._code.scopes(holder)[0], Function):  # where a variable can be made
            kinds = self._helper("KINDS", topic)
            before = f"({of}(_holder_, {name!r}) if isinstance((_holder_ := ("
            self._wrap(holder, before, f")), {kinds}) else _holder_)")
        else:
            self._wrap(holder, f"{of}((", f"), {name!r})")


def _may_fit(call: ast.Call, method: Method) -> bool:
    has_stars = any(isinstance(each, ast.Starred) for each in call.args)
    has_stars |= any(not keyword.arg for keyword in call.keywords)
    return has_stars or len(call.args) + len(call.keywords) in method.counts


def _needs_help(name: str, call: ast.Call) -> bool:
    first = call.args[0] if call.args else None
    literal = first.value if isinstance(first, ast.Constant) else ...
    match name:
        case "lstrip" | "rstrip" | "strip":  # MicroPython's go by bytes
            return not (
                isinstance(literal, bytes) or (isinstance(literal, str) and literal.isascii())
            )
        case "split" | "to_bytes":
            return bool(call.keywords)
        case "rsplit":
            return bool(call.keywords) or not isinstance(literal, str | bytes)
        case "decode" | "encode":
            return bool(call.keywords) or len(call.args) > 1 or literal not in ("utf-8", "utf8")
    return True


def _encoding_reasons(call: ast.Call, by_position: list[ast.expr]) -> Reasons:
    match [*by_position, *(each.value for each in call.keywords if each.arg == "encoding")]:
        case [ast.Constant(str(name))]:
            try:
                is_lacking = codecs.lookup(name).name not in _ENCODINGS
            except (LookupError, ValueError):
                return  # it is no encoding, so the method is the game's own
            if is_lacking:
                yield f'the console has no encoding "{name}". It has UTF-8, ASCII and Latin-1.'
