import shutil

import platformdirs
import pytest

from pillbox_base import paths
from tests.tools.run.games import WALKER


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Keeps every test, and the programs that it starts, out of the user's own folders."""
    folder = tmp_path / "home"
    monkeypatch.setattr(paths, "data_folder", lambda: folder / "data" / "pillbox")
    monkeypatch.setattr(platformdirs, "user_config_path", lambda name: folder / "config" / name)
    monkeypatch.setattr(platformdirs, "user_pictures_path", lambda: folder / "pictures")
    monkeypatch.setenv("XDG_DATA_HOME", str(folder / "data"))
    monkeypatch.setenv("XDG_CONFIG_HOME", str(folder / "config"))
    monkeypatch.setenv("XDG_PICTURES_DIR", str(folder / "pictures"))
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    return folder


@pytest.fixture
def walker(make_project):
    return make_project(WALKER)


@pytest.fixture
def bundled(walker, tmp_path, monkeypatch):
    """Makes the walker the only bundled game, and gives its folder."""
    monkeypatch.setattr(paths, "GAMES", tmp_path / "games")
    return shutil.copytree(walker, paths.GAMES / "walker")


@pytest.fixture
def typed(tmp_path):
    def write(text):
        path = tmp_path / "typed input.txt"
        path.write_text(text)
        return path

    return write
