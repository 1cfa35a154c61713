"""Keeps a variable's records off the heap where paths meet, by merging them item by item.

The merged record gets an object of its own. So none of those that it stands for may be held by
anything else, or `is` would tell the two apart.
"""

import ast
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from pillbox_compiler.lowering.emitter import Emitter, Path
from pillbox_compiler.program import Class
from pillbox_compiler.values import Record, Value


class Joint(NamedTuple):
    variable: str
    definition: Class | None
    parts: list[str]  # the variables that hold its items meanwhile
    key: str


def take_apart(out: Emitter, paths: list[Path]) -> tuple[list[Path], list[Joint]]:
    paths = [path._replace(variables=dict(path.variables)) for path in paths]
    joints = []
    waiting = [key for key, value in paths[0].variables.items() if isinstance(value, Record)]
    for variable in waiting:
        if records := _joinable(out, paths, variable):
            out.joints += 1
            parts = [f"<item {at} of {out.joints}>" for at in range(len(records[0].items))]
            joints.append(Joint(variable, records[0].definition, parts, f"#joint {out.joints}"))
            for path, record in zip(paths, records, strict=True):
                del path.variables[variable]
                path.variables.update(zip(parts, record.items, strict=True))
                path.variables[joints[-1].key] = path.variables[record.key]
            waiting += parts
    return paths, joints


def put_together(out: Emitter, joints: list[Joint]) -> None:
    for variable, definition, parts, key in reversed(joints):
        out.variables[variable] = Record(definition, tuple(map(out.variables.pop, parts)), key)


def _joinable(out: Emitter, paths: list[Path], variable: str) -> list[Record]:
    records = [each for path in paths if isinstance(each := path.variables.get(variable), Record)]
    if len(records) < len(paths) or all(each == records[0] for each in records):
        return []
    if len({(each.definition, len(each.items)) for each in records}) > 1:
        return []
    # After `:=`, a half-finished expression may hold a record that no variable shows.
    if any(isinstance(n, ast.NamedExpr) for scope in out.scopes for n in scope.function.nodes):
        return []
    are_alone = (
        Counter(_keys(path.variables.values()))[record.key] == 1
        and f"?{variable}" not in path.variables
        for path, record in zip(paths, records, strict=True)
    )
    return records if all(are_alone) else []


def _keys(values: Iterable[Value]) -> Iterator[str]:
    for value in values:
        if isinstance(value, Record):
            yield value.key
            yield from _keys(value.items)
