"""`==` and `!=` with an enumeration's member, for which MicroPython would search four classes."""

import ast

from pillbox_compiler import layout
from pillbox_compiler.ir import WORD
from pillbox_compiler.lowering import boxing, conditions, expressions, flow, integers
from pillbox_compiler.lowering.emitter import Emitter, Path
from pillbox_compiler.program import Class
from pillbox_compiler.values import Flag, Value


def compare(out: Emitter, node: ast.Compare) -> Value | None:
    """None, with nothing done, for any other comparison."""
    match node:
        case ast.Compare(first, [ast.Eq() | ast.NotEq() as sign], [ast.Attribute() as second]):
            owner = out.meaning(second.value)
        case _:
            return None
    if not (isinstance(owner, Class) and (kind := out.program.enumeration(owner, second.attr))):
        return None
    code, unusual = out.code, list[Path]()
    left, right = integers.kept(out, expressions.value(out, first)), expressions.value(out, second)
    words = [boxing.pair(out, left)[0], boxing.box(out, right)]
    is_fellow = out.pure("is_exactly", words[0], code.load(WORD, words[1]))
    out.go_on_if(is_fellow, unusual)
    if kind == "IntEnum":
        words = [code.load(WORD, word, layout.NATIVE_BASE) for word in words]
        both = code.binary("and", WORD, words[0], words[1])
        out.go_on_if(integers.is_small_int(out, both), unusual)
    test = "icmp eq" if isinstance(sign, ast.Eq) else "icmp ne"
    quick = flow.carrying(out, Flag(code.binary(test, WORD, words[0], words[1])))
    flow.merge(out, unusual)
    with out.rarely(out.path()):
        slow = flow.carrying(out, conditions.compare(out, type(sign), left, right))
    return flow.choose(out, [quick, slow])
