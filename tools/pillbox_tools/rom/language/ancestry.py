"""Which of a game's classes descend from which, going by their names.

It spares most classes the helpers for several bases, which would be right for any class, but slow.
"""

from collections.abc import Iterable
from itertools import combinations

from pillbox_tools.rom.language.survey import Class

_EMPTY = {"ABC", "Generic", "Protocol", "object"}


class Ancestry:
    def __init__(self, classes: Iterable[tuple[str, Class]]) -> None:
        self.classes: dict[str, Class] = {}
        for name, kind in classes:  # those of one name are pooled
            pooled = self.classes.setdefault(name, Class([], set(), set()))
            pooled.bases.extend(base for base in kind.bases if base not in pooled.bases)
            pooled.names.update(kind.names)
            pooled.passes_on.update(kind.passes_on)

    def line(self, name: str) -> list[str]:
        """A class and all above it."""
        line = [name]
        for each in line:
            bases = self.classes[each].bases if each in self.classes else ()
            line += [base for base in bases if base not in line]
        return line

    def descendants(self, roots: set[str]) -> set[str]:
        return {name for name in self.classes if not roots.isdisjoint(self.line(name)[1:])}

    def diamonds(self) -> set[str]:
        """MicroPython looks in all that is above one base, even a shared class, before the next."""
        return {
            name
            for name, first, later in self._pairs_of_bases()
            if self._names(first & later) & self._names(later - first)
        }

    def sideways(self) -> set[tuple[str, str]]:
        """Each class, and a name for which its `super()` may lead to a base of another class."""
        found = set()
        for _, first, later in self._pairs_of_bases():
            are_interleaved = not (first & later).isdisjoint(self.classes)
            for owner in (first | later if are_interleaved else first) & self.classes.keys():
                beside = (first | later) - set(self.line(owner)) - self.descendants({owner})
                names = self.classes[owner].passes_on
                # Of any other class, there is no telling what it has.
                if beside <= self.classes.keys() | _EMPTY:
                    names = names & self._names(beside)
                found |= {(owner, name) for name in names}
        return found

    def _pairs_of_bases(self) -> list[tuple[str, set[str], set[str]]]:
        return [
            (name, set(self.line(first)), set(self.line(later)))
            for name, kind in self.classes.items()
            for first, later in combinations(kind.bases, 2)
        ]

    def _names(self, classes: set[str]) -> set[str]:
        return {name for each in classes & self.classes.keys() for name in self.classes[each].names}
