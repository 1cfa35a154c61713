"""Joins paths, and closes loops. Each variable takes a shape that suits all that reach it."""

from collections.abc import Callable, Iterable
from functools import reduce

from pillbox_compiler import ir, values
from pillbox_compiler.ir import FLAG, WORD
from pillbox_compiler.lowering import boxing, joining
from pillbox_compiler.lowering.emitter import CELL, Emitter, Path, Variables
from pillbox_compiler.values import Boxed, Flag, Held, Int, Mixed, Real, Value

TURNS_BETWEEN_POLLS = 4096
_CHOICE = "<choice>"

Incoming = list[tuple[ir.Block, Held]]


def pruned(out: Emitter, paths: Iterable[Path], live: frozenset[str]) -> list[Path]:
    """Without the locals that will not be read."""
    scope = out.scope
    dead = {scope.prefix + name for name in scope.function.local_names - live}
    return [
        path._replace(
            variables={k: v for k, v in path.variables.items() if k.lstrip("?") not in dead}
        )
        for path in paths
    ]


def merge(out: Emitter, paths: list[Path]) -> bool:
    """Carries on from all the paths. False if there are none."""
    if len(paths) <= 1:
        out.resume(paths[0] if paths else out.path(out.code.new_block()))
        return bool(paths)
    paths, joints = joining.take_apart(out, paths)
    shapes: dict[str, Held] = {}
    merged: Variables = {}
    for key in dict.fromkeys(key for path in paths for key in path.variables):
        present = [path.variables[key] for path in paths if key in path.variables]
        is_everywhere = len(present) == len(paths)
        if key.startswith("?") or (key.startswith("#") and not is_everywhere):
            continue
        if is_everywhere and all(each == present[0] for each in present):
            merged[key] = present[0]
        else:
            shapes[key] = reduce(values.common, map(values.shape, present))
        if not is_everywhere or any(f"?{key}" in path.variables for path in paths):
            shapes[f"?{key}"] = Flag("")

    # Boxing a record on one path changes its key there, so those come last.
    ready = [_settled(out, path, shapes) for path in paths]
    for key in [key for key in (*merged, *shapes) if key.startswith("#")]:
        boxes = [path.variables[key] for path in ready]
        shapes[key] = reduce(values.common, map(values.shape, boxes))
    block = out.code.new_block()
    for path in ready:
        out.code.block = path.block
        out.code.jump(block)
    for key, shape in shapes.items():
        incoming = [(path.block, _held(path.variables[key])) for path in ready]
        if len({tuple(_operands(out, each)) for _, each in incoming}) == 1:
            merged[key] = with_operands(shape, [x for _, x in _operands(out, incoming[0][1])])
        else:
            merged[key] = _fresh(out, shape)
            _write_phis(out, block, _held(merged[key]), incoming)
    sites = {path.site for path in ready}
    out.resume(Path(block, merged, sites.pop() if len(sites) == 1 else None))
    joining.put_together(out, joints)
    return True


def carrying(out: Emitter, value: Value) -> Path:
    """This path, with a value for `choose`."""
    path = out.path()
    path.variables[f"{_CHOICE}{_choices(out)}"] = value
    return path


def choose(out: Emitter, paths: list[Path]) -> Value:
    return out.variables.pop(f"{_CHOICE}{_choices(out) - 1}") if merge(out, paths) else values.NONE


def _choices(out: Emitter) -> int:
    """Boxing the value of one choice may take another."""
    return sum(key.startswith(_CHOICE) for key in out.variables)


def loop(
    out: Emitter,
    key: str,
    turn: Callable[[], list[Path]],
    polls: bool,
    unrolls: bool = False,
    changing: Iterable[str] = (),
) -> None:
    """`turn` lowers the body, and gives the paths that go round again.

    `changing` are variables that it sets. Their records may go round without an object.
    """
    joints = joining.before_loop(out, key, changing)
    out.variables = {k: v for k, v in out.variables.items() if not k.startswith(CELL)}
    shapes = out.guesses.setdefault(key, {})
    for name, shape in shapes.items():
        if name in out.variables and not name.startswith("?"):
            shapes[name] = values.common(shape, values.shape(out.variables[name]))
    for name in [name for name in shapes if name[0] not in "?#"]:
        if name not in out.variables or f"?{name}" in out.variables:
            shapes[f"?{name}"] = Flag("")
    carried = {k: shape for k, shape in shapes.items() if k[0] != "#" or k in out.variables}
    countdown = out.code.variable(WORD)
    out.code.do(f"store i32 {TURNS_BETWEEN_POLLS}, ptr {countdown}")
    arrivals = [_settled(out, out.path(), carried)]
    head = out.code.new_block()
    at_head = arrivals[0].variables | {name: _fresh(out, each) for name, each in carried.items()}
    out.resume(Path(head, at_head, None))
    joining.put_together(out, joints)
    out.loop_depth += 1
    if polls:
        _poll(out, countdown)
    for path in turn():
        path = joining.going_round(out, key, path, joints)
        if _suits(out, path, at_head, shapes):
            path = _settled(out, path, carried)
            if _suits(out, path, at_head, shapes):
                arrivals.append(path)
    out.loop_depth -= 1
    for path in arrivals:
        out.code.block = path.block
        out.code.jump(head, out.unit.UNROLLED if unrolls and path is not arrivals[0] else "")
    for name in carried:
        incoming = [(path.block, _held(path.variables[name])) for path in arrivals]
        _write_phis(out, head, _held(at_head[name]), incoming)


