"""Changes some rows of a text file, and keeps every other byte."""

import codecs
import re
from collections.abc import Sequence

from pillbox_tools.rom.convert.art import COMMENT

_LINE_END = re.compile(r"(\r\n|\r|\n)")


def split_mark(content: bytes) -> tuple[bytes, str]:
    """The byte order mark, if there is one, and the text."""
    mark = codecs.BOM_UTF8 if content.startswith(codecs.BOM_UTF8) else b""
    return mark, content[len(mark) :].decode()


def line_end_of(text: str) -> str:
    found = _LINE_END.search(text)
    return found[0] if found else "\n"


def split_lines(text: str) -> list[tuple[str, str]]:
    """Each line, and what ends it."""
    parts = _LINE_END.split(text)
    return list(zip(parts[::2], [*parts[1::2], ""], strict=True))


class TextLines:
    """Lines keep the numbers that the parser gave them, whatever is added or removed."""

    def __init__(self, content: bytes) -> None:
        self._mark, text = split_mark(content)
        self._end = line_end_of(text)
        self._parts = [*_LINE_END.split(text), ""]  # each line, then its end

    def row(self, number: int) -> str:
        """The line without its comment."""
        return self._parts[2 * number - 2].partition(COMMENT)[0].rstrip()

    def replace(self, numbers: Sequence[int], rows: Sequence[str]) -> None:
        """More rows than lines go after the last. Of a line with no row, the comment stays."""
        for index, number in enumerate(numbers):
            at = 2 * number - 2
            comment = self._parts[at][len(self.row(number)) :]
            if index < len(rows):
                self._parts[at] = rows[index] + comment
            elif comment.strip():
                self._parts[at] = comment.lstrip()
            else:
                self._parts[at : at + 2] = ["", ""]
        self._parts[2 * numbers[-1] - 2] += "".join(self._end + row for row in rows[len(numbers) :])

    def content(self) -> bytes:
        return self._mark + "".join(self._parts).encode()
