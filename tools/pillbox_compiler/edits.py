"""Changes a module's text, and keeps each statement on its line, for tracebacks."""

import ast

Place = tuple[int, int]  # a line from 1, and a column in bytes of UTF-8, as `ast` counts
_COMPOUND = (
    *(ast.If, ast.For, ast.While, ast.Try, ast.With, ast.AsyncFor, ast.AsyncWith, ast.Match),
    *(ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef),
)
_ADDED = b"\0"  # stands for the end of an added line, until another has been taken out for it


def start(node: ast.stmt | ast.expr) -> Place:
    return node.lineno, node.col_offset


def end(node: ast.stmt | ast.expr) -> Place:
    assert node.end_lineno and node.end_col_offset is not None
    return node.end_lineno, node.end_col_offset


class Edits:
    def __init__(self, text: str, tree: ast.Module) -> None:
        self._text = text.encode()
        self._starts = [0, 0]
        for line in self._text.split(b"\n"):
            self._starts.append(self._starts[-1] + len(line) + 1)
        self._changes: list[tuple[int, int, bytes]] = []
        self._in_strings = {
            line
            for node in ast.walk(tree)
            if isinstance(node, ast.Constant | ast.JoinedStr)
            for line in range(node.lineno + 1, end(node)[0] + 1)
        }

    def text(self, node: ast.expr) -> str:
        return self._text[self._offset(start(node)) : self._offset(end(node))].decode()

    def insert(self, place: Place, text: str) -> None:
        self.replace(place, place, text)

    def replace(self, first: Place, last: Place, text: str) -> None:
        """Blank lines make up for any that are lost."""
        padding = "\n" * (last[0] - first[0] - text.count("\n"))
        self._changes.append((self._offset(first), self._offset(last), (text + padding).encode()))

    def remove_decorator(self, node: ast.expr) -> None:
        self.replace((node.lineno, 0), (end(node)[0] + 1, 0), "\n")

    def add_line(self, number: int, text: str) -> None:
        """Before a line, and indented as it is."""
        line = self._text[self._starts[number] : self._starts[number + 1]]
        indent = line[: len(line) - len(line.lstrip())]
        at = self._starts[number]
        self._changes.append((at, at, indent + text.encode() + _ADDED))

    def put_before(self, statement: ast.stmt, simple_statements: str) -> None:
        if isinstance(statement, _COMPOUND):
            decorators = getattr(statement, "decorator_list", [])
            self.add_line(min(n.lineno for n in [statement, *decorators]), simple_statements)
        else:
            self.insert(start(statement), f"{simple_statements}; ")

    def put_after(self, statement: ast.stmt, simple_statements: str) -> None:
        """For one at the top level."""
        at = min(self._starts[end(statement)[0] + 1], len(self._text))
        opening = b"" if self._text[:at].endswith(b"\n") else b"\n"
        self._changes.append((at, at, opening + simple_statements.encode() + _ADDED))

    def result(self) -> str:
        pieces, at = [], 0
        for first, last, text in sorted(self._changes, key=lambda change: change[:2]):
            pieces += [self._text[at:first], text]
            at = last
        lines = b"".join([*pieces, self._text[at:]]).split(b"\n")
        kept: list[bytes | None] = [*lines]
        for number, line in enumerate(lines):
            for _ in range(line.count(_ADDED)):
                self._take_out_a_line(kept, number)
        return b"\n".join(line for line in kept if line is not None).replace(_ADDED, b"\n").decode()

    def _take_out_a_line(self, lines: list[bytes | None], near: int) -> None:
        """A blank one or a comment. Those above a function move only its heading."""
        above = near - 1
        while above >= 0 and not self._is_spare(lines, above) and _is_heading(lines[above]):
            above -= 1
        for number in (above, *range(near + 1, len(lines))):
            if number >= 0 and self._is_spare(lines, number):
                lines[number] = None
                return

    def _is_spare(self, lines: list[bytes | None], number: int) -> bool:
        line = lines[number]
        is_empty = line is not None and line.strip()[:1] in (b"", b"#")
        return is_empty and number + 1 not in self._in_strings

    def _offset(self, place: Place) -> int:
        return self._starts[place[0]] + place[1]


def _is_heading(line: bytes | None) -> bool:
    text = (line or b"@").strip()
    return text.startswith((b"@", b"def ")) or text.endswith((b",", b":"))
