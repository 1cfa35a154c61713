"""Chooses the modules that go into a ROM, and compiles them."""

import ast
import fnmatch
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from pillbox_emulator.errors import PillboxError
from pillbox_emulator.system import mpy
from pillbox_tools.rom.cache import Cache, digest
from pillbox_tools.rom.config import Config
from pillbox_tools.rom.convert.source import FileError, read_text
from pillbox_tools.rom.imports import FOR_TYPES
from pillbox_tools.rom.project_files import MAX_DEPTH, check_link, entries
from pillbox_tools.rom.scan import Facts, scan

# A game's module of such a name would either be ignored or break the console's own.
_CONSOLE_MODULES = frozenset(
    "array asyncio binascii builtins cmath collections deflate errno firmware framebuf gc hashlib "  # noqa: SIM905
    "heapq io json machine math micropython os pillbox platform pyb random re select stm struct "
    "sys time uasyncio uctypes vfs".split()
)
_MISSING_SYNTAX = "`match`, `{**a}`, `return *a, b`, `def f(a, /)` and `with (a as b, c as d)`"
_NOT_THE_GAME = {"assets", "build", "dist", "node_modules", "test", "tests", "venv"}


@dataclass(frozen=True)
class Module:
    entry: str  # its path in the ROM
    path: Path
    source: str
    compiled: bytes
    facts: Facts


class Program:
    """main.py, and all that it can reach."""

    def __init__(self, config: Config, cache: Cache) -> None:
        self._project = config.path.parent
        self._cache = cache
        self._listings: dict[Path, dict[str, Path]] = {}
        self.modules: dict[str, Module] = {}  # by dotted name
        self._own_typing = [name for name in FOR_TYPES if self._find(name)]
        self._follow(["main"])
        for pattern in config.modules:
            if not (names := fnmatch.filter(self._all_names(), pattern.removesuffix(".py"))):
                raise config.error(f'the project has no module "{pattern}"', "modules")
            self._follow(names)
        self._follow_computed_imports()
        self.own = [self.modules["main"]]
        self.own += [module for name, module in sorted(self.modules.items()) if name != "main"]

    def loaded_first(self) -> list[Module]:
        """The modules that are certainly in the heap when the first frame starts."""
        names = ["main"]
        for name in names:
            imported = {each for n in self.modules[name].facts.first_imports for each in _steps(n)}
            names += sorted((imported & self.modules.keys()) - set(names))
        return [self.modules[name] for name in names]

    def _follow(self, dotted_names: Iterable[str]) -> None:
        waiting = sorted(dotted_names)
        while waiting:
            for name in _steps(waiting.pop()):
                if name not in self.modules and (path := self._find(name)):
                    module = self._load(path, path.relative_to(self._project).as_posix())
                    self.modules[name] = module
                    waiting += sorted(module.facts.imports)

    def _follow_computed_imports(self) -> None:
        """In a game that calls `__import__`, a string that spells a module's name reaches it."""
        count = 0
        while count < len(self.modules):
            count = len(self.modules)
            facts = [module.facts for module in self.modules.values()]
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
        if found and (root := name.partition(".")[0]) in _CONSOLE_MODULES:
            raise FileError(
                found, f'the console has a module "{root}" of its own. Rename this one.'
            )
        if found and name.partition(".")[0] == "assets":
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
        if name.endswith(".py") and name.removesuffix(".py") not in _CONSOLE_MODULES:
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

    def _load(self, path: Path, entry: str) -> Module:
        text = read_text(path)
        key = digest("module", entry, self._own_typing, text.encode())
        if (known := self._cache.get(key)) is None:
            package = entry.rpartition("/")[0].replace("/", ".")
            text, facts = scan(text, path, package, self._own_typing)
            known = text, _without_bare_except(mpy.strip_type_checking(text)), facts
            self._cache.put(key, known)
        text, stripped, facts = known
        try:
            compiled = mpy.compile_module(stripped, entry)
        except PillboxError as error:
            line = re.search(r'", line (\d+)', str(error))
            reason = f"MicroPython cannot compile this: {str(error).splitlines()[-1]}"
            if reason.endswith("invalid syntax"):  # though CPython has taken it
                reason += f". It lacks some of Python's syntax, such as {_MISSING_SYNTAX}."
            raise FileError(path, reason, int(line[1]) if line else None) from None
        return Module(entry, path, text, compiled, facts)


def _without_bare_except(text: str) -> str:
    """A bare `except:` would swallow the one Ctrl-C with which a PC takes over the console."""
    lines = text.encode().split(b"\n")
    for node in ast.walk(ast.parse(text)) if re.search(r"except\s*:", text) else ():
        if isinstance(node, ast.ExceptHandler) and not node.type:
            line = lines[node.lineno - 1]
            lines[node.lineno - 1] = line.replace(b"except", b"except Exception", 1)
    return b"\n".join(lines).decode()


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
