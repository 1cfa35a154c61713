"""What the commands show while they work."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rich.console import Console
from rich.progress import BarColumn, DownloadColumn, Progress, TextColumn, TimeRemainingColumn

from pillbox_tools.terminal import printable, show_output


def say(message: str, end: str = "\n") -> None:
    show_output(printable(message) + end)


def counted(count: int, noun: str) -> str:
    return f"1 {noun}" if count == 1 else f"{count} {noun}s"


@contextmanager
def progress_bar(label: str, size: int) -> Iterator[Callable[[int], None]]:
    """Gives the function that moves it on. It is shown only on a terminal, and with a label."""
    console = Console(stderr=True)
    columns = TextColumn("{task.description}", markup=False), BarColumn(), DownloadColumn()
    hidden = not (label and console.is_terminal)
    with Progress(
        *columns, TimeRemainingColumn(), console=console, transient=True, disable=hidden
    ) as progress:
        task = progress.add_task(label, total=size)
        yield lambda amount: progress.advance(task, amount)


def say_table(heading: list[str], rows: list[list[object]]) -> None:
    """Plain columns that are never cut short, since their names get typed into other commands."""
    if not rows:
        return
    lines = [heading, *([" ".join(str(cell).splitlines()) for cell in row] for row in rows)]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    for line in lines:
        say("  ".join(map(str.ljust, line, widths)).rstrip())
