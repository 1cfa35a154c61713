"""Finds the dicts whose order a game can see, so that only those pay for keeping it.

MicroPython's dict has no order, and its OrderedDict is searched from the start. So each dict is
followed from where it is made, by name and through containers and calls, to any loop over it.
Names of attributes, globals and functions are pooled over the game: a doubt orders the dict.
"""

import ast
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache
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


Sides = tuple[list[Place], list[Place]]


@dataclass
class Flows:
    sites: dict[str, Site] = field(default_factory=dict)  # by the name of a place
    moves: list[tuple[Place, Place]] = field(default_factory=list)  # into the first
    loops: list[Place] = field(default_factory=list)
    # The expressions that need help when a dict is not a plain one.
    comparisons: dict[Position, Sides] = field(default_factory=dict)  # `==` and `!=`
    searches: dict[Position, Sides] = field(default_factory=dict)  # what is sought, and the items
    formats: dict[Position, list[Place]] = field(default_factory=dict)  # the right of `%`
    merges: dict[Position, list[Place]] = field(default_factory=dict)  # given to dict or update


# What must change in a module: "order", "compare", "format" or "merge", and where.
Orders = tuple[tuple[str, Position], ...]


def position(node: ast.expr) -> Position:
    return node.lineno, node.col_offset, node.end_lineno or 0, node.end_col_offset or 0


def decide_orders(modules: Mapping[str, Flows]) -> dict[str, Orders]:
    held = _spread(modules.values())

    @cache
    def sites_at(place: Place, at_any_depth: bool) -> set[Site]:
        return {site for depth, site in _seen_at(place, held) if at_any_depth or depth == 0}

    def reached(places: Iterable[Place], at_any_depth: bool = False) -> set[Site]:
        return set().union(*(sites_at(place, at_any_depth) for place in places))

    looped = reached({place for flows in modules.values() for place in flows.loops})
    ordered = looped | {
        site
        for flows in modules.values()
        for site in flows.sites.values()
        if site.kind in ("ordered", "OrderedDict")
    }

    def upsets_equality(sides: Sides, is_search: bool) -> bool:
        a, b = (reached(side, at_any_depth=True) for side in sides)
        sites = a | b
        if not (a and b and sites & ordered) or all(s.kind == "OrderedDict" for s in sites):
            return False
        # Records from one place have one order, and most values from one JSON file are no dicts.
        return len(sites) > 1 or not (is_search or sites.pop().nested)

    def changes(flows: Flows) -> Iterator[tuple[str, Position]]:
        yield from (("order", site.position) for site in flows.sites.values() if site in looped)
        for at, sides in (flows.comparisons | flows.searches).items():
            if upsets_equality(sides, at in flows.searches):
                yield "compare", at
        yield from (("format", at) for at, each in flows.formats.items() if reached(each) & ordered)
        for at, places in flows.merges.items():
            if any(site.kind == "subclass" for site in reached(places)):
                yield "merge", at

    return {module: tuple(changes(flows)) for module, flows in modules.items()}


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
