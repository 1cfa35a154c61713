"""`re`, with the places of a match, which the RP2040's MicroPython has and the boards' lacks."""

import ure as _re

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class _Match:
    def __init__(self, pattern: "Any", text: "Any", found: "Any") -> None:
        self.group = found.group
        self._pattern, self._text = pattern, text

    def start(self) -> int:
        return len(self._text) - len(self._from_start())

    def end(self) -> int:
        return self.start() + len(self.group(0))

    def span(self) -> "tuple[int, int]":
        return self.start(), self.end()

    def _from_start(self) -> "Any":
        rest = self._text
        while rest and not self._pattern.match(rest):
            rest = rest[1:]
        return rest


class _Pattern:
    def __init__(self, pattern: "Any") -> None:
        self._pattern = _re.compile(pattern)
        self.split, self.sub = self._pattern.split, self._pattern.sub

    def match(self, text: "Any") -> "_Match | None":
        found = self._pattern.match(text)
        return _Match(self._pattern, text, found) if found else None

    def search(self, text: "Any") -> "_Match | None":
        found = self._pattern.search(text)
        return _Match(self._pattern, text, found) if found else None


def compile(pattern: "Any", flags: int = 0) -> _Pattern:
    return pattern if isinstance(pattern, _Pattern) else _Pattern(pattern)


def match(pattern: "Any", text: "Any") -> "_Match | None":
    return compile(pattern).match(text)


def search(pattern: "Any", text: "Any") -> "_Match | None":
    return compile(pattern).search(text)


def sub(pattern: "Any", *arguments: "Any") -> "Any":
    return compile(pattern).sub(*arguments)
