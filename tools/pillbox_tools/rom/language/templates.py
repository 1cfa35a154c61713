"""Checks the little languages that live in strings: formats and regular expressions."""

import re
import string
from collections.abc import Iterator

_PATTERN_PART = re.compile(
    r"\\.|\[\^?\]?(?:\\.|[^\]\\])*\]|\(\?[^:]|\{\d*,?\d*\}|[*+?]\+", re.DOTALL
)
_CONTROL = "Take the `r` off the string, so that Python writes the character."


def format_reasons(template: str) -> Iterator[str]:
    try:
        fields = [field for field in string.Formatter().parse(template) if field[1] is not None]
    except ValueError:
        return  # it fails on every core
    for _, name, spec, conversion in fields:
        if re.search(r"[.\[]", name or ""):
            yield f"the console's `format` cannot look inside `{{{name}}}`. Write an f-string."
        if conversion == "a":
            yield "the console has no `!a`. Write `!r`."
        if re.search(r"_[bdoxX]?$", spec or ""):
            yield 'the console cannot group digits with `_`. Write `f"{n:,}".replace(",", "_")`.'
        if re.search(r",(\.\d+)?[fFgG%]$|,\.\d+$", spec or ""):
            yield 'the console groups the digits of whole numbers only. Write `f"{round(x):,}"`.'


def pattern_reasons(pattern: str) -> Iterator[str]:
    for part in _PATTERN_PART.findall(pattern):
        if advice := _in_place_of(part):
            yield f"the console's `re` does not know `{part}`. {advice}"


def _in_place_of(part: str) -> str | None:
    match part[0]:
        case "{":
            return "Write the repeats out, as in `\\d\\d\\d?`." if re.search(r"\d", part) else None
        case "(":
            return "It has only `(...)` and `(?:...)`, and no flags."
        case "[":
            escapes = re.findall(r"\\(.)", part)
            return _CONTROL if set(escapes) & set("afnrtvxu0") else None
        case "\\" if part[1] in "afnrtvxu0":
            return _CONTROL
        case "\\" if part[1] in "AZ":
            return "Write `^` or `$`."
        case "\\" if part[1] in "bB":
            return "Match what is beside the word, as with `(^|\\W)`."
        case "\\":
            return "Compare the groups afterwards." if part[1].isdigit() else None
    return "Leave out the `+`."
