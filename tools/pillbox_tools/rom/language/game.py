"""Joins the modules' surveys, and tells each module what it must know of the others."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from pillbox_tools.rom.language.code import words
from pillbox_tools.rom.language.survey import Class, Survey

_CALLED_BY_THE_CONSOLE = words("draw enter keep leave update")


class Context(NamedTuple):
    """Only what bears on one module, so that a change elsewhere seldom has it translated again."""

    own_modules: tuple[str, ...]
    defined: tuple[str, ...]
    globals: tuple[str, ...]  # what `import *` may bring
    properties: tuple[str, ...]
    unused: tuple[str, ...]  # functions that nothing calls
    enums: tuple[str, ...]
    int_enums: tuple[str, ...]
    exact_enums: tuple[str, ...]  # those whose members equal only themselves
    skipped: tuple[tuple[str, str], ...]  # a class, and a method that super() would pass over
    has_rankings: bool  # some class defines `__lt__`

    def unless_own(self, meaning: str) -> str:
        """Empties a `Code.meaning` that leads to something of the game's."""
        root, dot, _ = meaning.partition(".")
        return "" if root in (self.own_modules if dot else self.globals) else meaning


class Game:
    def __init__(self, surveys: Mapping[str, Survey]) -> None:
        self._surveys = surveys
        every = surveys.values()
        self._own_modules = tuple(sorted({name.partition(".")[0] for name in surveys}))
        self._defined = {name for each in every for name in each.defined}
        self._globals = {name for each in every for name in each.globals}
        self._properties = {name for each in every for name in each.properties}
        self._used = _CALLED_BY_THE_CONSOLE.union(*(each.mentioned for each in every))
        every_class = [pair for each in every for pair in each.classes.items()]
        self._classes: dict[str, Class] = {}
        for name, kind in every_class:  # those of one name are pooled
            pooled = self._classes.setdefault(name, Class([], set(), set()))
            pooled.bases.extend(kind.bases)
            pooled.methods.update(kind.methods)
            pooled.passes_on.update(kind.passes_on)
        self._enums = self._descendants({"Enum", "Flag", "IntEnum", "StrEnum"})
        self._int_enums = self._descendants({"IntEnum"})
        others = {name for name, kind in every_class if self._enums.isdisjoint(kind.bases)}
        with_equality = {name for name, kind in every_class if "__eq__" in kind.methods}
        self._exact_enums = {
            name
            for name in self._enums - self._descendants({"IntEnum", "StrEnum"}) - others
            if with_equality.isdisjoint(self._line(name))
        }

    def context(self, module: str) -> Context:
        survey = self._surveys[module]
        names = sorted(survey.mentioned | survey.classes.keys())

        def among(wanted: Iterable[str]) -> tuple[str, ...]:
            return tuple(sorted(set(names).intersection(wanted)))

        classes = survey.classes.items()
        others = {name for name, kind in classes if self._enums.isdisjoint(kind.bases)}
        unused = (name for name in survey.functions - self._used if not name.startswith("__"))
        return Context(
            self._own_modules,
            among(self._defined),
            among(self._globals) if "*" in survey.mentioned else (),
            among(self._properties),
            tuple(sorted(unused)),
            among(self._enums - others),
            among(self._int_enums - others),
            among(self._exact_enums),
            tuple((name, method) for name in survey.classes for method in self._skipped(name)),
            "__lt__" in self._defined,
        )

    def _descendants(self, roots: set[str]) -> set[str]:
        roots = set() if "enum" in self._own_modules else roots - self._classes.keys()
        return roots | {name for name in self._classes if roots & set(self._line(name))}

    def _line(self, name: str) -> list[str]:
        """A class and all above it."""
        line = [name]
        for each in line:
            bases = self._classes[each].bases if each in self._classes else ()
            line += [base for base in bases if base not in line]
        return line

    def _skipped(self, name: str) -> list[str]:
        """CPython's super() can go sideways, to a later base. MicroPython's goes only up."""
        skipped = set()
        lines = [self._line(base) for base in self._classes[name].bases]
        for index, line in enumerate(lines[:-1]):
            later = {each for other in lines[index + 1 :] for each in other}
            before = [self._classes[each] for each in line if each in self._classes.keys() - later]
            beside = [self._classes[each] for each in later - set(line) if each in self._classes]
            for method in {method for each in beside for method in each.methods}:
                havers = [each for each in before if method in each.methods]
                if havers and all(method in each.passes_on for each in havers):
                    skipped.add(method)
        return sorted(skipped)
