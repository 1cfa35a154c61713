"""The console's firmware. Importing it touches no hardware."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator


def frames() -> "Iterator[None]":
    """Start the console, once after each reset. Each `next()` runs up to the start of a frame."""
    import gc
    import sys

    import pillbox

    sys.path[:] = [".frozen"]  # or each `import time` would search /flash first
    # What passes is loaded before what stays, which then fills the gaps in the heap.
    from firmware import config, parts, romfs, transient  # type: ignore[attr-defined]  # noqa: F401

    chosen, store = transient.load("startup").prepare()
    # These have done their work, and a game can use their room.
    del sys.modules[config.__name__], config, parts.entropy
    del globals()["config"], globals()["frames"], globals()["choose"]
    gc.collect()

    from firmware import loop
    from pillbox import save, sound

    sound._attach(parts.buzzer)
    save._attach(store)
    return loop.frames(chosen)


def choose(name: str) -> None:
    """Make this file of the card's roms/ folder start next, in place of the launcher."""
    from firmware import parts, romfs, transient  # noqa: F401 (these must stay, and library not)

    transient.load("library").choose(name.encode())


def run() -> None:
    """Run until Ctrl-C or a soft reset."""
    turns = frames()
    from firmware.parts import buzzer, keypad  # now, because later the heap may be full

    try:
        for _ in turns:
            pass
    finally:
        buzzer.play(0)  # PWM would go on sounding at the REPL
        # A soft reset wipes the heap before it drops the handlers. The press that caused it is
        # about to end, and its handler would run on what is left.
        for pin in keypad._pins:
            pin.irq(None)
