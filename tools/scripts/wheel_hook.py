"""Puts the console's files into a wheel. An editable install reads them from the checkout.

With PILLBOX_FULL_WHEEL set, as `make dist` does, it adds what must be built or downloaded.
"""

import os
from collections.abc import Iterator
from fnmatch import fnmatch
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

_SDK_FOLDERS = ("sdk/carried", "sdk/examples", "sdk/stdlib", "sdk/thumby")
_FOLDERS = ("boards", "firmware", "games", *_SDK_FOLDERS)
_ONLY_FOR_TESTING = ("games/*/tests/*", "games/*/pytest.ini", "games/ruff.toml")


class BundleHook(BuildHookInterface[Any]):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version == "editable":
            return
        files = dict(self._sources())
        if os.environ.get("PILLBOX_FULL_WHEEL"):
            files.update(_products())
        for file, name in files.items():
            build_data["force_include"][str(file)] = f"pillbox_base/bundled/{name}"

    def _sources(self) -> Iterator[tuple[Path, str]]:
        for folder in _FOLDERS:
            for file in sorted(Path(self.root, folder).rglob("*")):
                name = file.relative_to(self.root).as_posix()
                wanted = not any(fnmatch(name, pattern) for pattern in _ONLY_FOR_TESTING)
                if wanted and file.is_file() and not self.build_config.path_is_excluded(name):
                    yield file, name


def _products() -> Iterator[tuple[Path, str]]:
    from pillbox_emulator.cores.chip import build
    from pillbox_tools.web import runtime

    for file in sorted(build.build().iterdir()):
        yield file, f"chip/{file.name}"
    yield from _machine_code()
    yield runtime.fetch_runtime(), f"web/{runtime.ARCHIVE}"


def _machine_code() -> Iterator[tuple[Path, str]]:
    from pillbox_base import mpy, paths, sources
    from pillbox_base.board import board_names, load_board
    from pillbox_base.files import write_bytes

    for board in map(load_board, board_names()):
        floats = board.chip["floats"]
        for module, code in mpy.with_machine_code(sources.flash_sources(board), floats).items():
            name = f"{mpy.PREBUILT.name}/{floats}/{module}.mpy"
            write_bytes(paths.cache_folder() / name, code)
            yield paths.cache_folder() / name, name
