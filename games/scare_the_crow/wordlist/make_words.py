"""Makes the game's graded word list from a text file or from a word API's URL."""

import argparse
import json
import re
import sys
import time
from http.client import HTTPException
from pathlib import Path
from urllib.request import urlopen

from pillbox_base import files
from pillbox_base.errors import PillboxError

SHORTEST = 4
LONGEST = 10  # as many as fit the screen
FEWEST_WORDS = 4  # one for each difficulty
MOST_WORDS = 100_000  # which keeps the console's arithmetic cheap
MOST_BYTES = 8 * 2**20
TIMEOUT_SECONDS = 30
COMMONEST_FIRST = "EARIOTNSLCUDPMHGBFYWKVXZJQ"
GAME_LIST = Path(__file__).resolve().parents[1] / "assets" / "words.txt"

_WORD = re.compile(f"[A-Za-z]{{{SHORTEST},{LONGEST}}}")


def read(source: str) -> str:
    if not source.lower().startswith(("http://", "https://")):
        return files.read_text(Path(source), MOST_BYTES)
    try:
        return _download(source).decode("utf-8-sig")
    except UnicodeDecodeError:
        raise PillboxError(f"{source}: the answer is not UTF-8 text") from None
    except (OSError, HTTPException, ValueError) as error:
        raise PillboxError(f"{source}: cannot be fetched: {error}") from None


def _download(url: str) -> bytes:
    deadline = time.monotonic() + TIMEOUT_SECONDS
    data = bytearray()
    with urlopen(url, timeout=TIMEOUT_SECONDS) as answer:
        if answer.headers.get_content_type() == "text/html":
            raise PillboxError(f"{url}: this is a web page, not a list of words")
        while piece := answer.read1(2**16):
            data += piece
            if len(data) > MOST_BYTES:
                raise PillboxError(f"{url}: it is longer than the limit of {MOST_BYTES:,} bytes")
            if time.monotonic() > deadline:
                raise PillboxError(f"{url}: it took longer than {TIMEOUT_SECONDS} seconds")
        if answer.length:
            raise PillboxError(f"{url}: the answer was cut short")
    return bytes(data)


def entries(text: str, source: str) -> list[str]:
    """The lines of a text, less blank ones and `#` comments, or the strings of a JSON array."""
    if not text.lstrip().startswith(("[", "{")):
        lines = (line.partition("#")[0].strip() for line in text.splitlines())
        return [line for line in lines if line]
    try:
        items = json.loads(text)
    except json.JSONDecodeError as error:
        raise PillboxError(f"{source}, line {error.lineno}: bad JSON: {error.msg}") from None
    except (RecursionError, ValueError):
        items = None
    if not isinstance(items, list) or not all(isinstance(item, str) for item in items):
        raise PillboxError(f'{source}: the JSON must be an array of words, like ["crow", "straw"]')
    return [item.strip() for item in items]


def hardness(word: str) -> tuple[int, int]:
    """Misses made by trying the commonest letters first: until two thirds show, and in all."""
    ranks = sorted(COMMONEST_FIRST.index(letter) for letter in set(word))
    misses = [rank - hits for hits, rank in enumerate(ranks)]
    return misses[len(misses) * 2 // 3], misses[-1]


def graded(words: set[str]) -> bytes:
    """The file that the game's words.py reads. The game takes each quarter as one difficulty."""
    ordered = sorted(words, key=lambda word: (hardness(word), word))
    lines = [f"V1 {len(words)}", *ordered]
    return "".join(line.ljust(LONGEST, ".") + "\n" for line in lines).encode()


def make(source: str, output: Path) -> None:
    if Path(source).resolve() == output.resolve():
        raise PillboxError(f"{source}: the list would replace its own source. Give another -o.")
    found = entries(read(source), source)
    words = {entry.upper() for entry in found if _WORD.fullmatch(entry)}
    if unfit := [entry for entry in found if not _WORD.fullmatch(entry)]:
        examples = ", ".join(ascii(entry[:30]) for entry in unfit[:5])
        reason = f"not {SHORTEST} to {LONGEST} letters from A to Z"
        print(f"Left out {len(unfit):,} ({reason}), such as {examples}", file=sys.stderr)
    if not FEWEST_WORDS <= len(words) <= MOST_WORDS:
        raise PillboxError(
            f"{source}: it has {len(words):,} usable words, and the game takes {FEWEST_WORDS} to "
            f"{MOST_WORDS:,}. Give one word on each line, or a JSON array."
        )
    files.write_bytes(output, graded(words))
    print(f"Wrote {len(words):,} words to {output}")


def main(arguments: list[str] | None = None) -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("source", help="a file or an http(s) URL: a word a line, or a JSON array")
    parser.add_argument("-o", "--output", type=Path, default=GAME_LIST, help="default: the game's")
    options = parser.parse_args(arguments)
    try:
        make(options.source, options.output)
    except (PillboxError, OSError) as error:
        print(error, file=sys.stderr)
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
