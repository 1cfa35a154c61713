"""Changes an asset's settings in rom.toml, and keeps its comments and layout."""

import tomllib
from collections.abc import MutableMapping
from contextlib import suppress
from typing import Any

import tomlkit
from tomlkit.items import InlineTable

from pillbox_emulator.errors import PillboxError
from pillbox_tools.edit.documents.text_lines import line_end_of, split_lines, split_mark
from pillbox_tools.rom.convert.source import Settings


def with_settings(content: bytes, table_name: str, values: Settings) -> bytes:
    """`table_name` is what follows `assets.` in the table's heading."""
    mark, text = split_mark(content)
    lines = "\n".join(line for line, _ in split_lines(text))
    assets = tomlkit.parse(lines).get("assets", {})
    if table_name not in assets and not isinstance(assets, InlineTable):
        # Last: after a dotted key, tomlkit would put it above keys that are not its own.
        lines = f"{lines.rstrip()}\n\n[assets.{tomlkit.key(table_name).as_string()}]\n"
    document: Any = tomlkit.parse(lines)
    _update(document["assets"].setdefault(table_name, tomlkit.inline_table()), values)
    written, meant = tomlkit.dumps(document), tomllib.loads(lines)
    meant["assets"].setdefault(table_name, {}).update(values)
    with suppress(tomllib.TOMLDecodeError):
        if tomllib.loads(written) == meant:
            return mark + written.replace("\n", line_end_of(text)).encode()
    raise PillboxError(f"rom.toml cannot be changed from here. Give {table_name} a plain [table].")


def _update(table: MutableMapping[str, Any], values: Settings) -> None:
    for key, value in values.items():
        if isinstance(value, dict):
            inner = table.setdefault(key, tomlkit.inline_table())
            for gone in inner.keys() - value.keys():
                del inner[gone]
            _update(inner, value)
        elif table.get(key) != value:
            table[key] = value
