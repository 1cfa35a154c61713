"""Loops over iterables, for `for` statements and comprehensions."""

import ast
import math
from collections.abc import Callable
from typing import NamedTuple

from pillbox_compiler import layout, values
from pillbox_compiler.ir import WORD
from pillbox_compiler.lowering import (
    annotations,
    boxing,
    built_ins,
    conditions,
    expressions,
    flow,
    integers,
    items,
    likely_classes,
    literals,
    statements,
)
from pillbox_compiler.lowering.emitter import Emitter, Path
from pillbox_compiler.marks import Declared
from pillbox_compiler.program import Assigned, Outside
from pillbox_compiler.values import Boxed, Buffer, Int, Record, Value

Comprehension = ast.ListComp | ast.SetComp | ast.DictComp | ast.GeneratorExp
_BRIEF = 2**17  # turns, which are over too soon for Ctrl-C to matter
_SURELY_SMALL = layout.SMALL - 1
_INT = Declared("int")


class Iterator(NamedTuple):
    advance: Callable[[list[Path]], Value]  # adds the paths on which there is no item
    most_turns: float = math.inf
    bounds: tuple[Int, Int] | None = None  # of a range with a step of 1


class Total(NamedTuple):
    """A variable that `sum` adds to."""

    key: str
    first: ast.expr | None


class Table(NamedTuple):
    length: int
    columns: list[Int]  # their ranges
    is_nested: bool


def start(out: Emitter, node: ast.expr) -> Iterator:
    if isinstance(node, ast.Call) and not node.keywords and not expressions.has_stars(node.args):
        match out.meaning(node.func), node.args:
            case Outside("range"), [_] | [_, _] | [_, _, _]:
                return _range(out, node)
            case Outside("enumerate"), [inner] | [inner, ast.Constant(0 | 1)]:
                first = int(ast.literal_eval(node.args[1])) if node.args[1:] else 0
                counter = _count(out, integers.constant(first), integers.constant(2**30), 1)
                return _together(out, node, [counter, start(out, inner)])
            case Outside("zip"), [_, *_] if all(
                isinstance(n, ast.Name | ast.Attribute) for n in node.args
            ):
                parts = [expressions.value(out, each) for each in node.args]
                return _together(out, node, [over(out, each) for each in parts])
            case Outside("map"), [function, text] if out.meaning(function) == Outside("ord"):
                return _codes(out, ast.Call(function, [], []), expressions.value(out, text))
    if table := _table(out, node):
        return _over_table(out, node, table)
    return over(out, expressions.value(out, node))


def _codes(out: Emitter, ord_call: ast.Call, text: Value) -> Iterator:
    """A string's codes are read from its bytes, without making a string of each character."""
    word, state = boxing.box(out, text), out.code.stack(7)
    is_text = out.pure("start_decoding", state, word)
    usual, other = out.fork(is_text, likely=True)
    with out.rarely(other):
        out.call("start_iterating", state, word)
    flow.merge(out, [usual, out.path()])

    def advance(ended: list[Path]) -> Value:
        usual, other = out.fork(is_text, likely=True)
        with out.rarely(other):
            item = out.call("next_item", state)
            out.go_on_if(out.code.binary("icmp ne", WORD, item, 0), ended, likely=False)
            slowly = flow.carrying(out, built_ins.ordinal(out, ord_call, [Boxed(item)]))
        out.resume(usual)
        code = out.pure("next_code", state)
        out.go_on_if(out.code.binary("icmp sge", WORD, code, 0), ended, likely=False)
        return flow.choose(out, [flow.carrying(out, Int(code, 0, 2**21)), slowly])

    return Iterator(advance)


def over(out: Emitter, iterable: Value) -> Iterator:
    word, buffer = boxing.box(out, iterable), values.known(iterable)
    if isinstance(buffer, Buffer):
        return _over_buffer(out, word, buffer)
    state = out.code.stack(7)
    out.call_slow("start_iterating", state, word)

    def advance(ended: list[Path]) -> Value:
        item = out.call("quick_next_item", state)
        out.go_on_if(out.code.binary("icmp ne", WORD, item, 0), ended, likely=False)
        return Boxed(item)

    return Iterator(advance)


