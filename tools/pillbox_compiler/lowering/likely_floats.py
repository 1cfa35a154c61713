"""Quick paths for a field that is likely to hold a float, and for what is worked out from one.

A field's *cell* is the address of its float, plus one unless the instance owns that; or else 0.
It is looked up once, and holds until the next call that could change the instance.
"""

from collections.abc import Callable
from dataclasses import replace

from pillbox_compiler import layout
from pillbox_compiler.ir import FLAG, WORD
from pillbox_compiler.lowering import boxing, flow
from pillbox_compiler.lowering.emitter import CELL, Emitter, Path
from pillbox_compiler.values import Boxed, Flag, Int, Mixed, Real, Value

# Takes floats, and adds the paths on which it gives up.
Quick = Callable[[list[str], list[Path]], Value]


def is_likely(value: Value) -> bool:
    return isinstance(value, Mixed) and value.is_likely_real


def as_likely(value: Value) -> Value:
    return replace(value, is_likely_real=True) if isinstance(value, Mixed) else value


def suit(*operands: Value) -> bool:
    """Whether `work_on` is the way to work on these."""
    return any(map(is_likely, operands)) and all(is_likely(n) or _converts(n) for n in operands)


def work_on(out: Emitter, operands: list[Value], quick: Quick, slow: Callable[[], Value]) -> Value:
    unusual: list[Path] = []
    reals = []
    for each in operands:
        if isinstance(each, Mixed):
            out.go_on_if(_is_unboxed(out, each.operand), unusual)
        reals.append(boxing.as_real(out, each) or boxing.pair(out, each)[1])
    return _or_else(out, quick(reals, unusual), unusual, slow)


def load(out: Emitter, finder: str, instance: str, name: str, slow: Callable[[], Value]) -> Value:
    """`finder` is the helper that gives the cell."""
    key = f"{CELL}{instance}.{name}"
    if key not in out.variables:
        out.variables[key] = Boxed(out.pure(finder, instance, out.tables.name(name)))
    cell, unusual = boxing.box(out, out.variables[key]), list[Path]()
    out.go_on_if(out.code.binary("icmp ne", WORD, cell, 0), unusual)
    number = boxing.real_in(out, out.code.binary("and", WORD, cell, -2))
    return _or_else(out, number, unusual, slow)


def store(out: Emitter, instance: str, name: str, value: Value, slow: Callable[[], object]) -> None:
    known_cell = out.variables.get(f"{CELL}{instance}.{name}")
    if not known_cell or not isinstance(value, Real | Mixed):
        slow()
        return
    code, unusual = out.code, list[Path]()
    cell, (word, real) = boxing.box(out, known_cell), boxing.pair(out, value)
    out.go_on_if(_is_unboxed(out, word), unusual)
    out.go_on_if(code.binary("icmp ne", WORD, cell, 0), unusual)
    out.go_on_if(code.invert(code.cast("trunc", WORD, cell, FLAG)), unusual)
    code.store(code.real, cell, out.unit.runtime.constants["FLOAT_VALUE"], real)
    stored = out.path()
    flow.merge(out, unusual)
    with out.rarely(out.path()):
        slow()
    flow.merge(out, [stored, out.path()])


def _converts(value: Value) -> bool:
    return isinstance(value, Real | Flag) or (isinstance(value, Int) and value.type == WORD)


def _is_unboxed(out: Emitter, word: str) -> str:
    return out.code.binary("icmp eq", WORD, word, layout.UNBOXED)


def _or_else(out: Emitter, result: Value, unusual: list[Path], slow: Callable[[], Value]) -> Value:
    usual = flow.carrying(out, result)
    flow.merge(out, unusual)
    with out.rarely(out.path()):
        other = flow.carrying(out, slow())
    return as_likely(flow.choose(out, [usual, other]))
