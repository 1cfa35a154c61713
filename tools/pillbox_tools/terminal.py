"""What the commands write to the terminal."""

import re
import sys

_CONTROL_CHARACTER = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")
_LONGEST_WAIT = 4096  # characters
_UNFINISHED_TRACEBACK = re.compile(r"Traceback \(most recent call last\):(\n  File .*)*(\n.*)?\Z")
_LOOP_CALLS = re.compile(
    r'(?<=call last\):\n)(  File "(?:firmware|pillbox)/.*\n)++(?=  File )'
)


class Tracebacks:
    """Starts each traceback in the game's code, without the frame loop that called it."""

    def __init__(self) -> None:
        self.waiting = ""

    def trim(self, printed: str) -> str:
        """The chip prints in pieces, so a traceback waits here until its last line has come."""
        text = self.waiting + printed
        unfinished = _UNFINISHED_TRACEBACK.search(text)
        end = unfinished.start() if unfinished and len(text) < _LONGEST_WAIT else len(text)
        self.waiting = text[end:]
        return _FIRMWARE_CALLERS.sub("", text[:end])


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
