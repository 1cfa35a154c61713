"""What the commands write to the terminal."""

import re
import shlex
import sys
from collections.abc import Iterable

_CONTROL_CHARACTER = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def printable(text: str) -> str:
    """Escape codes would let a stranger's ROM steer the terminal."""
    return _CONTROL_CHARACTER.sub("?", text)


def encodable(text: str, encoding: str) -> str:
    return text.encode(encoding, "backslashreplace").decode(encoding)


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
    print(encodable(text, sys.stdout.encoding), end="", flush=True)
