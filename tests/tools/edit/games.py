"""Small games with maps, and what the builder makes of them."""

from pillbox_tools.rom.convert import text_map
from pillbox_tools.rom.convert.source import Source
from pillbox_tools.rom.convert.sprites import read_frames
from pillbox_tools.rom.project_assets import settings_of
from pillbox_tools.rom.rom_toml import Config
from tests.tools.rom.helpers import MAIN

TILES = "##  #o  o#  oo\n"


def game(toml, **assets):
    """`a_map="#"` is assets/a.map."""
    files = {f"assets/{name.replace('_', '.')}": content for name, content in assets.items()}
    return {"main.py": MAIN, "rom.toml": f'title = "T"\n{toml}'} | files


def table(name, legend, more="", tiles="t.art"):
    return f'[assets."{name}"]\ntiles = "{tiles}"\nlegend = "{legend}"\n{more}\n'


def meaning(project, name):
    """Each cell of a saved map as its tile's pixels, its flags and its object: "#o solid coin"."""
    config, folder = Config(project / "rom.toml"), project / "assets"
    source = Source(folder / f"{name}.map", lambda path: settings_of(path, folder, config))
    settings, tiles = source.settings, read_frames(text_map.tile_set_of(source))
    found, numbers = text_map.read_text_map(source, len(tiles)), text_map.tile_numbers(settings)
    cells = []
    for mark in "".join(row.ljust(found.columns) for row in found.rows):
        pixels = tiles[numbers[mark] - 1].tobytes()[::2] if numbers[mark] else b""
        words = ["".join("o" if light else "#" for light in pixels)]
        words += [flag for flag in ("solid", "one_way") if mark in settings.get(flag, "")]
        cells.append(" ".join([*words, settings.get("objects", {}).get(mark, "")]).strip())
    return cells


def files_of(project):
    return {path: path.read_bytes() for path in project.rglob("*") if path.is_file()}
