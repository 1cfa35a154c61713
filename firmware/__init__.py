"""The console's firmware. Importing it touches no hardware."""

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from typing import Any, TypeVar

    _Function = TypeVar("_Function", bound=Callable[..., object])

starting_code: "list[Any]" = []


def for_starting(function: "_Function") -> "_Function":
    """Marks a function or method that is deleted as a game starts, so that it gets the heap."""
    starting_code.append(function)
    return function


@for_starting
def boot() -> None:
    """What boot.py does after every reset, whether a game or a PC comes next."""
    # A file could hide any of these, so each import of one would search every folder on the path.
    for name in "array binascii errno heapq io json machine os struct time".split():  # noqa: SIM905
        sys.modules[name] = __import__("u" + name)

    from firmware import mailbox
    from firmware.config import chip

    chip.boot()
    mailbox.check()


@for_starting
def frames() -> "Iterator[None]":
    """Start the console, once after each reset. Each `next()` runs up to the start of a frame."""
    from firmware import loop, parts

    return loop.frames(parts.build())


def play(loop: "Iterator[None]") -> None:
    """Take all of these frames. A Thumby game has its own loop, and takes them from within that."""
    next(loop)
    if "thumby" in sys.modules:
        sys.modules["main"].play(loop)
    for _ in loop:
        pass


def run() -> None:
    """Run until Ctrl-C or a soft reset."""
    from firmware import parts

    built = parts.build()
    try:
        play(frames())
    finally:
        built.stop()


def choose(name: str) -> None:
    """Make this file of the card's roms/ folder start next, in place of the launcher."""
    from firmware.storage import library

    library.choose(name.encode())
