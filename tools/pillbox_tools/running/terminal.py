"""What a run writes to the terminal."""

import re
import sys

_CONTROL_CHARACTER = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def printable(text: str) -> str:
    """Escape codes would let a stranger's ROM steer the terminal."""
    return _CONTROL_CHARACTER.sub("?", text)


def tell(message: str) -> None:
    print(f"pillbox: {message}", file=sys.stderr, flush=True)


def show_output(text: str) -> None:
    """What a game printed."""
    if sys.stdout.isatty():
        text = printable(text)
    encoding = sys.stdout.encoding
    print(text.encode(encoding, "backslashreplace").decode(encoding), end="", flush=True)
