"""The modules of sdk/carried/, which rewritten code calls and which travel in its ROM."""

import re
from functools import cache

from pillbox_base import paths

PREFIX = "_py_"
_IMPORT = re.compile(rf'(?:\bimport |\bfrom |__import__\(")({PREFIX}\w+)')


@cache
def sources() -> dict[str, str]:
    """By the module's name. They are not rewritten, so they keep to what MicroPython has."""
    return {file.stem: file.read_text("utf-8") for file in sorted(paths.CARRIED.glob("*.py"))}


def imported_by(source: str) -> list[str]:
    """Those that a rewritten module imports, and all that they import in turn."""
    names: list[str] = []
    texts = [source]
    for text in texts:
        found = sorted(set(_IMPORT.findall(text)).intersection(sources()).difference(names))
        names += found
        texts += [sources()[name] for name in found]
    return names


def shown_as(entry: str) -> str:
    """Tracebacks and profiles show a carried module among the standard ones."""
    return f"stdlib/{entry}" if entry.removesuffix(".py") in sources() else entry
