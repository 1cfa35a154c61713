import filecmp
import shutil
import subprocess
from pathlib import Path

import pytest

from pillbox_base import paths
from pillbox_base.errors import PillboxError
from pillbox_tools.commands.web import web
from pillbox_tools.web import runtime

GAME = "def update(): pass\ndef draw(): pass\n"


def test_equal_games_give_equal_pages_with_the_licence(make_project, tmp_path):
    web(str(make_project(GAME)), output=tmp_path)
    web(str(make_project(GAME)), output=tmp_path / "new" / "again.html")
    page = (tmp_path / "Test.html").read_text(encoding="utf-8")
    assert filecmp.cmp(tmp_path / "Test.html", tmp_path / "new" / "again.html", shallow=False)
    for holder in ("The Pillbox authors", "Damien P. George", "micropython-lib", "Emscripten"):
        assert holder in page
    assert "Permission is hereby granted" in page


def test_a_file_of_another_kind_is_left_alone(make_project):
    project = make_project(GAME)
    with pytest.raises(PillboxError, match="left alone"):
        web(str(project), output=project / "main.py")
    assert (project / "main.py").read_text() == GAME


@pytest.fixture
def archive(monkeypatch, tmp_path):
    """The real archive's bytes, on a machine that has nothing cached."""
    data = runtime.fetch_runtime().read_bytes()
    monkeypatch.setattr(paths, "ROOT", tmp_path / "bundled")
    monkeypatch.setattr(paths, "cache_folder", lambda: tmp_path / "cache")
    return data


def fake_npm(monkeypatch, data):
    def run(command, cwd, **options):
        Path(cwd, runtime.ARCHIVE).write_bytes(data)
        return subprocess.CompletedProcess(command, 0)

    monkeypatch.setattr(shutil, "which", lambda name: name)
    monkeypatch.setattr(subprocess, "run", run)


def test_a_download_is_checked_and_kept(archive, monkeypatch, tmp_path):
    fake_npm(monkeypatch, archive[:-1])
    with pytest.raises(PillboxError, match="wrong checksum"):
        runtime.fetch_runtime()
    assert not (tmp_path / "cache").exists()
    fake_npm(monkeypatch, archive)
    runtime.fetch_runtime()
    monkeypatch.setattr(shutil, "which", lambda name: None)
    assert runtime.fetch_runtime().read_bytes() == archive


def test_without_npm_only_the_wheels_copy_serves(archive, monkeypatch):
    monkeypatch.setattr(shutil, "which", lambda name: None)
    with pytest.raises(PillboxError, match="Install npm"):
        runtime.fetch_runtime()
    (paths.ROOT / "web").mkdir(parents=True)
    (paths.ROOT / "web" / runtime.ARCHIVE).write_bytes(archive)
    assert runtime.load_runtime().wasm.startswith(b"\0asm")
