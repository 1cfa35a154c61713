"""The game's slowest lines, each with its source, why it is slow and what to write."""

import textwrap
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

from rich.console import Console
from rich.text import Text

from pillbox_compiler.report import Outcome
from pillbox_tools.profiling.causes import Cause, comparer
from pillbox_tools.profiling.results import Cost, Profile, Stack, by_game_line

_MOST_LINES = 6
_LEAST_PERCENT = 2  # of a frame, for a line to be worth mending
_LEAST_SHARE = 0.2  # of its line, for a cause to be named
_LEAST_SHARE_OF_KEYS = 0.6  # even a look-up that goes well compares one key

_ADVICE: dict[str, str] = {
    Cause.STRINGS: (
        "Each new string, even one letter of a loop over a string, is first sought among all "
        "the names in the game. Make the strings once and keep them. Keep a grid as bytes or as "
        "lists of numbers, and draw a number with `screen.number`."
    ),
    Cause.KEYS: (
        "Many keys have the same hash, so a look-up compares them one by one. Use one number as "
        "the key, such as `y * WIDTH + x`, or a list of lists for a grid."
    ),
    Cause.SEARCHING: (
        "`in`, `index`, `count` and `remove` compare with each item in turn. Keep the items in "
        "a set, or in a dict by what you look for."
    ),
    Cause.ALLOCATING: (
        "Each new tuple, list, object and float takes heap, which must be collected later. Make "
        "it once and change it in place."
    ),
    Cause.COLLECTING: "Leave it out. The console collects between frames, when there is time.",
    Cause.NAMES: (
        "An attribute, a global or a built-in such as `len` is looked up at each use. Give it a "
        "local name before the loop."
    ),
}
_FOR_BYTECODE: dict[str, str] = {
    Cause.ALLOCATING: " For floats, put `@compiled` on the function or its class.",
    Cause.NAMES: " Or put `@compiled` on the function or its class.",
}


def slow_lines(profile: Profile) -> list[dict[str, Any]]:
    """A line bears the collections that it asks for, and the others by the bytes it allocates."""
    allocated = sum(cost.allocated_bytes for cost in profile.stacks.values())
    asked = {at: ns for (at, why), ns in profile.causes.items() if why == Cause.COLLECTING}
    collecting = sum(cost.ns for cost in profile.collections.values()) - sum(asked.values())
    percent = profile.budget_percent(1) / len(profile.frames)
    lines = {place: Cost() for place in asked} | by_game_line(_without_comparisons(profile.stacks))
    rows = []
    for place, cost in lines.items():
        collected = collecting * cost.allocated_bytes / allocated if allocated else 0
        ns = cost.ns + collected + asked.get(place, 0)
        causes = Counter({why: n for (at, why), n in profile.causes.items() if at == place})
        causes[Cause.ALLOCATING] += round(collected)
        named = [
            {"cause": str(why), "budget_percent": round(spent * percent, 2)}
            for why, spent in causes.most_common()
            if spent > ns * (_LEAST_SHARE_OF_KEYS if why == Cause.KEYS else _LEAST_SHARE)
        ]
        if ns * percent >= _LEAST_PERCENT and named:
            source = profile.code.line(place.file, place.line)
            where = {"file": place.file, "function": place.function, "line": place.line or None}
            share = round(ns * percent, 2)
            rows.append(where | {"source": source, "budget_percent": share, "causes": named})
    return sorted(rows, key=lambda row: -row["budget_percent"])


def _without_comparisons(stacks: dict[Stack, Cost]) -> dict[Stack, Cost]:
    sums: dict[Stack, Cost] = defaultdict(Cost)
    for stack, cost in stacks.items():
        sums[comparer(stack)].add(cost)
    return sums


def print_advice(
    terminal: Console, rows: list[dict[str, Any]], outcomes: Sequence[Outcome]
) -> None:
    if not (rows := rows[:_MOST_LINES]):
        return
    terminal.print("\nWhy these lines are slow, in shares of a frame", style="bold")
    for row in rows:
        place = f"{row['file']}:{row['line']}" if row["line"] else row["file"]
        causes = (f"{each['budget_percent']:.0f}% {each['cause']}" for each in row["causes"])
        terminal.print(f"\n{row['budget_percent']:3.0f}%  {place}, in {row['function']}")
        if row["source"]:
            terminal.print(Text(f"        {row['source']}", "cyan"), soft_wrap=True)
        terminal.print(f"      {', '.join(causes)}")
    if advice := list(_advice_for(rows, outcomes)):
        terminal.print("\nWhat to write", style="bold")
    for text in advice:
        terminal.print(textwrap.fill(text, terminal.width, subsequent_indent="  "))


def _advice_for(rows: list[dict[str, Any]], outcomes: Sequence[Outcome]) -> Iterator[str]:
    unmarked = [r for r in rows if not any(o.holds(r["file"], r["line"] or 0) for o in outcomes)]
    in_bytecode = {each["cause"] for row in unmarked for each in row["causes"]}
    for cause in dict.fromkeys(each["cause"] for row in rows for each in row["causes"]):
        if cause in _ADVICE:
            more = _FOR_BYTECODE.get(cause, "") if cause in in_bytecode else ""
            yield f"{cause.capitalize()}: {_ADVICE[cause]}{more}"