def _over_buffer(out: Emitter, word: str, buffer: Buffer) -> Iterator:
    counter = _count(out, integers.constant(0), integers.constant(2**30), 1)

    def advance(ended: list[Path]) -> Value:
        position = counter.advance(ended)
        assert isinstance(position, Int)
        length = items.buffer_length(out, word, buffer)
        out.go_on_if(integers.compare(out, "slt", position, length), ended, likely=False)
        return items.buffer_item(out, word, buffer, position.operand)

    return Iterator(advance, _BRIEF)  # as no buffer is much longer


def _table(out: Emitter, node: ast.expr) -> Table | None:
    """If it is a constant tuple of small ints, or of such tuples that have one length."""
    module, meaning = out.module, out.meaning(node)
    if isinstance(meaning, Assigned) and meaning.value:
        module, node = meaning.module, meaning.value
    elif not literals.is_literal(out, node):
        return None
    if not isinstance(node := module.spelled_out(node), ast.Tuple):
        return None
    rows = [each.elts if isinstance(each, ast.Tuple) else [each] for each in node.elts]
    forms = {
        (isinstance(each, ast.Tuple), len(row)) for each, row in zip(node.elts, rows, strict=True)
    }
    if len(forms) != 1 or not 0 < len(rows[0]) <= literals.LONGEST_UNBOXED:
        return None
    columns = []
    for column in zip(*rows, strict=True):
        numbers = [out.program.number(module, each) for each in column]
        ints = [n for n in numbers if isinstance(n, int) and abs(n) < _SURELY_SMALL]
        if len(ints) < len(numbers):
            return None
        columns.append(Int("", min(ints), max(ints)))
    return Table(len(rows), columns, is_nested=isinstance(node.elts[0], ast.Tuple))


def _over_table(out: Emitter, node: ast.expr, table: Table) -> Iterator:
    code, word = out.code, boxing.box(out, expressions.value(out, node))
    counter = _count(out, integers.constant(0), integers.constant(4 * table.length), 4)

    def number(item: str, column: Int) -> Int:
        return Int(integers.small_int(out, item).operand, column.low, column.high)

    def advance(ended: list[Path]) -> Value:
        offset = counter.advance(ended)
        assert isinstance(offset, Int)
        item = code.load(WORD, word, code.binary("add", WORD, offset.operand, layout.TUPLE_ITEMS))
        if not table.is_nested:
            return number(item, table.columns[0])
        parts = tuple(
            number(code.load(WORD, item, layout.TUPLE_ITEMS + 4 * at), column)
            for at, column in enumerate(table.columns)
        )
        out.variables[key := f"#row {out.key_for(node)}"] = Boxed(item, "object")
        return Record(None, parts, key)

    return Iterator(advance, table.length)


def _together(out: Emitter, node: ast.expr, parts: list[Iterator]) -> Iterator:
    def advance(ended: list[Path]) -> Value:
        each = tuple(part.advance(ended) for part in parts)
        return boxing.new_record(out, Record(None, each, f"#{out.key_for(node)}"))

    return Iterator(advance, min(part.most_turns for part in parts))


def _range(out: Emitter, node: ast.Call) -> Iterator:
    given = [expressions.value(out, each) for each in node.args]
    bounds = [_bound(out, each) for each in given]
    first, stop = bounds[:2] if len(bounds) > 1 else (integers.constant(0), bounds[0])
    step = bounds[2] if len(bounds) == 3 else integers.constant(1)
    if step.low == step.high != 0:
        return _count(out, first, stop, step.low)
    maker = boxing.box(out, expressions.value(out, node.func))
    row = out.row([boxing.box(out, each) for each in bounds])
    every = over(out, Boxed(out.call_slow("mp.call_function", maker, 3, row)))
    return Iterator(lambda ended: _bound(out, every.advance(ended)))


def _bound(out: Emitter, value: Value) -> Int:
    if not isinstance(value, Int) or not value.within(-(2**60), 2**60):
        value = annotations.checked(out, out.module, _INT, value, "a bound of range()")
    assert isinstance(value, Int)
    return value


