"""Joins the modules' surveys, and tells each module what it must know of the others."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from pillbox_tools.rom.language.ancestry import Ancestry
from pillbox_tools.rom.language.code import words
from pillbox_tools.rom.language.survey import Survey

_CALLED_BY_THE_CONSOLE = words("draw enter keep leave update")


class Context(NamedTuple):
    """Only what bears on one module, so that a change elsewhere seldom has it translated again."""

    own_modules: tuple[str, ...]
    globals: tuple[str, ...]  # what `import *` may bring
    unused: tuple[str, ...]  # functions that nothing calls
    enums: tuple[str, ...]
    int_enums: tuple[str, ...]  # all of the game's, since a member can get anywhere
    # Without these, some rewrites would only cost time.
    has_str_enums: bool
    has_tuple_classes: bool
    subclass_methods: tuple[str, ...]  # the special ones, of all classes that have a base
    exact_enums: tuple[str, ...]  # those whose members equal only themselves
    classes: tuple[str, ...]
    generics: tuple[str, ...]
    typed_dicts: tuple[str, ...]
    diamonds: tuple[str, ...]  # see ancestry.py
    sideways: tuple[tuple[str, str], ...]

    def unless_own(self, meaning: str) -> str:
        """Empties a `Code.meaning` that leads to something of the game's."""
        root, dot, _ = meaning.partition(".")
        return "" if root in (self.own_modules if dot else self.globals) else meaning


class Game:
    def __init__(self, surveys: Mapping[str, Survey]) -> None:
        self._surveys = surveys
        every = surveys.values()
        self._own_modules = tuple(sorted({name.partition(".")[0] for name in surveys}))
        self._globals = {name for each in every for name in each.globals}
        self._used = _CALLED_BY_THE_CONSOLE.union(*(each.mentioned for each in every))
        every_class = [pair for each in every for pair in each.classes.items()]
        self._ancestry = ancestry = Ancestry(every_class)
        self._diamonds, self._sideways = ancestry.diamonds(), ancestry.sideways()
        self._generics = ancestry.descendants({"Generic", "Protocol"})
        self._typed_dicts = ancestry.descendants({"TypedDict"})
        self._enums = self._descendants({"Enum", "Flag", "IntEnum", "StrEnum"})
        self._int_enums = self._descendants({"IntEnum"})
        self._has_str_enums = bool(self._descendants({"StrEnum"}) - {"StrEnum"})
        is_named = not self._used.isdisjoint(("NamedTuple", "namedtuple"))
        self._has_tuple_classes = is_named or bool(ancestry.descendants({"tuple"}))
        own = {name for _, kind in every_class if kind.bases for name in kind.names}
        self._subclass_methods = tuple(sorted(name for name in own if name.startswith("__")))
        others = {name for name, kind in every_class if self._enums.isdisjoint(kind.bases)}
        with_equality = {name for name, kind in every_class if "__eq__" in kind.names}
        self._exact_enums = {
            name
            for name in self._enums - self._descendants({"IntEnum", "StrEnum"}) - others
            if with_equality.isdisjoint(ancestry.line(name))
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
            among(self._globals) if "*" in survey.mentioned else (),
            tuple(sorted(unused)),
            among(self._enums - others),
            tuple(sorted(self._int_enums - others - {"IntEnum"})),
            self._has_str_enums,
            self._has_tuple_classes,
            self._subclass_methods,
            among(self._exact_enums),
            among(self._ancestry.classes),
            among(self._generics),
            among(self._typed_dicts),
            among(self._diamonds),
            tuple(sorted(pair for pair in self._sideways if pair[0] in survey.classes)),
        )

    def _descendants(self, roots: set[str]) -> set[str]:
        roots = set() if "enum" in self._own_modules else roots - self._ancestry.classes.keys()
        return roots | self._ancestry.descendants(roots)
