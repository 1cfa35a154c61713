"""Where the console's code lives, in a checkout or in an installed wheel."""

from pathlib import Path

import platformdirs

import pillbox

_PACKAGE = Path(__file__).resolve().parent
_CHECKOUT = _PACKAGE.parents[1]
IN_CHECKOUT = not (_PACKAGE / "bundled").is_dir()
ROOT = _CHECKOUT if IN_CHECKOUT else _PACKAGE / "bundled"

BOARDS = ROOT / "boards"
CARRIED = ROOT / "sdk" / "carried"
EXAMPLES = ROOT / "sdk" / "examples"
FIRMWARE = ROOT / "firmware"
GAMES = ROOT / "games"
STDLIB = ROOT / "sdk" / "stdlib"
THUMBY = ROOT / "sdk" / "thumby"
SDK = Path(pillbox.__file__).resolve().parent


def cache_folder() -> Path:
    """For what can be made again: compiled code, the chip core's image, downloads."""
    return ROOT / "build" if IN_CHECKOUT else platformdirs.user_cache_path("pillbox")


def data_folder() -> Path:
    """For what belongs to the user, such as the window's card."""
    return platformdirs.user_data_path("pillbox")
