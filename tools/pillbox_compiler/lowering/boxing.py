"""Changes how a value is held, and never what it is."""

from pillbox_compiler import ir, layout
from pillbox_compiler.ir import LONG, WORD
from pillbox_compiler.lowering import flow, integers, names
from pillbox_compiler.lowering.emitter import Emitter
from pillbox_compiler.values import (
    Boxed,
    Flag,
    Held,
    Int,
    Mixed,
    Real,
    Record,
    Value,
    Wide,
    known,
)


def box(out: Emitter, value: Value) -> str:
    code = out.code
    match value:
        case Boxed(operand):
            return operand
        case Flag(operand):
            return code.select(operand, WORD, str(layout.TRUE), str(layout.FALSE))
        case Int(operand) if value.within(-layout.SMALL, layout.SMALL - 1):
            return code.binary("or", WORD, code.binary("shl", WORD, operand, 1), 1)
        case Int(operand) if value.type == LONG:
            return out.call("box_long", operand)
        case Int(operand):
            helper = "box_int" if value.is_signed_word else "box_unsigned"
            return out.call(helper if out.loop_depth else f"{helper}_apart", operand)
        case Real(operand):
            return out.call_slow("mp.new_float", operand)
        case Mixed(operand, real):
            return out.call("box", operand, real)
        case Wide():
            return integers.work_out(out, value).operand
        case Record():
            return _box_record(out, value)


def pair(out: Emitter, value: Value) -> tuple[str, str]:
    if isinstance(value, Real):
        return str(layout.UNBOXED), value.operand
    if isinstance(value, Mixed):
        return value.operand, value.real
    return box(out, value), "undef"


def from_pair(out: Emitter, operand: str) -> Mixed:
    return Mixed(*out.code.split_pair(operand))


def to_shape(out: Emitter, value: Value, shape: Held) -> Held:
    """`shape` must be as general as the value's."""
    match shape:
        case Int(_, low, high):
            assert isinstance(value, Int)
            return Int(integers.resized(out, value, shape.type), low, high)
        case Boxed(_, what):
            return Boxed(box(out, value), what)
        case Mixed(_, _, is_number):
            return Mixed(*pair(out, value), is_number)
    assert isinstance(value, Real | Flag)
    return value


def as_real(out: Emitter, value: Value) -> str | None:
    """None unless it is known to be a number that one instruction converts."""
    value = integers.promoted(out, value)
    if isinstance(value, Int) and value.type == WORD:
        operation = "sitofp" if value.is_signed_word else "uitofp"
        return out.code.cast(operation, WORD, value.operand, out.code.real)
    return value.operand if isinstance(value, Real) else None


def real_in(out: Emitter, float_object: str, notes: str = "") -> Real:
    offset = out.unit.runtime.constants["FLOAT_VALUE"]
    return Real(out.code.load(out.code.real, float_object, offset, notes))


def truth(out: Emitter, value: Value) -> str:
    match value:
        case Flag(operand):
            return operand
        case Int(operand):
            return out.code.binary("icmp ne", value.type, operand, 0)
        case Real(operand):
            return out.code.binary("fcmp une", out.code.real, operand, ir.real(0))
        case Mixed(operand, real):
            return out.call("truth_of_pair", operand, real)
    return out.call("truth", box(out, value))


def new_record(out: Emitter, record: Record) -> Record:
    out.variables[record.key] = Boxed("0")
    return record


def _box_record(out: Emitter, record: Record) -> str:
    made = out.variables[record.key]
    assert isinstance(made, Boxed)
    if made.known:
        return made.operand
    if made.operand == "0":
        operand = _allocate(out, record)
    else:
        there, not_yet = out.fork(out.code.binary("icmp ne", WORD, made.operand, 0))
        out.resume(not_yet)
        out.variables[record.key] = Boxed(_allocate(out, record))
        flow.merge(out, [there, out.path()])
        operand = box(out, out.variables[record.key])
    out.variables[record.key] = Boxed(operand, known(record))
    return operand


def _allocate(out: Emitter, record: Record) -> str:
    items = [box(out, each) for each in record.items]
    if not (definition := record.definition):
        return out.call_slow("mp.new_tuple", len(items), out.row(items))
    kind = box(out, names.load_global(out, definition.module, definition.node.name))
    instance = out.call_slow("new_instance", kind, len(items))
    table = out.code.load(WORD, instance, layout.MAP_TABLE)
    for at, (name, item) in enumerate(zip(definition.fields, items, strict=True)):
        out.code.store(WORD, table, 8 * at, out.name(name))
        out.code.store(WORD, table, 8 * at + 4, item)
    return instance
