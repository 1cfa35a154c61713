"""Lets the PC use the console's own code for a format or a table, in place of a copy."""

import runpy
from functools import cache
from pathlib import Path
from types import SimpleNamespace


@cache
def console_module(path: Path) -> SimpleNamespace:
    """The names in this file, which must import nothing that only the console has."""
    return SimpleNamespace(**runpy.run_path(str(path)))