def _count(out: Emitter, first: Int, stop: Int, step: int) -> Iterator:
    code = out.code
    low, high = (first.low, stop.high - 1) if step > 0 else (stop.low + 1, first.high)
    held = Int("", min(first.low, low + min(step, 0)), max(first.high, high + max(step, 0)))
    place = code.variable(held.type)
    code.do(f"store {held.type} {integers.resized(out, first, held.type)}, ptr {place}")

    def advance(ended: list[Path]) -> Value:
        now = Int(code.value(f"load {held.type}, ptr {place}"), held.low, held.high)
        out.go_on_if(
            integers.compare(out, "slt" if step > 0 else "sgt", now, stop), ended, likely=False
        )
        stride = integers.constant(step)
        adding = integers.with_flags("add", held.type, now, stride, held)
        after = code.binary(
            adding, held.type, now.operand, integers.resized(out, stride, held.type)
        )
        code.do(f"store {held.type} {after}, ptr {place}")
        return integers.narrowed(out, now, low, high)

    return Iterator(advance, high - low + 1, (first, stop) if step == 1 else None)


def polls(out: Emitter, iterator: Iterator, body: list[ast.AST]) -> bool:
    if out.unit.library and iterator.bounds:
        return False  # the SDK counts only what is on the screen or in the heap
    inner = (ast.For, ast.While, ast.comprehension, ast.Call)
    has_more = any(isinstance(node, inner) for each in body for node in ast.walk(each))
    return iterator.most_turns > (flow.TURNS_BETWEEN_POLLS if has_more else _BRIEF)


def each_item(
    out: Emitter,
    node: Comprehension,
    use: Callable[[], None],
    total: Total | None = None,
) -> None:
    """Runs the loops of a comprehension, and `use` in the innermost."""
    scope, outer_names = out.scope, dict(out.scope.renamed)
    line = scope.line
    iterator = start(out, node.generators[0].iter)
    if total:
        first = expressions.value(out, total.first) if total.first else integers.constant(0)
        out.variables[total.key] = integers.kept(out, first)
    results = [node.key, node.value] if isinstance(node, ast.DictComp) else [node.elt]
    own = [n.id for g in node.generators for n in ast.walk(g.target) if isinstance(n, ast.Name)]
    keys = {name: f"{out.key_for(node)}{name}" for name in own}
    scope.renamed |= keys

    def run(iterator: Iterator, clause: ast.comprehension, *rest: ast.comprehension) -> None:
        ended: list[Path] = []
        outside = set(out.variables)

        def turn() -> list[Path]:
            statements.assign(out, clause.target, iterator.advance(ended))
            done: list[Path] = []
            for _ in likely_classes.versions(out, clause.target, [*clause.ifs, *rest, *results]):
                for test in clause.ifs:
                    passed, failed = conditions.branch(out, test)
                    done += failed
                    flow.merge(out, passed)
                if rest:
                    run(start(out, rest[0].iter), *rest)
                else:
                    use()
                done.append(out.path())
            return [_without(path, set(keys.values()) - outside) for path in done]

        changing = [total.key] if total else []
        flow.loop(out, out.key_for(clause), turn, polls(out, iterator, [node]), False, changing)
        flow.merge(out, ended)

    run(iterator, *node.generators)
    scope.renamed, scope.line = outer_names, line


def _without(path: Path, keys: set[str]) -> Path:
    return path._replace(variables={k: v for k, v in path.variables.items() if k not in keys})


def collect(out: Emitter, node: Comprehension, as_set: bool = False) -> Boxed:
    """A generator expression gives a list."""
    if isinstance(node, ast.DictComp):
        made = out.call_slow("mp.new_dict", 0)
        each_item(out, node, lambda: expressions.store_entry(out, made, node.key, node.value))
        return Boxed(made)
    as_set |= isinstance(node, ast.SetComp)
    made = out.call_slow("mp.new_set" if as_set else "mp.new_list", 0, 0)

    def add() -> None:
        item = boxing.box(out, expressions.value(out, node.elt))
        out.call("mp.set_add" if as_set else "mp.list_append", made, item)

    each_item(out, node, add)
    return Boxed(made)
