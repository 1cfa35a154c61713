"""`python -m tools.scripts.site FOLDER` writes a page with all the bundled games."""

import argparse
import sys
from pathlib import Path

from pillbox_emulator.errors import PillboxError
from pillbox_emulator.files import write_bytes
from pillbox_tools.rom import bundled_games
from pillbox_tools.web.export import launcher_page


def build_site(folder: Path) -> Path:
    index = folder / "index.html"
    write_bytes(index, launcher_page(bundled_games()).encode())
    return index


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    try:
        print(f"Wrote {build_site(parser.parse_args().folder)}")
    except PillboxError as error:
        sys.exit(f"pillbox: {error}")
