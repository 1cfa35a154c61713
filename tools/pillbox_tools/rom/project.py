"""Builds the ROM of a project folder."""

import json
from pathlib import Path

from pillbox_base.errors import PillboxError
from pillbox_base.rom import Rom
from pillbox_tools.rom import archive, heap
from pillbox_tools.rom.cache import Cache
from pillbox_tools.rom.convert.source import FileError
from pillbox_tools.rom.ignored import Ignored
from pillbox_tools.rom.labels import label_entries
from pillbox_tools.rom.modules import Program
from pillbox_tools.rom.names import card_file_name, save_name
from pillbox_tools.rom.project_assets import Assets
from pillbox_tools.rom.project_files import entries
from pillbox_tools.rom.rom_toml import Config
from pillbox_tools.rom.save_warnings import warn_of_lost_saves


def build_project(folder: Path, must_fit: bool = True) -> Rom:
    """Without `must_fit`, a game too large to start is built, for the profiler to weigh."""
    _check_is_project(folder)
    config = Config(folder / "rom.toml")
    cache = Cache()
    program = Program(config, cache)
    Ignored(folder).check_code(program.own)
    warn_of_lost_saves(program.own, cache)
    assets = Assets(config, cache)
    _check_assets(program, assets)
    if must_fit:
        _check_start(program, assets)

    contents = {archive.MANIFEST: _manifest(config)}
    if assets.cover:
        contents["cover.sprite"] = assets.cover
    contents |= label_entries(config, cache)
    contents |= _in_reading_order(program, assets)
    contents |= program.machine_code()
    converted = assets.entries()
    for module in program.own:
        if module.entry in converted:
            raise FileError(module.path, f"an asset is packed as {module.entry} too. Rename one.")
    contents |= {module.entry: module.source.encode() for module in program.own + program.carried}
    contents |= converted
    if len(contents) > archive.MAX_ENTRIES:
        raise FileError(folder, f"its ROM would hold over {archive.MAX_ENTRIES:,} files")
    data = archive.pack(contents)
    if len(data) > archive.MAX_ROM_BYTES:
        raise FileError(folder, f"its ROM would be over {archive.MAX_ROM_BYTES // 2**20} MB")
    return Rom(card_file_name(config.id), data, folder.resolve())


def _in_reading_order(program: Program, assets: Assets) -> dict[str, bytes]:
    """Code, and the assets that it names. Neighbours share blocks, which saves card reads."""
    contents = {}
    for module in program.own + program.carried:
        contents[module.entry.removesuffix(".py") + ".mpy"] = module.compiled
        named = [assets.named_by(use, module.path) for use in module.facts.assets]
        contents |= {asset.entry: asset.content for asset in named if asset.kind != "data"}
    return contents


def _check_is_project(folder: Path) -> None:
    names = [path.name for path in entries(folder)]
    for needed in ("rom.toml", "main.py"):
        if needed not in names:
            near = [name for name in names if name.lower().startswith(needed)]
            advice = f"Rename {near[0]}." if near else "`pillbox new FOLDER` starts a project."
            raise FileError(folder, f"this folder has no {needed}. {advice}")


def _check_assets(program: Program, assets: Assets) -> None:
    """Raises one error for all that the code names in vain."""
    errors: dict[str, FileError] = {}  # by reason, so that each asset is named once
    for module in program.own:
        heap.check_asset(module.path, "module", module.compiled)
        for use in module.facts.assets:
            try:
                assets.named_by(use, module.path)
            except FileError as error:
                errors.setdefault(error.reason, error)
    if len(errors) > 1:
        heading = f"The game names {len(errors)} assets that it cannot load:"
        raise PillboxError("\n".join([heading, *map(str, errors.values())]))
    if errors:
        raise errors.popitem()[1]


def _check_start(program: Program, assets: Assets) -> None:
    sizes = []
    for module in program.loaded_first():
        sizes.append((module.path, len(module.compiled)))
        kept = {use.kept_as: use for use in module.facts.assets if use.kept_as}
        loaded = [assets.named_by(use, module.path) for use in kept.values()]
        sizes += [(asset.path, len(asset.content)) for asset in loaded if asset.kind != "data"]
    heap.check_start(program.own[0].path, sizes)


def _manifest(config: Config) -> bytes:
    manifest = {
        "format": archive.FORMAT_VERSION,
        "sdk": archive.SDK_VERSION,
        "title": config.title,
        "author": config.author,
        "id": config.id,
        "version": config.version,
        "save": save_name(config.author, config.id),
        "best": config.best,
        "fps": config.fps,
    }
    return json.dumps(manifest, ensure_ascii=False, separators=(",", ":")).encode()
