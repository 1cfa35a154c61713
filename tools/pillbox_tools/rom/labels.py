"""Pictures of a title and an author that the console's own fonts cannot spell."""

from functools import partial

from pillbox_tools.rom.cache import Cache, digest
from pillbox_tools.rom.convert.source import warn
from pillbox_tools.rom.rom_toml import Config

# The room on a game's page, in firmware/screens/game_page.py.
_WIDTH = 66
_TITLE_HEIGHT = 33
_AUTHOR_HEIGHT = 12
# What both built-in fonts have.
_SPELLED = {chr(code) for code in range(256) if 32 <= code < 127 or chr(code).isalpha()}
_SPELLED |= set("←↑→↓◀▶♥♡★♪✓•…€£°«»¡¿·÷\u00d7\u2013\u2014\u2018\u2019\u201c\u201d")


def label_entries(config: Config, cache: Cache) -> dict[str, bytes]:
    labels = {"title": (config.title, _TITLE_HEIGHT), "author": (config.author, _AUTHOR_HEIGHT)}
    entries = {}
    for name, (text, height) in labels.items():
        if set(text) <= _SPELLED:
            continue
        key = digest("label", text, height)
        entries[f"{name}.sprite"], lacking = cache.get_or_make(
            key, partial(_lettered, text, height)
        )
        if lacking:
            warn(config.path, f"the launcher shows a box for {lacking!r} in the {name}")
    return entries


def _lettered(text: str, height: int) -> tuple[bytes, str]:
    # These are slow to load, and most games need neither.
    from pillbox_tools.rom.convert.encode import encode_sprite
    from pillbox_tools.rom.convert.lettering import lacking, lettered

    return encode_sprite([lettered(text, _WIDTH, height)]), lacking(text)
