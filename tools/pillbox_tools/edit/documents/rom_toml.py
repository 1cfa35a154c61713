"""Changes keys of rom.toml, and keeps its comments and layout."""

import tomllib
from collections.abc import Iterator, Mapping, MutableMapping
from contextlib import suppress
from typing import Any

import tomlkit
from tomlkit.exceptions import TOMLKitError
from tomlkit.items import InlineTable

from pillbox_base.errors import PillboxError
from pillbox_tools.edit.documents.text_lines import line_end_of, split_lines, split_mark
from pillbox_tools.rom.convert.source import Settings

Key = tuple[str, ...]  # such as ("assets", "level", "legend")
Values = Mapping[Key, Any]  # a table's value is {}, and None removes a key


def with_settings(content: bytes, table_name: str, values: Settings) -> bytes:
    """`table_name` is what follows `assets.` in the table's heading."""
    table = ("assets", table_name)
    replaced = {(*table, name) for name in values}
    gone = {key: None for key in values_in(content) if key[:3] in replaced}
    return with_values(content, gone | dict(_flattened(values, table)))


def values_in(content: bytes) -> dict[Key, Any]:
    try:
        return dict(_flattened(tomllib.loads(_plain_text(content))))
    except (ValueError, RecursionError):
        raise PillboxError("rom.toml is not valid TOML") from None


def is_toml(content: bytes) -> bool:
    try:
        values_in(content)
    except PillboxError:
        return False
    return True


def with_values(content: bytes, values: Values) -> bytes:
    old = values_in(content)
    mark, text = split_mark(content)
    meant = {key: value for key, value in {**old, **values}.items() if value is not None}
    meant |= {key[:length]: {} for key in meant for length in range(1, len(key))}
    with suppress(PillboxError, TOMLKitError, TypeError):
        written = _rewritten(_plain_text(content), old, meant)
        if values_in(written.encode()) == meant:
            return mark + written.replace("\n", line_end_of(text)).encode()
    raise PillboxError("rom.toml cannot be changed from here. Give each asset a plain [table].")


def _rewritten(text: str, old: Values, new: Values) -> str:
    if not isinstance(tomlkit.parse(text).get("assets"), InlineTable):
        for key in new:
            if key not in old and len(key) == 2 and key[0] == "assets":
                # Last: after a dotted key, tomlkit would put it above keys that are not its own.
                text = f"{text.rstrip()}\n\n[assets.{tomlkit.key(key[1]).as_string()}]\n"
    document = tomlkit.parse(text)
    for key in old:
        if key not in new and (len(key) == 1 or key[:-1] in new):
            del _table_of(document, key)[key[-1]]
    for key, value in new.items():
        if value == {}:
            _table_of(document, key).setdefault(key[-1], tomlkit.inline_table())
        elif old.get(key) != value:
            _table_of(document, key)[key[-1]] = value
    return tomlkit.dumps(document)


def _table_of(table: MutableMapping[str, Any], key: Key) -> MutableMapping[str, Any]:
    for name in key[:-1]:
        table = table.setdefault(name, tomlkit.inline_table())
    return table


def _flattened(table: Settings, within: Key = ()) -> Iterator[tuple[Key, Any]]:
    for name, value in table.items():
        if isinstance(value, dict):
            yield (*within, name), {}
            yield from _flattened(value, (*within, name))
        else:
            yield (*within, name), value


def _plain_text(content: bytes) -> str:
    return "\n".join(line for line, _ in split_lines(split_mark(content)[1]))
