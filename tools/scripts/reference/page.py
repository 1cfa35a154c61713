"""Lays the reference out in Markdown."""

import re
from collections.abc import Iterator, Mapping

from tools.scripts.reference.api import CORE, Entry
from tools.scripts.reference.examples import Result

IMAGES = "images/sdk"
_LONGEST_SIGNATURE = 96
_INTRODUCTION = """\
# SDK reference

<!-- Made from the docstrings in sdk/pillbox by `python -m tools.scripts.reference`. -->

New to the SDK? Start with [the guide](sdk-guide.md). Each example below was run in the emulator
as a game's `main.py` for about a second, and is followed by what it showed and printed. Examples
leave out their imports (`from pillbox import screen`, `from pillbox.buttons import KEY1`) and an
`update` or `draw` that does nothing. Their assets are in `tools/scripts/reference/example`.

| Module | Kind | For |
|---|---|---|"""
_SECTIONS = {"Args:": "Parameter", "Attributes:": "Attribute"}


def image_path(name: str) -> str:
    # Marked, because `screen.Sprite` and `screen.sprite` are one file name on Windows and macOS.
    return f"{IMAGES}/{re.sub('[A-Z]', lambda capital: '_' + capital[0].lower(), name)}.png"


def render(modules: list[Entry], results: Mapping[str, Result]) -> str:
    index = [
        f"| [`{module.name}`](#{module.name}) | {'core' if module.name in CORE else 'helper'} "
        f"| {_cell(module.prose.split('.')[0])} |"
        for module in modules
    ]
    blocks = ["\n".join([_INTRODUCTION, *index])]
    for module in modules:
        for entry in module.walk():
            if entry.doc:
                blocks += _entry(entry, results.get(entry.name))
    return "\n\n".join(blocks) + "\n"


def _entry(entry: Entry, result: Result | None) -> Iterator[str]:
    yield f"{'#' * (2 + entry.name.count('.'))} {entry.name}"
    if entry.signature:
        yield f"```python\n{_signature(entry)}\n```"
    yield from map(_paragraph, entry.prose.split("\n\n"))
    if result:
        yield f"```python\n{entry.example}\n```"
        if result.picture:
            yield f"![What the example of {entry.name} draws]({image_path(entry.name)})"
        if result.output:
            yield f"Prints:\n\n```text\n{result.output.rstrip()}\n```"


def _signature(entry: Entry) -> str:
    line = entry.name.rpartition(".")[2] + entry.signature
    if len(line) <= _LONGEST_SIGNATURE:
        return line
    return re.sub(r"(?:^\w+\(|, )(?=\*{0,2}\w+:)", lambda start: start[0].rstrip() + "\n    ", line)


def _paragraph(text: str) -> str:
    heading, _, rest = text.partition("\n")
    if heading not in _SECTIONS:
        return text
    rows = [f"| {_SECTIONS[heading]} | |", "|---|---|"]
    for item in re.split(r"\n(?= {4}\S)", rest):
        names, _, meaning = item.partition(":")
        rows.append(f"| `{names.strip()}` | {_cell(meaning)} |")
    return "\n".join(rows)


def _cell(text: str) -> str:
    return " ".join(text.split()).replace("|", r"\|")
