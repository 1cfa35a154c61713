import io
import zipfile

import pytest

from pillbox_base.errors import PillboxError
from pillbox_tools.rom import load_game

MAIN = "def update(): pass\ndef draw(): pass\n"


def contents(game):
    with zipfile.ZipFile(io.BytesIO(load_game(game).data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def refusal(game):
    """The message, with paths as seen from the project."""
    with pytest.raises(PillboxError) as caught:
        load_game(game)
    return str(caught.value).replace("\\", "/").replace(f"{game.as_posix()}/", "")
