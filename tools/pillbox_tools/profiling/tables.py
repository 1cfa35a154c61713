"""A profile as tables for people, and as JSON for programs."""

from collections.abc import Iterator, Sequence
from statistics import fmean
from typing import Any

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from pillbox_compiler.report import Outcome
from pillbox_emulator.devices.clock import MILLISECOND
from pillbox_tools.profiling import advice, compiling
from pillbox_tools.profiling.results import (
    Cost,
    FrameCost,
    HeapUse,
    Profile,
    Stack,
    allocated_to_call_the_game,
    by_function,
    by_game_line,
    heaviest_second,
)
from pillbox_tools.rom.convert.source import HEAP_BYTES
from pillbox_tools.terminal import printable

_ROWS = 12
_HEAP_ROWS = 20
_NOTABLE_BYTES = 16


def as_json(profile: Profile, outcomes: Sequence[Outcome] = ()) -> dict[str, Any]:
    worst, quiet, frames = profile.worst, profile.worst_without_card, len(profile.frames)
    heaviest = heaviest_second(profile.frames)
    return {
        "format": 1,
        "board": profile.board,
        "seed": profile.seed,
        "frames": frames,
        "fps": profile.fps,
        "instructions": {
            "mean": round(profile.mean_instructions),
            "worst": max(frame.instructions for frame in profile.frames),
        },
        "milliseconds": {"mean": _ms(profile.mean_ns), "worst": _ms(worst.ns)},
        "budget_percent": {
            "mean": _percent(profile.mean_ns, profile),
            "heaviest_second": _percent(fmean(f.ns for f in heaviest), profile),
            "worst": round(worst.budget_percent, 2),
            "worst_without_card": quiet and round(quiet.budget_percent, 2),
        },
        "allocated_bytes_per_frame": profile.median_allocated_bytes,
        "heap_free_at_start": profile.heap_free_at_start,
        "heap": heap_as_json(profile.heap),
        "collections": {
            "frames": len(profile.collections),
            "milliseconds": _ms(sum(cost.ns for cost in profile.collections.values()) / frames),
            "longest_milliseconds": _ms(
                max((cost.ns for cost in profile.collections.values()), default=0)
            ),
        },
        "functions": list(_functions(profile.stacks, frames)),
        "lines": list(_lines(profile.stacks, frames)),
        "slow_lines": advice.slow_lines(profile),
        "worst_frame": {
            "frame": worst.number,
            "used_card": worst.used_card,
            "allocated_bytes": worst.allocated_bytes,
            "functions": list(_functions(profile.worst_stacks, 1)),
            "lines": list(_lines(profile.worst_stacks, 1)),
        },
        **compiling.as_json(profile, outcomes),
    }


def heap_as_json(heap: HeapUse) -> dict[str, Any]:
    return {
        "frame": heap.frame,
        "game_bytes": heap.game_bytes,
        "limit": HEAP_BYTES,
        "holders": [{"name": h.name, "kind": h.kind, "bytes": h.size} for h in heap.holdings],
    }


def print_heap(heap: HeapUse) -> None:
    moment = "while starting" if heap.frame is None else f"frame {heap.frame}"
    table = _table(f"The heap at its fullest ({moment})", "bytes", "of the limit")
    own = [holding for holding in heap.holdings if holding.kind != "sdk"]
    rows = [(holding.name, holding.size) for holding in own[:_HEAP_ROWS]]
    if rest := own[_HEAP_ROWS:]:
        rows.append((f"{len(rest)} more", sum(holding.size for holding in rest)))
    for name, size in [*rows, ("The game in all", heap.game_bytes)]:
        table.add_row(Text(name), f"{size:,}", f"{size / HEAP_BYTES:.0%}")
    if heap.sdk_bytes:
        table.add_row("SDK modules, which do not count", f"{heap.sdk_bytes:,}")
    terminal = _terminal()
    terminal.print(table)
    if (excess := heap.game_bytes - HEAP_BYTES) > 0:
        terminal.print(f"That is {excess:,} bytes more than the {HEAP_BYTES:,} that a game has.")


def print_report(profile: Profile, outcomes: Sequence[Outcome] = ()) -> None:
    report, worst = as_json(profile, outcomes), profile.worst
    terminal = _terminal()
    terminal.print(
        f"{report['frames']} frames at {profile.fps} a second on the {profile.board}, "
        f"seed {profile.seed}."
    )
    terminal.print("Times are estimates, from counted instructions and bus traffic.\n")

    terminal.print(_totals(profile))
    terminal.print()
    print_heap(profile.heap)

    allocating = [row for row in report["lines"] if row["allocated_bytes"]]
    for title, entries in (
        ("Functions, mean per frame", report["functions"]),
        ("The game's lines, with their SDK calls", report["lines"]),
        ("Lines that allocate", sorted(allocating, key=lambda row: -row["allocated_bytes"])),
        (f"Functions in frame {worst.number}, the worst", report["worst_frame"]["functions"]),
    ):
        if entries:
            terminal.print()
            terminal.print(_breakdown(title, entries))
    unplaced = allocated_to_call_the_game(profile.stacks) / len(profile.frames)
    if unplaced >= _NOTABLE_BYTES and profile.median_allocated_bytes:
        terminal.print(
            f"\nOn no line of the game: {unplaced:,.0f} bytes a frame. Each call of an update() or "
            "draw() whose locals and temporaries pass 11 allocates. Split it."
        )
    _print_compiled(terminal, report)
    advice.print_advice(terminal, report["slow_lines"], outcomes)
    if best := report["compile_next"]:
        terminal.print(
            f"\nCompile next: {best['function']} in {best['file']}. Its own bytecode takes "
            f"{best['budget_percent']:.0f}% of a frame. Put @compiled on it, or on its class."
        )