def _suits(out: Emitter, path: Path, at_head: Variables, shapes: dict[str, Held]) -> bool:
    """Whether the guesses cover a path that goes round again. If not, they are improved."""
    before = dict(shapes)
    for key, value in path.variables.items():
        if key.startswith("?") or (key.startswith("#") and key not in at_head):
            continue
        if key in shapes:
            shapes[key] = values.widened(shapes[key], values.shape(value))
        elif key not in at_head:
            shapes[key] = values.shape(value)
        elif value != at_head[key]:
            shapes[key] = values.widened(values.shape(at_head[key]), values.shape(value))
    out.guessed_wrong |= shapes != before
    return not out.guessed_wrong


def _poll(out: Emitter, countdown: str) -> None:
    """Looks for Ctrl-C every so many turns."""
    code = out.code
    left = code.binary("sub", WORD, code.value(f"load i32, ptr {countdown}"), 1)
    code.do(f"store i32 {left}, ptr {countdown}")
    usual, due = out.fork(code.binary("icmp ne", WORD, left, 0), likely=True)
    with out.rarely(due):
        out.call("poll")
        code.do(f"store i32 {TURNS_BETWEEN_POLLS}, ptr {countdown}")
    merge(out, [usual, out.path()])


def _settled(out: Emitter, path: Path, shapes: dict[str, Held]) -> Path:
    """The path, carried on until each of these variables has its shape."""
    out.resume(path)
    settled: Variables = {}
    for key, shape in shapes.items():
        if key.startswith("?"):
            settled[key] = path.variables.get(key, Flag(str(key[1:] in path.variables).lower()))
        elif key not in path.variables:
            zeros = [{FLAG: "false"}.get(t, "zeroinitializer") for t, _ in _operands(out, shape)]
            settled[key] = with_operands(shape, zeros)
        elif not key.startswith("#"):
            settled[key] = boxing.to_shape(out, path.variables[key], shape)
    forgotten: Variables = {key: Boxed("0") for key in path.variables if key.startswith(CELL)}
    out.variables = forgotten | out.variables | settled
    return out.path()


def _held(value: Value) -> Held:
    assert isinstance(value, Held)
    return value


def types(out: Emitter, shape: Held) -> list[str]:
    return [type for type, _ in _operands(out, shape)]


def _operands(out: Emitter, value: Held) -> list[tuple[str, str]]:
    match value:
        case Int(operand):
            return [(value.type, operand)]
        case Real(operand):
            return [(out.code.real, operand)]
        case Flag(operand):
            return [(FLAG, operand)]
        case Boxed(operand):
            return [(WORD, operand)]
        case Mixed(operand, real):
            return [(WORD, operand), (out.code.real, real)]


def operands(out: Emitter, value: Held) -> list[str]:
    return [operand for _, operand in _operands(out, value)]


def with_operands(shape: Held, operands: list[str]) -> Held:
    match shape:
        case Int(_, low, high):
            return Int(operands[0], low, high)
        case Boxed(_, known):
            return Boxed(operands[0], known)
        case Mixed(_, _, is_number):
            return Mixed(operands[0], operands[1], is_number)
    return type(shape)(operands[0])


def _fresh(out: Emitter, shape: Held) -> Held:
    return with_operands(shape, [out.code.name() for _ in types(out, shape)])


def _write_phis(out: Emitter, block: ir.Block, value: Held, incoming: Incoming) -> None:
    for at, (type, name) in enumerate(_operands(out, value)):
        choices = ", ".join(f"[{operands(out, each)[at]}, %{b.label}]" for b, each in incoming)
        block.lines.insert(0, f"{name} = phi {type} {choices}")
