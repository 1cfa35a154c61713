"""Reads and writes variables."""

import ast
from struct import calcsize

from pillbox_compiler import ir, layout, marks
from pillbox_compiler.ir import WORD
from pillbox_compiler.lowering import annotations, boxing, flow, integers
from pillbox_compiler.lowering.emitter import INVARIANT, Emitter
from pillbox_compiler.marks import Declared
from pillbox_compiler.program import Assigned, Class, Meaning, Module, Outside
from pillbox_compiler.values import Boxed, Buffer, ClassItself, Flag, Value

GIVEN_TYPES = ("float", "int", "tuple", "list", "str", "bytes", "bytearray")
_FLOATS = [f"{module}.{name}" for module in ("math", "_full_math") for name in ("pi", "tau", "e")]


def load(out: Emitter, name: str) -> Value:
    if not (key := out.key(name)):
        return load_global(out, out.module, name)
    is_bound = out.is_bound(key)
    if is_bound != Flag("true"):
        with out.unless(boxing.truth(out, is_bound)):
            out.call("fail_unbound")
    return out.variables.get(key, Boxed(str(layout.NONE)))


def store(out: Emitter, name: str, value: Value) -> None:
    if key := out.key(name):
        out.variables[key] = integers.kept(out, value)
        out.variables.pop(f"?{key}", None)
    else:
        word = boxing.box(out, value)
        out.call_slow("store_global", _owner(out, out.module), out.tables.name(name), word)


def load_global(out: Emitter, module: Module, name: str) -> Value:
    meaning = out.program.lookup(module, name)
    number = out.program.number(*meaning) if isinstance(meaning, Assigned) else None
    if constant := integers.constant_if_held(number):
        return constant
    if meaning is None:
        # By its module's name it is sought slowly, among the built-ins that were replaced too.
        is_replaced = name not in module.bindings and out.program.is_stored_in_others(name)
        owner = out.name(module.name) if is_replaced else _owner(out, module)
        return Boxed(out.call_slow("load_global", owner, out.tables.name(name)))
    return _load_fixed(out, module, name, meaning)


def load_made_up(out: Emitter, name: str) -> Value:
    """A global that only the stubs have."""
    return Boxed(out.call("load_global", _owner(out, out.module), out.tables.name(name)))


def is_known_float(meaning: Meaning | None) -> bool:
    return isinstance(meaning, Outside) and meaning.dotted in _FLOATS


def _owner(out: Emitter, module: Module) -> str:
    if module is not out.unit.module:
        return out.name(module.name)
    return out.code.load(WORD, ir.address_of("unit"), layout.UNIT_GLOBALS, INVARIANT)


def _load_fixed(out: Emitter, module: Module, name: str, meaning: Meaning) -> Value:
    if isinstance(meaning, Outside) and meaning.dotted in GIVEN_TYPES:
        return Boxed(ir.address_of(f"given.{meaning.dotted}_type"), "object")
    declared, definition = _evident_type(out, meaning)
    if out.unit.library:
        word = out.constant(out.unit.expression_for(module, name))
        if buffer := _of_fixed_length(out, meaning):
            return Boxed(word, buffer)
    else:
        key = f"#{module.name}:{name}"
        if key not in out.variables:
            out.variables[key] = _look_up_once(out, module, name, declared, definition)
        word = boxing.box(out, out.variables[key])
    if declared == Declared("float"):
        return boxing.real_in(out, word, out.unit.NOT_ITEMS)
    if declared:
        return flow.with_operands(annotations.shape(out, module, declared), [word])
    return Boxed(word, ClassItself(meaning) if isinstance(meaning, Class) else definition)


def _look_up_once(
    out: Emitter, module: Module, name: str, declared: Declared | None, definition: Class | None
) -> Value:
    """And check its type only then."""
    slot = out.tables.fixed(module.name, name)
    kept = out.code.load(WORD, slot, 0, out.unit.NOT_ITEMS)
    there, not_yet = out.fork(out.code.binary("icmp ne", WORD, kept, 0), likely=True)
    with out.rarely(not_yet):
        place = _owner(out, module), out.tables.name(name), slot
        if definition:
            kind = boxing.box(out, load_global(out, definition.module, definition.node.name))
            word = out.call("load_fixed_instance", *place, kind)
        elif not declared:
            word = out.call("load_fixed", *place)
        elif len(declared.kind) == 1:
            word = out.call("load_fixed_array", *place, ord(declared.kind))
        else:
            kind = ir.address_of(f"given.{declared.kind}_type")
            word = out.call("load_fixed_instance", *place, kind)
    looked_up = flow.carrying(out, Boxed(word))
    out.resume(there)
    return flow.choose(out, [flow.carrying(out, Boxed(kept)), looked_up])


def _of_fixed_length(out: Emitter, meaning: Meaning) -> Buffer | None:
    """A literal of bytes, or a memoryview of a new buffer whose size is a constant."""
    if not isinstance(meaning, Assigned):
        return None
    module, value = meaning

    def called(node: ast.expr | None) -> tuple[Meaning | None, list[ast.expr]]:
        if isinstance(node, ast.Call) and not node.keywords:
            return out.program.meaning(module, node.func), node.args
        return None, []

    def size(node: ast.expr, maker: str) -> int:
        match called(node):
            case Outside(name), [count] if name == maker:
                return int(out.program.number(module, count) or 0)
        return 0

    if isinstance(value, ast.Constant) and isinstance(value.value, bytes):
        return Buffer("B", is_writable=False, length=len(value.value))
    match called(value):
        case Outside("memoryview"), [viewed] if length := size(viewed, "bytearray"):
            return Buffer("B", length=length)
        case Outside("memoryview"), [viewed]:
            match called(viewed):
                case Outside("array.array"), [ast.Constant(str(code)), zeros] if (
                    code in marks.TYPECODES.values() and (length := size(zeros, "bytes"))
                ):
                    return Buffer(code, length=length // calcsize(code))
    return None


def _evident_type(out: Emitter, meaning: Meaning) -> tuple[Declared | None, Class | None]:
    """What a fixed name's own statement shows it to be."""
    if is_known_float(meaning):
        return Declared("float"), None
    if not isinstance(meaning, Assigned):
        return None, None
    if isinstance(out.program.number(meaning.module, meaning.value), float):
        return Declared("float"), None
    match meaning.value:
        case ast.Constant(bytes()):
            return Declared("bytes"), None
        case ast.Call(called, arguments):
            match out.program.meaning(meaning.module, called), arguments:
                case Outside("bytes" | "bytearray" as kind), _:
                    return Declared(kind), None
                case Outside("array.array"), [ast.Constant(str(typecode)), *_]:
                    return Declared(
                        typecode
                    ) if typecode in marks.TYPECODES.values() else None, None
                case Class() as definition, _ if out.program.is_final(definition):
                    return None, definition
    return None, None
