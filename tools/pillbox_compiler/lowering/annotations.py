"""Holds a value to an annotation, after which its type is known."""

from pillbox_compiler import ir, layout, marks, values
from pillbox_compiler.ir import FLAG, WORD
from pillbox_compiler.lowering import boxing, flow, integers, likely_floats, names
from pillbox_compiler.lowering.emitter import Emitter
from pillbox_compiler.marks import Declared
from pillbox_compiler.program import Class, Module
from pillbox_compiler.values import (
    MIXED,
    NUMBER,
    Boxed,
    Buffer,
    Flag,
    Held,
    Int,
    Mixed,
    Real,
    Record,
    Value,
)

_BUFFERS = {"bytes": Buffer("B", is_writable=False), "bytearray": Buffer("B")}


def final_class(out: Emitter, module: Module, declared: Declared | None) -> Class | None:
    found = out.program.lookup(module, declared.kind) if declared and declared.is_class else None
    return found if isinstance(found, Class) and out.program.is_final(found) else None


def shape(out: Emitter, module: Module, declared: Declared | None) -> Held:
    """Of every value that passes."""
    if not declared:
        return MIXED
    if declared == Declared("number"):
        return NUMBER
    if declared.is_class:
        return Boxed("", "str" if declared.kind == "str" else final_class(out, module, declared))
    if declared.kind in marks.RANGES:
        return Int("", *marks.RANGES[declared.kind])
    if declared.kind in ("float", "bool"):
        return Real("") if declared.kind == "float" else Flag("")
    return Boxed("", _BUFFERS.get(declared.kind) or Buffer(declared.kind))


def checked(
    out: Emitter, module: Module, declared: Declared | None, value: Value, name: str
) -> Value:
    if not declared:
        return value
    if declared.is_class:
        return _instance(out, module, declared, value, name)
    wanted = shape(out, module, declared)
    if isinstance(wanted, Int):
        return _integer(out, declared.kind, wanted, integers.promoted(out, value), name)
    if isinstance(wanted, Real):
        return _real(out, value, name)
    if wanted == NUMBER:
        return _number(out, value, name)
    if values.shape(value) == wanted:
        return value
    word, real = boxing.pair(out, value)
    if len(declared.kind) == 1:
        out.call("check_array", word, ord(declared.kind), out.tables.name(name))
    else:
        with out.unless(_has_kind(out, declared.kind, word)):
            out.call("refuse", word, real, out.name(declared.kind), out.name(name))
    if declared.kind == "bool":
        return Flag(out.code.binary("icmp eq", WORD, word, layout.TRUE))
    return Boxed(word, values.known(wanted))


def _has_kind(out: Emitter, kind: str, word: str) -> str:
    code = out.code
    if kind in _BUFFERS:
        types = [ir.address_of(f"given.{each}_type") for each in ("bytearray", kind)]
        return code.binary("or", FLAG, *(out.pure("is_exactly", word, each) for each in types))
    as_true = code.binary("or", WORD, word, layout.TRUE ^ layout.FALSE)
    return code.binary("icmp eq", WORD, as_true, layout.TRUE)


def _number(out: Emitter, value: Value, name: str) -> Value:
    if values.is_number(value):
        return value
    word, real = boxing.pair(out, value)
    small, other = out.fork(integers.is_small_int(out, word), likely=True)
    out.resume(other)
    unboxed, other = out.fork(out.code.binary("icmp eq", WORD, word, layout.UNBOXED))
    with out.rarely(other):
        out.call("check_number", word, out.tables.name(name))
    flow.merge(out, [small, unboxed, out.path()])
    return Mixed(word, real, is_number=True, is_likely_real=likely_floats.is_likely(value))


def _integer(out: Emitter, kind: str, wanted: Int, value: Value, name: str) -> Value:
    if isinstance(value, Int):
        if not value.within(wanted.low, wanted.high):
            with out.unless(integers.lies_in(out, value, wanted.low, wanted.high)):
                out.call("fail_overflow", out.name(kind), out.name(name))
        if value.low > wanted.high or value.high < wanted.low:
            return integers.constant(0)
        return integers.narrowed(out, value, wanted.low, wanted.high)
    word, real = boxing.pair(out, value)
    fits = integers.lies_in(out, integers.small_int(out, word), wanted.low, wanted.high)
    is_quick = out.code.binary("and", FLAG, integers.is_small_int(out, word), fits)
    quick, slow = out.fork(is_quick, likely=True)
    with out.rarely(slow):
        operand = out.call("check_word", word, real, out.name(kind), out.name(name))
    checked_slowly = flow.carrying(out, Int(operand, wanted.low, wanted.high))
    out.resume(quick)
    unboxed = Int(integers.small_int(out, word).operand, wanted.low, wanted.high)
    return flow.choose(out, [flow.carrying(out, unboxed), checked_slowly])


def _real(out: Emitter, value: Value, name: str) -> Value:
    def by_helper() -> Value:
        return Real(out.call("check_float", *boxing.pair(out, value), out.tables.name(name)))

    if likely_floats.is_likely(value):
        return likely_floats.work_on(out, [value], lambda reals, _: Real(reals[0]), by_helper)
    operand = boxing.as_real(out, value)
    return Real(operand) if operand else by_helper()


def instance_of(out: Emitter, definition: Class, value: Value, name: str) -> Value:
    """For a final class."""
    if values.known(value) is definition:
        return value
    kind = boxing.box(out, names.load_global(out, definition.module, definition.node.name))
    word, real = boxing.pair(out, value)
    with out.unless(out.pure("is_exactly", word, kind)):
        out.call("refuse", word, real, kind, out.name(name))
    return Boxed(word, definition)


def _instance(out: Emitter, module: Module, declared: Declared, value: Value, name: str) -> Value:
    if definition := final_class(out, module, declared):
        return instance_of(out, definition, value, name)
    if isinstance(value, Record) and not value.definition and declared.kind == "tuple":
        return value
    if values.known(value) == declared.kind == "str":
        return value
    kind = boxing.box(out, names.load_global(out, module, declared.kind))
    word, real = boxing.pair(out, value)
    out.call("check_instance", word, real, kind, out.tables.name(name))
    return Boxed(word, "str" if declared.kind == "str" else values.known(value))
