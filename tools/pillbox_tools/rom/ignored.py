"""What a project's .gitignore files leave out of its ROM.

Only those inside the project count, and letter case does not, so every machine packs the same.
"""

import ast
import io
import unicodedata
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from pillbox_tools.rom.convert.source import FileError, read_text
from pillbox_tools.rom.scan import scan

if TYPE_CHECKING:
    from dulwich.ignore import Pattern

    from pillbox_tools.rom.modules import Module


class Rule(NamedTuple):
    file: Path
    line: int
    pattern: "Pattern"


class Ignored:
    def __init__(self, project: Path) -> None:
        self.skipped: set[Path] = set()  # files, and the topmost folders
        self._project = project
        self._real = project.resolve()
        self._rules: dict[tuple[str, ...], list[Rule]] = {}

    def __contains__(self, path: Path) -> bool:
        return self._rule_against(path) is not None

    def skips(self, path: Path) -> bool:
        """For a walk through the project. It notes what the walk passes over."""
        if path in self:
            self.skipped.add(path)
        return path in self.skipped

    def skipped_files(self) -> Iterator[Path]:
        """Only for an error: an ignored folder may be of any size, and hold anything."""
        for path in sorted(self.skipped):
            found = sorted(path.rglob("*")) if path.is_dir() else [path]
            yield from (each for each in found if str(each).isprintable() and each.is_file())

    def why(self, path: Path) -> str:
        """Sentences for an error, or nothing if the file is not ignored."""
        if not (rule := self._rule_against(path)):
            return ""
        return (
            f"{path.name} is left out of the ROM by line {rule.line} of {rule.file}. "
            "To pack it, change that line."
        )

    def check_code(self, modules: Sequence["Module"]) -> None:
        """A module is packed because the game needs it, so it cannot simply be left out."""
        for module in modules:
            if reason := self.why(module.path):
                for importer in modules:
                    if line := _line_that_imports(importer, module):
                        raise FileError(importer.path, reason, line)
                raise FileError(module.path, f"the game needs this module, but {reason}")

    def _rule_against(self, path: Path) -> Rule | None:
        """A link is ignored with what it points to."""
        spellings = [path.relative_to(self._project)] if path.is_relative_to(self._project) else []
        with suppress(OSError, RuntimeError, ValueError):  # it loops, or lies outside the project
            spellings.append(path.resolve().relative_to(self._real))
        for parts in dict.fromkeys(each.parts for each in spellings if ".." not in each.parts):
            for count in range(1, len(parts) + 1):  # nothing comes back from an ignored folder
                rule = self._deciding(parts[:count], count < len(parts) or path.is_dir())
                if rule and rule.pattern.is_exclude:
                    return rule
        return None

    def _deciding(self, parts: tuple[str, ...], is_folder: bool) -> Rule | None:
        """The last line that matches, in the nearest file that has one."""
        for depth in reversed(range(len(parts))):
            if (folder := parts[:depth]) not in self._rules:
                self._rules[folder] = [*_read_rules(self._project.joinpath(*folder, ".gitignore"))]
            for rule in reversed(self._rules[folder]):
                if rule.pattern.matches(_comparable("/".join(parts[depth:])), is_folder):
                    return rule
        return None


def _read_rules(file: Path) -> Iterator[Rule]:
    if not file.is_file():
        return
    from dulwich.ignore import IgnoreFilter, read_ignore_patterns  # slow to load

    for number, line in enumerate(read_text(file).split("\n"), 1):
        for pattern in IgnoreFilter(read_ignore_patterns(io.BytesIO(_comparable(line)))).patterns:
            yield Rule(file, number, pattern)


def _comparable(text: str) -> bytes:
    return unicodedata.normalize("NFC", text).lower().encode(errors="replace")


def _line_that_imports(importer: "Module", module: "Module") -> int | None:
    name = module.entry.removesuffix(".py").removesuffix("/__init__").replace("/", ".")
    package = importer.entry.rpartition("/")[0].replace("/", ".")
    for node in ast.walk(ast.parse(read_text(importer.path))):
        if isinstance(node, ast.Import | ast.ImportFrom):
            imports = scan(ast.Module([node], []), package).imports
            if any(f"{each}.".startswith(f"{name}.") for each in imports):
                return node.lineno
    return None
