"""Chooses the modules that go into a ROM, and compiles them."""

import ast
import fnmatch
import re
import warnings
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from pillbox_base import mpy, paths
from pillbox_base.errors import PillboxError
from pillbox_compiler.checks import with_checks
from pillbox_compiler.program import Source
from pillbox_tools.rom import machine_code
from pillbox_tools.rom.cache import Cache, digest
from pillbox_tools.rom.convert.source import FileError, read_text
from pillbox_tools.rom.language import Context, Game, Problem, Survey, carried, survey, translate
from pillbox_tools.rom.language.console_library import RESERVED_MODULES, supplied_modules
from pillbox_tools.rom.project_files import MAX_DEPTH, check_link, entries
from pillbox_tools.rom.rom_toml import Config
from pillbox_tools.rom.scan import Facts, scan

_RESERVED = RESERVED_MODULES | {name for name in supplied_modules() if name.startswith("_")}
_RESERVED |= set(carried.sources())
_MOST_PROBLEMS = 200  # in one report
_NOT_THE_GAME = {"assets", "build", "dist", "node_modules", "test", "tests", "venv"}


@dataclass(frozen=True)
class Module:
    entry: str  # its path in the ROM
    path: Path
    written: str  # but for its f-strings
    source: str  # as rewritten
    compiled: bytes
    facts: Facts


@dataclass(frozen=True)
class _Reading:
    entry: str
    path: Path
    facts: Facts
    survey: Survey


class Program:
    """main.py, and all that it can reach."""

    def __init__(self, config: Config, cache: Cache) -> None:
        self._project = config.path.parent
        self._cache = cache
        self._listings: dict[Path, dict[str, Path]] = {}
        self._read: dict[str, _Reading] = {}
        self._follow(["main"])
        for pattern in config.modules:
            if not (names := fnmatch.filter(self._all_names(), pattern.removesuffix(".py"))):
                raise config.error(f'the project has no module "{pattern}"', "modules")
            self._follow(names)
        self._follow_computed_imports()
        self.modules = self._compile_all()  # by dotted name
        self.own = [self.modules["main"]]
        self.own += [module for name, module in sorted(self.modules.items()) if name != "main"]
        helpers = {name for module in self.own for name in carried.imported_by(module.source)}
        self.carried = [_carried_module(name) for name in sorted(helpers)]
        self.modules |= {module.path.stem: module for module in self.carried}

    def machine_code(self) -> dict[str, bytes]:
        """The ROM's entries for what is `@compiled`."""
        sources = {
            name: Source(carried.shown_as(module.entry), module.source)
            for name, module in self.modules.items()
        }
        return machine_code.entries(sources, {name: m.entry for name, m in self.modules.items()})

    def loaded_first(self) -> list[Module]:
        """The modules that are certainly in the heap when the first frame starts."""
        names = ["main"]
        for name in names:
            imported = {each for n in self.modules[name].facts.first_imports for each in _steps(n)}
            imported.update(carried.imported_by(self.modules[name].source))
            names += sorted((imported & self.modules.keys()) - set(names))
        return [self.modules[name] for name in names]

    def _follow(self, dotted_names: Iterable[str]) -> None:
        waiting = sorted(dotted_names)
        while waiting:
            for name in _steps(waiting.pop()):
                if name not in self._read and (path := self._find(name)):
                    self._read[name] = self._load(path)
                    waiting += sorted(self._read[name].facts.imports)

    def _follow_computed_imports(self) -> None:
        """In a game that calls `__import__`, a string that spells a module's name reaches it."""
        count = 0
        while count < len(self._read):
            count = len(self._read)
            facts = [module.facts for module in self._read.values()]
            if any(each.imports_by_name for each in facts):
                strings = {text for each in facts for text in each.strings}
                cut = (re.match(r"([\w.]{2,})[%{]", text) for text in strings)
                starts = tuple(match[1] for match in cut if match)
                self._follow(n for n in self._all_names() if n in strings or n.startswith(starts))

    def _find(self, name: str) -> Path | None:
        *packages, last = name.split(".")
        folder = self._project
        for package in packages:
            if not (inner := self._entry(folder, package)) or not inner.is_dir():
                return None
            folder = inner
        inner = self._entry(folder, last)
        init = self._entry(inner, "__init__.py") if inner and inner.is_dir() else None
        file = self._entry(folder, f"{last}.py")
        found = init or file
        root = name.partition(".")[0]
        if found and root in _RESERVED:
            raise FileError(
                found, f'the console has a module "{root}" of its own. Rename this one.'
            )
        if found and root == "assets":
            raise FileError(found, 'the name "assets" is kept for the assets. Rename this module.')
        if file and inner and inner.is_dir() and any(inner.glob("*.py")):
            raise FileError(file, f"the package {inner} has the same name. Rename one of them.")
        return found

    def _entry(self, folder: Path, name: str) -> Path | None:
        """Letter case counts on every system, as it does in a ROM."""
        if folder not in self._listings:
            self._listings[folder] = {path.name: path for path in entries(folder)}
        listing = self._listings[folder]
        path = listing.get(name)
        if name.endswith(".py") and name.removesuffix(".py") not in _RESERVED:
            for other in listing.values():
                if other is not path and other.name.casefold() == name.casefold():
                    if path:
                        raise FileError(other, f"its name differs from {name} only in letter case")
                    if folder == self._project:  # deeper down, the name may well be a class's
                        raise FileError(other, f'it is imported as "{name[:-3]}". Case counts.')
        if path:
            check_link(path, self._project)
        return path

    def _all_names(self) -> list[str]:
        return list(_module_names(self._project, ()))

    def _load(self, path: Path) -> _Reading:
        text, entry = read_text(path), path.relative_to(self._project).as_posix()
        key = digest("module", entry, text.encode())
        with _parsing(path):
            return _Reading(
                entry, path, *self._cache.get_or_make(key, lambda: _analyse(text, entry))
            )

    def _compile_all(self) -> dict[str, Module]:
        """Raises one error for all the lines, in every module, that the console cannot run."""
        game = Game({name: reading.survey for name, reading in self._read.items()})
        modules, errors = {}, []
        for name, reading in sorted(self._read.items()):
            source, problems = self._translate(reading, game.context(name))
            try:
                compiled = mpy.compile_module(with_checks(source), reading.entry)
                modules[name] = Module(
                    reading.entry,
                    reading.path,
                    reading.survey.source,
                    source,
                    compiled,
                    reading.facts,
                )
            except PillboxError as error:
                if not any(problem.reason.startswith("MicroPython lacks") for problem in problems):
                    problems = sorted([*problems, _compilers_problem(error)])
            errors += [FileError(reading.path, reason, line) for line, reason in problems]
        if len(errors) > 1:
            heading = f"The console cannot run {len(errors)} things as they are written:"
            lines = [heading, *map(str, errors[:_MOST_PROBLEMS])]
            if len(errors) > _MOST_PROBLEMS:
                lines.append(f"and {len(errors) - _MOST_PROBLEMS} more")
            raise PillboxError("\n".join(lines))
        if errors:
            raise errors[0]
        return modules

    def _translate(self, reading: _Reading, context: Context) -> tuple[str, list[Problem]]:
        key = digest("translation", context, reading.survey.source.encode())
        with _parsing(reading.path):
            return self._cache.get_or_make(key, lambda: translate(reading.survey.source, context))


