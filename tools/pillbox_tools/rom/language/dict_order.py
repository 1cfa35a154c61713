"""Finds the dicts whose order a game can see, so that only those pay for keeping it.

MicroPython's dict has no order, and its OrderedDict is searched from the start. So each dict is
followed from where it is made, by name and through containers and calls, to any loop over it.
Names of attributes, globals and functions are pooled over the game: a doubt orders the dict.
"""

import ast
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

Position = tuple[int, int, int, int]
_DEEPEST = 5  # containers within containers


class Place(NamedTuple):
    """What a name holds, indexed `inside` times and then put in `around` containers."""

    name: str
    inside: int = 0
    around: int = 0


class Site(NamedTuple):
    """Where dicts are made."""

    module: str
    position: Position
    kind: str  # "dict", or one that keeps order anyway: "ordered", "OrderedDict" or "subclass"
    nested: bool  # it may make dicts at any depth, as JSON does


@dataclass
class Flows:
    sites: dict[str, Site] = field(default_factory=dict)  # by the name of a place
    moves: list[tuple[Place, Place]] = field(default_factory=list)  # into the first
    loops: list[Place] = field(default_factory=list)
    # The two sides of each `==` and `!=`; and twice, the right of each `%`.
    comparisons: dict[Position, tuple[list[Place], list[Place]]] = field(default_factory=dict)
    merges: dict[Position, list[Place]] = field(default_factory=dict)  # given to dict or update


class Orders(NamedTuple):
    """What one module must have changed."""

    sites: tuple[Position, ...]
    comparisons: tuple[Position, ...]
    merges: tuple[Position, ...]


def position(node: ast.expr) -> Position:
    return node.lineno, node.col_offset, node.end_lineno or 0, node.end_col_offset or 0


def decide_orders(modules: Mapping[str, Flows]) -> dict[str, Orders]:
    held = _spread(modules.values())

    def reached(places: Iterable[Place], at_any_depth: bool = False) -> set[Site]:
        found = (each for place in places for each in _seen_at(place, held))
        return {site for depth, site in found if at_any_depth or depth == 0}

    looped = reached(place for flows in modules.values() for place in flows.loops)

    def upsets_equality(left: list[Place], right: list[Place]) -> bool:
        a, b = reached(left, at_any_depth=True), reached(right, at_any_depth=True)
        if not (a and b) or all(site.kind == "OrderedDict" for site in a | b):
            return False
        if len(a | b) == 1 and next(iter(a)).nested and left is not right:
            return False  # any two values from one JSON file: seldom dicts, and then of one kind
        return any(site in looped or site.kind in ("ordered", "OrderedDict") for site in a | b)

    return {
        module: Orders(
            tuple(site.position for site in flows.sites.values() if site in looped),
            tuple(at for at, sides in flows.comparisons.items() if upsets_equality(*sides)),
            tuple(
                at
                for at, places in flows.merges.items()
                if any(site.kind == "subclass" for site in reached(places))
            ),
        )
        for module, flows in modules.items()
    }


_Held = dict[str, set[tuple[int, Site]]]  # the dicts that each name may hold, and how deep


def _spread(modules: Iterable[Flows]) -> _Held:
    held: _Held = defaultdict(set)
    leaving = defaultdict(list)
    for flows in modules:
        for name, site in flows.sites.items():
            depths = range(_DEEPEST if site.nested else 1)
            held[name] = {(depth, site) for depth in depths}
        for target, source in flows.moves:
            leaving[source.name].append((target, source))
    waiting = [(name, set(found)) for name, found in held.items()]
    while waiting:
        name, fresh = waiting.pop()
        for target, source in leaving[name]:
            moved = {
                (depth + target.inside, site) for depth, site in _seen_at(source, {name: fresh})
            }
            if new := {each for each in moved if each[0] < _DEEPEST} - held[target.name]:
                held[target.name] |= new
                waiting.append((target.name, new))
    return held


def _seen_at(place: Place, held: _Held) -> Iterable[tuple[int, Site]]:
    found = held.get(place.name, ())
    shift = place.around - place.inside
    return ((depth + shift, site) for depth, site in found if depth >= place.inside)
