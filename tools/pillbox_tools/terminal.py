"""What the commands write to the terminal."""

import re
import shlex
import sys
from collections.abc import Callable, Iterable

_CONTROL_CHARACTER = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")
_TRACEBACK = "Traceback (most recent call last):"
_FAILED_SAVE = re.compile(r"Cannot save: (.+)\n")
_KEPT_OUTPUT = 4000  # characters
_LONGEST_WAIT = 4096  # characters
_UNFINISHED_TRACEBACK = re.compile(r"Traceback \(most recent call last\):(\n  File .*)*(\n.*)?\Z")
_LOOP_CALLS = re.compile(r'(?<=call last\):\n)(  File "(?:firmware|pillbox)/.*\n)++(?=  File )')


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
        return _LOOP_CALLS.sub("", text[:end])


class Printed:
    """Keeps the end of what a console prints, where a crash leaves its traceback."""

    def __init__(self, pass_on: Callable[[str], None] | None = None) -> None:
        self._pass_on = pass_on
        self._text = ""
        self.failed_save = ""  # why the console first could not save

    def add(self, text: str) -> None:
        self._text = (self._text + text)[-_KEPT_OUTPUT:]
        if "\n" in text and not self.failed_save and (found := _FAILED_SAVE.search(self._text)):
            self.failed_save = found[1]
        if self._pass_on:
            self._pass_on(text)

    @property
    def last_error(self) -> str:
        """The latest traceback, from the game's own code on and without its heading."""
        return _LOOP_CALLS.sub("", self._text).rpartition(_TRACEBACK)[2].strip("\n")

    @property
    def ran_out_of_memory(self) -> bool:
        return "\nMemoryError" in f"\n{self.last_error}"


def printable(text: str) -> str:
    """Escape codes would let a stranger's ROM steer the terminal."""
    return _CONTROL_CHARACTER.sub("?", text)


def command_line(words: Iterable[str]) -> str:
    """For the user to paste. On Windows it suits both cmd.exe and PowerShell."""
    return " ".join(map(_quote_for_windows if sys.platform == "win32" else shlex.quote, words))


def _quote_for_windows(word: str) -> str:
    """No spelling of `$` suits both shells. PowerShell could run what follows, so it decides."""
    if re.fullmatch(r"[\w./:\\-]+", word):
        return word
    word = re.sub('[$`"\u201c-\u201e]', r"`\g<0>", word)
    # A folder's last backslash would escape the quote.
    return '"' + re.sub(r"\\$", "/", word) + '"'


def tell(message: str) -> None:
    print(f"pillbox: {message}", file=sys.stderr, flush=True)


def show_output(text: str) -> None:
    """What a game printed."""
    if sys.stdout.isatty():
        text = printable(text)
    encoding = sys.stdout.encoding
    print(text.encode(encoding, "backslashreplace").decode(encoding), end="", flush=True)
