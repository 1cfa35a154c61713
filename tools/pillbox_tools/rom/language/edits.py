"""Changes to a module's text that leave every line its number."""

import ast
import re
from itertools import accumulate

Span = tuple[int, int]  # in bytes, as `ast` counts columns
_CLOSES, _LEADS, _OPENS, _REPLACES = range(4)  # their order at one place
_COMMA = re.compile(rb"(?:\s|#.*\n)*,")


class Edits:
    def __init__(self, source: str) -> None:
        self._data = source.encode()
        self._line_starts = [0, *accumulate(len(line) + 1 for line in self._data.split(b"\n"))]
        self._edits: list[tuple[int, int, int, int, int, str]] = []

    def span(self, node: ast.AST) -> Span:
        place = vars(node)
        start = self._line_starts[place["lineno"] - 1] + place["col_offset"]
        return start, self._line_starts[place["end_lineno"] - 1] + place["end_col_offset"]

    def text(self, node: ast.AST) -> str:
        return self._data[slice(*self.span(node))].decode()

    def between(self, start: int, end: int) -> str:
        return self._data[start:end].decode()

    def line_start(self, line: int) -> int:
        return self._line_starts[line - 1]

    def find(self, token: str, start: int) -> Span:
        """The next such token, where only brackets, commas and comments can stand before it."""
        match = re.compile(rb"(?:#.*\n|[^#])*?(%s)" % re.escape(token).encode()).match(
            self._data, start
        )
        assert match
        return match.span(1)

    def replace(self, span: Span, text: str) -> None:
        """`text` must hold as many line breaks as what it replaces.

        Of two that start together, the longer wins, or else the first.
        """
        self._edits.append((span[0], _REPLACES, -span[1], len(self._edits), span[1], text))

    def rewrite(self, span: Span, before: str, after: str = "") -> None:
        """Replaces it. Its line breaks go between the two texts, which must be within brackets."""
        self.replace(span, before + "\n" * self.between(*span).count("\n") + after)

    def rename(self, node: ast.AST, text: str) -> None:
        if "\n" in self.text(node):
            self.rewrite(self.span(node), f"({text}", ")")
        else:
            self.replace(self.span(node), text)

    def drop(self, span: Span) -> None:
        """Takes an item out from between brackets, with any comma that follows it."""
        comma = _COMMA.match(self._data, span[1])
        self.rewrite((span[0], comma.end() if comma else span[1]), "")

    def lead(self, start: int, text: str) -> None:
        """Puts a statement in front of the one that starts there."""
        self._edits.append((start, _LEADS, 0, 0, start, text))

    def wrap(self, span: Span, before: str, after: str = "") -> None:
        """Of two wrappings of one span, the first goes outside."""
        (start, end), turn = span, len(self._edits)
        self._edits.append((start, _OPENS, -end, turn, start, before))
        self._edits.append((end, _CLOSES, -start, -turn, end, after))

    def result(self) -> str:
        pieces, done = [], 0
        for start, _, _, _, end, text in sorted(self._edits):
            if start < done:
                continue  # within what has been replaced
            kept = self._data[done:start].decode()
            if kept[-1:].isalnum() and text[:1].isidentifier():  # as in `return{}`
                kept += " "
            pieces += [kept, text]
            done = end
        return "".join(pieces) + self._data[done:].decode()
