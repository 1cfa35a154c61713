"""`python -m tools.scripts.site FOLDER` writes a page with the bundled games and the examples."""

import argparse
import sys
from pathlib import Path

from pillbox_base.errors import PillboxError
from pillbox_base.files import write_bytes
from pillbox_base.rom import Rom
from pillbox_tools.rom import bundled_games, load_game
from pillbox_tools.rom.new_project import STARTER, example_folders
from pillbox_tools.web.export import launcher_page


def site_roms() -> list[Rom]:
    examples = [load_game(path) for name, path in example_folders().items() if name != STARTER]
    return bundled_games() + examples


def build_site(folder: Path) -> Path:
    index = folder / "index.html"
    write_bytes(index, launcher_page(site_roms()).encode())
    return index


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    try:
        print(f"Wrote {build_site(parser.parse_args().folder)}")
    except PillboxError as error:
        sys.exit(f"pillbox: {error}")
