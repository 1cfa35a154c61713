"""A profile in the file format of speedscope, the flame graph viewer."""

from typing import Any

from pillbox_tools.profiling.results import Cost, Profile, Stack


def as_speedscope(profile: Profile, title: str) -> dict[str, Any]:
    """Each stack ends in a box for the line, so that a function's lines show side by side."""
    boxes: dict[tuple[str, str, int], int] = {}

    def numbered(stack: Stack) -> list[int]:
        keys = [(p.function, p.file, 0) for p in stack]
        keys += [(f"{p.file}:{p.line}", p.file, p.line) for p in stack[-1:] if p.line]
        return [boxes.setdefault(key, len(boxes)) for key in keys]

    def view(name: str, unit: str, stacks: dict[Stack, Cost], measure: str) -> dict[str, Any]:
        rounded = {stack: round(getattr(stacks[stack], measure)) for stack in sorted(stacks)}
        weights = {stack: weight for stack, weight in rounded.items() if weight}
        return {
            "type": "sampled",
            "name": name,
            "unit": unit,
            "startValue": 0,
            "endValue": sum(weights.values()),
            "samples": [numbered(stack) for stack in weights],
            "weights": list(weights.values()),
        }

    views = [
        view("Time", "nanoseconds", profile.stacks, "ns"),
        view(f"Time in frame {profile.worst.number}", "nanoseconds", profile.worst_stacks, "ns"),
        view("Instructions", "none", profile.stacks, "instructions"),
        view("Allocation", "bytes", profile.stacks, "allocated_bytes"),
    ]
    return {
        "$schema": "https://www.speedscope.app/file-format-schema.json",
        "name": title,
        "exporter": "pillbox",
        "profiles": [view for view in views if view["samples"]],
        "shared": {
            "frames": [
                {"name": name, "file": file} | ({"line": line} if line else {})
                for name, file, line in boxes
            ]
        },
    }
