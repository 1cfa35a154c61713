"""What a profile says about `@compiled`: how it did, and where it would help next."""

import ast
from collections import Counter
from collections.abc import Sequence
from typing import Any

from pillbox_compiler.report import Outcome
from pillbox_emulator.cores.chip.probe import Place
from pillbox_tools.game_code import GameCode, parsed
from pillbox_tools.profiling.causes import Cause, comparer
from pillbox_tools.profiling.results import Profile, is_game

_WORTH_COMPILING = 2  # percent of a frame
_NO_QUICKER_COMPILED = (Cause.STRINGS, Cause.KEYS, Cause.SEARCHING)


def as_json(profile: Profile, outcomes: Sequence[Outcome]) -> dict[str, Any]:
    functions = [
        {
            "file": outcome.file,
            "function": outcome.name,
            "line": outcome.line,
            "bytes": outcome.size,
            "lines_through_runtime": list(outcome.slow_lines),
            "stays_bytecode": outcome.reason or None,
        }
        for outcome in outcomes
    ]
    return {"compiled": functions, "compile_next": _next(profile, outcomes)}


def _next(profile: Profile, outcomes: Sequence[Outcome]) -> dict[str, Any] | None:
    """The game's unmarked function whose own bytecode takes the longest."""
    own: Counter[tuple[str, str]] = Counter()
    holders: dict[Place, tuple[str, str]] = {}
    for stack, cost in profile.stacks.items():
        if comparer(stack) != stack:  # the cure is to compare less often
            continue
        # A comprehension or a lambda is part of the function that it stands in.
        named = [place for place in stack if not place.function.startswith("<")]
        if named and is_game(stack[-1]) and _can_be_marked(named[-1], outcomes):
            holder = holders[stack[-1]] = named[-1].file, _with_class(profile.code, named[-1])
            own[holder] += round(cost.ns)
    for (line, cause), ns in profile.causes.items():
        if line in holders and cause in _NO_QUICKER_COMPILED:
            own[holders[line]] -= ns
    for (file, function), ns in own.most_common(1):
        percent = profile.budget_percent(ns / len(profile.frames))
        if percent >= _WORTH_COMPILING:
            return {"file": file, "function": function, "budget_percent": round(percent, 2)}
    return None


def _with_class(code: GameCode, place: Place) -> str:
    """MicroPython knows a method by its bare name, which many classes share."""
    for node in parsed(code.text(place.file)).body:
        if isinstance(node, ast.ClassDef) and node.lineno <= place.line <= (node.end_lineno or 0):
            return f"{node.name}.{place.function}"
    return place.function


def _can_be_marked(place: Place, outcomes: Sequence[Outcome]) -> bool:
    is_marked = any(outcome.holds(place.file, place.line) for outcome in outcomes)
    return is_game(place) and place.file.endswith(".py") and place.line > 0 and not is_marked
