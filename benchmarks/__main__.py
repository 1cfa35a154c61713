"""`python -m benchmarks [TOPIC ...]` prints each topic's table, and fails if a target is missed."""

import importlib
import pkgutil
import sys
from pathlib import Path

from rich.console import Console
from rich.table import Table
from rich.text import Text

_VERDICTS = {True: "met", False: "MISSED", None: ""}


def main(chosen: list[str]) -> int:
    names = [module.name for module in pkgutil.iter_modules([str(Path(__file__).parent)])]
    names = [name for name in names if name not in ("__main__", "report")]
    if unknown := [name for name in chosen if name not in names]:
        sys.exit(f"There is no topic '{unknown[0]}'. Choose from: {', '.join(names)}.")
    modules = {name: importlib.import_module(f"benchmarks.{name}") for name in chosen or names}
    terminal = Console(width=None if sys.stdout.isatty() else 160)
    missed = 0
    for name, module in modules.items():
        table = Table("What", "Measured", "Target", "", title=name, title_justify="left")
        for row in module.rows():
            table.add_row(*map(Text, (row.what, row.measured, row.target, _VERDICTS[row.met])))
            if row.met is False:
                missed += 1
        terminal.print(table)
    terminal.print(f"Targets missed: {missed}")
    return 1 if missed else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
