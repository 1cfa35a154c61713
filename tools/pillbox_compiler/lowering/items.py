"""Reads and writes the items of containers. A buffer of a known type needs no helper."""

import ast
from struct import calcsize

from pillbox_compiler import layout, values
from pillbox_compiler.ir import WORD
from pillbox_compiler.lowering import boxing, flow, integers
from pillbox_compiler.lowering.emitter import INVARIANT, Emitter, Path
from pillbox_compiler.values import Boxed, Buffer, Int, Mixed, Real, Record, Value

_MOST_ITEMS = 2**24  # more than a board's memory holds
_LAST_ADDRESS = 0xE0000000 - 2**32  # the processor's own registers start here
_STORED = {"b": "i8", "B": "i8", "h": "i16", "H": "i16", "i": WORD, "I": WORD, "f": "float"}


def load(out: Emitter, node: ast.AST, container: Value, index: Value) -> Value:
    match container, index:
        case Record(None, parts), Int(_, at, high) if at == high and -len(parts) <= at < len(parts):
            return parts[at]
    word, buffer = boxing.pair(out, container)[0], values.known(container)
    if buffer == "str":
        return Boxed(out.call("get_character", word, boxing.box(out, index)))
    if not isinstance(buffer, Buffer):
        helper = "quick_get_item" if out.loop_depth else "get_item"
        return boxing.from_pair(out, out.call_slow(helper, word, *boxing.pair(out, index)))
    if values.is_integer(index):
        return buffer_item(out, word, buffer, _position(out, node, word, buffer, index))
    return boxing.from_pair(out, out.call_slow("get_item", word, *boxing.pair(out, index)))


def buffer_item(out: Emitter, word: str, buffer: Buffer, position: str) -> Value:
    code, type = out.code, _STORED[buffer.typecode]
    item = code.load(type, *_place(out, word, buffer, position), out.unit.ITEMS)
    if type == "float":
        return Real(item if code.real == type else code.cast("fpext", type, item, code.real))
    if type != WORD:
        item = code.cast("sext" if buffer.typecode.islower() else "zext", type, item, WORD)
    return Int(item, *_range(buffer))


def store(out: Emitter, node: ast.AST, container: Value, index: Value, value: Value) -> None:
    word, buffer = boxing.pair(out, container)[0], values.known(container)
    if not (isinstance(buffer, Buffer) and buffer.is_writable and values.is_integer(index)):
        helper = "quick_set_item" if out.loop_depth > 1 else "set_item"
        out.call_slow(helper, word, boxing.box(out, index), *boxing.pair(out, value))
        return
    code, type = out.code, _STORED[buffer.typecode]
    unusual: list[Path] = []
    if type == "float" and (item := boxing.as_real(out, value)):
        item = item if code.real == type else code.cast("fptrunc", code.real, item, type)
    elif type != "float" and isinstance(number := integers.promoted(out, value), Int):
        if not number.within(*_range(buffer)):  # MicroPython's versions differ on what follows
            fits, too_large = out.fork(integers.lies_in(out, number, *_range(buffer)), likely=True)
            with out.rarely(too_large):
                out.call("set_item", word, boxing.box(out, index), *boxing.pair(out, value))
            unusual.append(out.path())
            out.resume(fits)
        item = integers.resized(out, number, WORD)
        item = item if type == WORD else code.cast("trunc", WORD, item, type)
    else:
        out.call_slow("set_item", word, boxing.box(out, index), *boxing.pair(out, value))
        return
    place = _place(out, word, buffer, _position(out, node, word, buffer, index))
    code.store(type, *place, item, out.unit.ITEMS)
    flow.merge(out, [out.path(), *unusual])


def buffer_length(out: Emitter, word: str, buffer: Buffer) -> Int:
    if buffer.length is not None:
        return integers.constant(buffer.length)
    return Int(out.code.load(WORD, word, layout.LENGTH, out.unit.NOT_ITEMS), 0, _MOST_ITEMS)


def read_ahead(out: Emitter, word: str, buffer: Buffer) -> None:
    """Before a loop. LLVM moves no load out past a check, but it does reuse an earlier one."""
    if buffer.length is not None:
        return
    code = out.code
    for offset, most in ((layout.LENGTH, _MOST_ITEMS), (layout.ITEMS, _LAST_ADDRESS)):
        value = code.load(WORD, word, offset, out.unit.NOT_ITEMS)
        code.do(f"call void @llvm.assume(i1 {code.binary('icmp ule', WORD, value, most)})")


def _range(buffer: Buffer) -> tuple[int, int]:
    count = 1 << int(_STORED[buffer.typecode][1:])
    return (-count // 2, count // 2 - 1) if buffer.typecode.islower() else (0, count - 1)


def _place(out: Emitter, word: str, buffer: Buffer, position: str) -> tuple[str, str]:
    notes = out.unit.NOT_ITEMS if buffer.length is None else INVARIANT
    items = out.code.load(WORD, word, layout.ITEMS, notes)
    return items, out.code.binary("mul", WORD, position, calcsize(buffer.typecode))


def _position(out: Emitter, node: ast.AST, word: str, buffer: Buffer, index: Value) -> str:
    """From the start. It raises unless there is such an item."""
    code = out.code
    if node in out.in_range:
        return integers.low_word(out, index)
    if not isinstance(index, Int):
        assert not isinstance(index, Mixed)
        index = integers.small_int(out, out.call("as_index", word, boxing.box(out, index)))
    if index.type != WORD:
        with out.unless(integers.lies_in(out, index, -(2**31), 2**31 - 1)):
            out.call("fail_index", word)
    position, size = integers.resized(out, index, WORD), buffer_length(out, word, buffer)
    if index.within(0, size.low - 1):
        return position
    length = size.operand
    if index.low < 0:
        is_negative = code.binary("icmp slt", WORD, position, 0)
        from_end = code.binary("add", WORD, position, length)
        position = code.select(is_negative, WORD, from_end, position)
    with out.unless(code.binary("icmp ult", WORD, position, length)):
        out.call("fail_index", word)
    return position
