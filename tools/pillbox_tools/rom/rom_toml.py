"""Reads and checks rom.toml."""

import fnmatch
import re
import tomllib
import unicodedata
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from pillbox_tools.rom.convert.source import FileError, Settings, read_text, suggest

MAX_TEXT_LENGTH = 64  # the launcher reads manifests into the heap


class Rule(NamedTuple):
    wanted: str
    accepts: Callable[[Any], bool]


def _whole(low: int, high: int) -> Rule:
    return Rule(
        f"a whole number from {low} to {high}",
        lambda value: type(value) is int and low <= value <= high,
    )


def _is_label(value: Any) -> bool:
    return (
        isinstance(value, str)
        and len(value) <= MAX_TEXT_LENGTH
        and not re.search(r"[\x00-\x1f\x7f]", value)
    )


_LABEL = Rule(f"one line of text in quotes, of at most {MAX_TEXT_LENGTH} characters", _is_label)
_NAME = Rule(_LABEL.wanted + ", not empty", lambda value: _is_label(value) and bool(value.strip()))
_TEXT = Rule("text in quotes", lambda value: isinstance(value, str))
_SWITCH = Rule("true or false", lambda value: isinstance(value, bool))
_LENGTH = _whole(1, 4096)
_NAMES = Rule(
    'a list of names, such as ["a", "b"]',
    lambda value: isinstance(value, list) and all(isinstance(each, str) for each in value),
)

_PROJECT_RULES = {
    "title": _NAME,
    "id": _NAME,
    "author": _LABEL,
    "version": Rule(
        'text in quotes, such as "1.0"', lambda value: _is_label(value) or type(value) is int
    ),
    "best": _NAME,
    "fps": Rule("60 or 30", lambda value: type(value) is int and value in (30, 60)),
    "modules": _NAMES,
    "assets": Rule("tables such as [assets.hero]", lambda value: isinstance(value, dict)),
}


def _is_pair(value: object) -> bool:
    return isinstance(value, list) and [*map(_LENGTH.accepts, value)] == [True, True]


_ASSET_RULES = {
    "raw": _SWITCH,
    "numbered": _SWITCH,
    "frames": _LENGTH,
    "frame_width": _LENGTH,
    "frame_height": _LENGTH,
    "grid": Rule("columns and rows, such as [16, 8]", _is_pair),
    "fit": Rule("a width and a height, such as [128, 64]", _is_pair),
    "dither": _SWITCH,
    "threshold": _whole(1, 255),
    "invert": _SWITCH,
    "transparent": _TEXT,
    "layers": _NAMES,
    "separate_layers": _SWITCH,
    "flags": Rule(
        "4, 8, 16, 32, 64 or 128 for each name, such as { spike = 4 }",
        lambda value: (
            isinstance(value, dict)
            and all(type(bit) is int and bit in (4, 8, 16, 32, 64, 128) for bit in value.values())
        ),
    ),
    "tiles": _TEXT,
    "legend": _TEXT,
    "solid": _TEXT,
    "one_way": _TEXT,
    "objects": Rule(
        'a type for each character, such as { P = "player" }',
        lambda value: (
            isinstance(value, dict)
            and all(len(key) == 1 and isinstance(each, str) for key, each in value.items())
        ),
    ),
    "characters": _TEXT,
    "size": _whole(4, 64),
    "spacing": _whole(0, 16),
    "track": _whole(1, 65535),
    "channel": _whole(1, 16),
    "parts": _whole(1, 4),
    "transpose": _whole(-96, 96),
}


def asset_name(text: str) -> str:
    """A name as the console looks it up: accents composed, and only A to Z lowered."""
    return unicodedata.normalize("NFC", text).encode().lower().decode()


def _tidy(label: str) -> str:
    """Differences that nobody can see must not start a new save."""
    return " ".join(unicodedata.normalize("NFC", label).split())


class Config:
    """The contents of a project's rom.toml."""

    def __init__(self, path: Path, text: str | None = None) -> None:
        self.path = path
        self._text = read_text(path) if text is None else text
        table = self._parse()
        self._check(table, _PROJECT_RULES)
        self.assets: dict[str, Settings] = table.get("assets", {})
        for pattern, settings in self.assets.items():
            self._check_asset(pattern, settings)
        self._exact: dict[str, list[str]] = {}
        for pattern in self.assets:
            self._exact.setdefault(asset_name(pattern), []).append(pattern)
        self._wildcards = {each: asset_name(each) for each in self.assets if "*" in each}
        if "title" not in table:
            raise FileError(path, 'the game has no title. Start the file with title = "My Game".')
        self.title = _tidy(table["title"])
        self.id = _tidy(table.get("id", self.title))
        self.author = _tidy(table.get("author", ""))
        self.version = str(table.get("version", ""))
        self.best: str = table.get("best", "best")
        self.fps: int = table.get("fps", 60)
        self.modules: list[str] = table.get("modules", [])

    def patterns_for(self, file_name: str) -> list[str]:
        """The [assets] tables that apply to a file below assets/; wildcards first."""
        name = asset_name(file_name)
        names = (name.rpartition(".")[0], name)
        matching = [
            pattern
            for pattern, wildcard in self._wildcards.items()
            if any(fnmatch.fnmatchcase(each, wildcard) for each in names)
        ]
        return matching + [each for name in names for each in self._exact.get(name, ())]

    def error(self, reason: str, *keys: str) -> FileError:
        """An error at the line of the last key, each key being sought after the one before."""
        position = 0
        for key in keys:
            # tomllib keeps no positions.
            written = rf"""(?m)(?:^|[\[.{{,])[ \t]*["']?{re.escape(key)}(?=["']?[ \t]*[=\].])"""
            if found := re.compile(written).search(self._text, position):
                position = found.end()
        return FileError(self.path, reason, self._text.count("\n", 0, position) + 1)

    def _parse(self) -> dict[str, Any]:
        try:
            return tomllib.loads(self._text)
        except RecursionError:
            raise FileError(self.path, "its values are nested too deeply") from None
        except ValueError as error:
            reason, _, place = str(error).partition(" (at ")
            numbered = re.match(r"line (\d+)", place)
            line = int(numbered[1]) if numbered else self._text.rstrip().count("\n") + 1
            advice = ""
            if reason == "Invalid value":
                advice = ' Text goes in straight quotes: "like this".'
            raise FileError(self.path, f"this is not valid TOML: {reason}.{advice}", line) from None

    def _check_asset(self, pattern: str, settings: Any) -> None:
        if not isinstance(settings, dict):
            reason = f'"{pattern}" must stand in the table of one asset, such as [assets.hero]'
            raise self.error(reason, "assets", pattern)
        for key, value in settings.items():
            if (
                isinstance(value, dict)
                and key not in _ASSET_RULES
                and not suggest(key, ["objects"])
            ):
                reason = f'a name with a dot needs quotes: [assets."{pattern}.{key}"]'
                raise self.error(reason, "assets", pattern, key)
            if key in _PROJECT_RULES:
                reason = f'"{key}" must stand above the first [assets] table'
                raise self.error(reason, "assets", pattern, key)
        self._check(settings, _ASSET_RULES, "assets", pattern)

    def _check(self, table: Settings, rules: Mapping[str, Rule], *within: str) -> None:
        for key, value in table.items():
            if key not in rules:
                advice = suggest(key, rules) or f" The keys are: {', '.join(rules)}."
                raise self.error(f'unknown key "{key}".{advice}', *within, key)
            if not rules[key].accepts(value):
                raise self.error(f'"{key}" must be {rules[key].wanted}', *within, key)
