"""Checks the templates of `format`."""

import re
import string
from collections.abc import Iterator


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