def _totals(profile: Profile) -> Table:
    totals = _table("Per frame", "ms", "of budget", "instructions", "bytes allocated")
    typical = Cost(profile.mean_instructions, profile.mean_ns, profile.median_allocated_bytes)
    rows = {"Mean (bytes: median)": typical}
    heaviest = heaviest_second(profile.frames)
    if len(heaviest) < len(profile.frames):
        rows[f"Heaviest second: from {heaviest[0].number}"] = _mean_cost(heaviest)
    labels = {  # a frame that is all three gets the last
        profile.worst_without_collecting: "Worst, no GC",
        profile.worst_without_card: "Worst, no card",
        profile.worst: "Worst",
    }
    for frame, label in reversed(labels.items()):
        if frame:
            rows[f"{label}: frame {frame.number}"] = _mean_cost([frame])
    longest = max(profile.collections.values(), key=lambda cost: cost.ns, default=Cost())
    count = len(profile.collections)
    rows[f"Collections: longest of {count}" if count else "Collections: none"] = longest
    for label, cost in rows.items():
        amounts = (f"{cost.instructions:,.0f}", f"{cost.allocated_bytes:,}")
        totals.add_row(label, f"{_ms(cost.ns):.2f}", f"{_percent(cost.ns, profile):.0f}%", *amounts)
    return totals


def _mean_cost(frames: Sequence[FrameCost]) -> Cost:
    return Cost(
        fmean(frame.instructions for frame in frames),
        fmean(frame.ns for frame in frames),
        round(fmean(frame.allocated_bytes for frame in frames)),
    )


def _print_compiled(terminal: Console, report: dict[str, Any]) -> None:
    if report["compiled"]:
        table = _table("Compiled functions", "bytes")
        table.add_column("lines that fall back on the runtime", overflow="fold")
        for row in report["compiled"]:
            name = printable(row["function"]), (printable(f"  {row['file']}:{row['line']}"), "dim")
            lines = " ".join(map(str, row["lines_through_runtime"]))
            if reason := row["stays_bytecode"]:
                lines = f"all, as bytecode: {reason}"
            table.add_row(Text.assemble(*name), f"{row['bytes']:,}", Text(printable(lines)))
        terminal.print()
        terminal.print(table)


def _terminal() -> Console:
    return Console(markup=False, highlight=False, emoji=False)


def _breakdown(title: str, entries: list[dict[str, Any]]) -> Table:
    with_calls = ["with calls"] if "milliseconds_with_calls" in entries[0] else []
    table = _table(title, "ms", *with_calls, "instructions", "bytes")
    for row in entries[:_ROWS]:
        line = f":{row['line']}" if row.get("line") else ""
        table.add_row(
            Text.assemble(row["function"], (f"  {row['file']}{line}", "dim")),
            f"{row['milliseconds']:.2f}",
            *(f"{row['milliseconds_with_calls']:.2f}" for _ in with_calls),
            f"{row['instructions']:,}",
            f"{row['allocated_bytes']:,.1f}".removesuffix(".0"),
        )
    return table


def _table(title: str, *columns: str) -> Table:
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    table.add_column(title, overflow="fold")
    for column in columns:
        table.add_column(column, justify="right", no_wrap=True)
    return table


def _functions(stacks: dict[Stack, Cost], frames: int) -> Iterator[dict[str, Any]]:
    own, whole = by_function(stacks, with_calls=False), by_function(stacks, with_calls=True)
    for file, function in own | whole:
        yield {
            "file": file,
            "function": function,
            **_per_frame(own.get((file, function), Cost()), frames),
            "milliseconds_with_calls": _ms(whole[file, function].ns / frames),
        }


def _lines(stacks: dict[Stack, Cost], frames: int) -> Iterator[dict[str, Any]]:
    for place, cost in by_game_line(stacks).items():
        where = {"file": place.file, "function": place.function, "line": place.line or None}
        yield where | _per_frame(cost, frames)


def _per_frame(cost: Cost, frames: int) -> dict[str, Any]:
    return {
        "milliseconds": _ms(cost.ns / frames),
        "instructions": round(cost.instructions / frames),
        "allocated_bytes": round(cost.allocated_bytes / frames, 2),
    }


def _ms(ns: float) -> float:
    return round(ns / MILLISECOND, 3)


def _percent(ns: float, profile: Profile) -> float:
    return round(profile.budget_percent(ns), 2)