def _analyse(text: str, entry: str) -> tuple[Facts, Survey]:
    tree = ast.parse(text)
    return scan(tree, entry.rpartition("/")[0].replace("/", ".")), survey(text, tree)


def _carried_module(name: str) -> Module:
    entry, source = f"{name}.py", carried.sources()[name]
    compiled = mpy.compile_module(with_checks(source), carried.shown_as(entry))
    return Module(entry, paths.CARRIED / entry, source, source, compiled, Facts())


@contextmanager
def _parsing(path: Path) -> Iterator[None]:
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    except SyntaxError as error:
        raise FileError(path, f"{type(error).__name__}: {error.msg}", error.lineno) from None
    except (RecursionError, MemoryError):
        raise FileError(path, "the code is nested too deeply") from None


def _compilers_problem(error: PillboxError) -> Problem:
    line = re.search(r'", line (\d+)', str(error))
    reason = f"MicroPython cannot compile this: {str(error).splitlines()[-1]}"
    return Problem(int(line[1]) if line else 0, reason)


def _steps(dotted: str) -> list[str]:
    """`a.b.c` imports `a`, `a.b` and `a.b.c`."""
    parts = dotted.split(".")
    return [".".join(parts[: count + 1]) for count in range(len(parts))]


def _module_names(folder: Path, package: tuple[str, ...]) -> Iterator[str]:
    """Every module of the project but its tests."""
    for path in entries(folder):
        if path.suffix == ".py":
            if not re.fullmatch(r"test_.*|.*_test|conftest|__init__", path.stem):
                yield ".".join((*package, path.stem))
        elif (
            path.name not in _NOT_THE_GAME
            and len(package) < MAX_DEPTH
            and path.is_dir()
            and not path.is_symlink()
            and not (path / "pyvenv.cfg").exists()
        ):
            if (path / "__init__.py").exists():
                yield ".".join((*package, path.name))
            yield from _module_names(path, (*package, path.name))
