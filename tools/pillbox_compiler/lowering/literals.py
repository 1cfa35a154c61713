"""Constant expressions. mpy-cross works these out with doubles, so they are left to it."""

import ast
import math

from pillbox_compiler import ir
from pillbox_compiler.lowering import boxing, integers
from pillbox_compiler.lowering.emitter import INVARIANT, Emitter
from pillbox_compiler.program import Module
from pillbox_compiler.values import NONE, Boxed, Flag, Real, Record, Value

LONGEST_UNBOXED = 8  # of a tuple
_LONGEST_INTERNED = 10  # as in MicroPython's own compiler


def is_literal(out: Emitter, node: ast.expr) -> bool:
    match node:
        case ast.Tuple(elements, ast.Load()):
            return all(is_literal(out, each) for each in elements)
        case ast.BinOp(left, _, right):
            return is_literal(out, left) and is_literal(out, right) and _is_number(out, node)
        case ast.UnaryOp(_, inner):
            return is_literal(out, inner) and _is_number(out, node)
        case ast.Name(name):
            return name in out.module.constants and not out.key(name)
        case ast.Attribute(ast.Name("math"), "pi" | "tau" | "e"):
            return True
    return isinstance(node, ast.Constant)


def value(out: Emitter, module: Module, node: ast.expr) -> Value:
    node = module.spelled_out(node)
    number = out.program.number(module, node)
    if constant := integers.constant_if_held(number):
        return constant
    match node:
        case ast.Constant(None):
            return NONE
        case ast.Constant(bool(flag)):
            return Flag(str(flag).lower())
        case ast.Constant(float(x)) | ast.UnaryOp(ast.USub(), ast.Constant(float(x))) if (
            math.isfinite(x) and x.is_integer() and x < 2**20
        ):  # MicroPython may round any other differently from Python
            return Real(ir.real(x if isinstance(node, ast.Constant) else -x))
        case ast.Constant(str(text)) if (
            len(text) <= _LONGEST_INTERNED and text.isascii() and text.isprintable()
        ):
            return Boxed(out.name(text), "str")
    word = out.constant(text := ast.unparse(node))
    if isinstance(number, float):
        return boxing.real_in(out, word, INVARIANT)
    parts = node.elts if isinstance(node, ast.Tuple) and len(node.elts) <= LONGEST_UNBOXED else []
    if parts and all(out.program.number(module, each) is not None for each in parts):
        out.variables[f"#{text}"] = Boxed(word, "object")
        return Record(None, tuple(value(out, module, each) for each in parts), f"#{text}")
    return Boxed(word, "int" if isinstance(number, int) else None)


def _is_number(out: Emitter, node: ast.expr) -> bool:
    return out.program.number(out.module, out.module.spelled_out(node)) is not None
