"""The console's firmware. Importing it touches no hardware."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator


def frames() -> "Iterator[None]":
    """Start the console, once after each reset. Each `next()` runs up to the start of a frame."""
    global frames, choose
    import gc
    import sys

    import pillbox

    sys.path[:] = [".frozen"]  # or each `import time` would search /flash first
    # What passes is loaded before what stays, which then fills the gaps in the heap.
    from firmware import config, parts, romfs, transient  # noqa: F401

    chosen, store = transient.load("startup").prepare()
    # These have done their work, and a game can use their room.
    del sys.modules[config.__name__], globals()["config"], config, parts.entropy, frames, choose
    gc.collect()

    from firmware import loop
    from pillbox import assets, save, sound  # noqa: F401 (with the loop's, all of the core)

    sound._attach(parts.buzzer)
    save._attach(store)
    pillbox.__path__ = "/rom/pillbox"  # type: ignore[assignment]
    return loop.frames(chosen)


def choose(name: str) -> None:
    """Make this file of the card's roms/ folder start next, in place of the launcher."""
    from firmware import library

    library.choose(name.encode())


def run() -> None:
    """Run until Ctrl-C or a soft reset."""
    try:
        for _ in frames():
            pass
    finally:
        from firmware.parts import buzzer

        buzzer.play(0)  # PWM would go on sounding at the REPL
