"""Keeps a variable's records off the heap where paths meet, by merging them item by item.

The merged record gets an object of its own. So none of those that it stands for may be held by
anything else, or `is` would tell the two apart.
"""

import ast
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from pillbox_compiler.lowering.emitter import Emitter, Path
from pillbox_compiler.program import Class
from pillbox_compiler.values import Boxed, Held, Record, Value


class Joint(NamedTuple):
    variable: str
    definition: Class | None
    parts: list[str]  # the variables that hold its items meanwhile
    box: str  # and the one that holds its object, or 0


def take_apart(out: Emitter, paths: list[Path]) -> tuple[list[Path], list[Joint]]:
    """For a merge."""
    joints = []
    waiting = [key for key, value in paths[0].variables.items() if isinstance(value, Record)]
    for variable in waiting:
        first = paths[0].variables[variable]
        if isinstance(first, Record) and any(p.variables.get(variable) != first for p in paths):
            out.joints += 1
            joint = _joint(variable, first, str(out.joints))
            apart = [each for path in paths if (each := taken_apart(out, path, joint))]
            if len(apart) == len(paths):
                paths = apart
                joints.append(joint)
                waiting += joint.parts
    return paths, joints


def before_loop(out: Emitter, loop: str, changing: Iterable[str]) -> list[Joint]:
    """Takes apart the records in those variables, unless an earlier try found it useless."""
    joints = []
    for variable in changing:
        record = out.variables.get(variable)
        if isinstance(record, Record) and variable not in _boxed_in(out, loop):
            joint = _joint(variable, record, f"{variable} in {loop}")
            if path := taken_apart(out, out.path(), joint):
                out.resume(path)
                joints.append(joint)
    return joints


def going_round(out: Emitter, loop: str, path: Path, joints: list[Joint]) -> Path:
    for joint in joints:
        if apart := taken_apart(out, path, joint):
            path = apart
        else:
            _boxed_in(out, loop)[joint.variable] = Boxed("")
            out.guessed_wrong = True
    return path


def taken_apart(out: Emitter, path: Path, joint: Joint) -> Path | None:
    """None unless the variable has a record of the joint's kind, and nothing else has that."""
    variables = dict(path.variables)
    record = variables.pop(joint.variable, None)
    if not isinstance(record, Record) or f"?{joint.variable}" in variables:
        return None
    if (record.definition, len(record.items)) != (joint.definition, len(joint.parts)):
        return None
    # After `:=`, a half-finished expression may hold a record that no variable shows.
    has_walrus = any(isinstance(n, ast.NamedExpr) for s in out.scopes for n in s.function.nodes)
    if has_walrus or record.key in _keys(variables.values()):
        return None
    variables.update(zip(joint.parts, record.items, strict=True))
    variables[joint.box] = variables[record.key]
    return path._replace(variables=variables)


def put_together(out: Emitter, joints: list[Joint]) -> None:
    """Under a key of its own, since a loop fills the box again while this record may be held."""
    for variable, definition, parts, box in reversed(joints):
        out.variables[key := f"{box}, whole"] = out.variables.pop(box)
        out.variables[variable] = Record(definition, tuple(map(out.variables.pop, parts)), key)


def _joint(variable: str, record: Record, name: str) -> Joint:
    parts = [f"<item {at} of {name}>" for at in range(len(record.items))]
    return Joint(variable, record.definition, parts, f"#joint {name}")


def _boxed_in(out: Emitter, loop: str) -> dict[str, Held]:
    return out.guesses.setdefault(f"boxed in {loop}", {})


def _keys(values: Iterable[Value]) -> Iterator[str]:
    for value in values:
        if isinstance(value, Record):
            yield value.key
            yield from _keys(value.items)
