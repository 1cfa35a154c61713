import shutil

import pytest

from pillbox_base import paths
from pillbox_base.errors import PillboxError
from pillbox_emulator.cores.chip import build, prerequisites

image_folder = build.image_folder.__wrapped__  # without its cache


def test_a_change_to_the_port_asks_for_a_new_image(tmp_path, monkeypatch):
    monkeypatch.setattr(build, "PORT", shutil.copytree(build.PORT, tmp_path / "port"))
    unchanged = image_folder()
    (build.PORT / ".DS_Store").write_text("no part of the port")
    assert image_folder() == unchanged
    (build.PORT / "main.c").write_text("// changed")
    assert image_folder() != unchanged


def test_a_wheels_own_image_comes_first(tmp_path, monkeypatch):
    (tmp_path / "chip").mkdir()
    monkeypatch.setattr(paths, "ROOT", tmp_path)
    monkeypatch.setattr(paths, "IN_CHECKOUT", False)
    assert image_folder() == tmp_path / "chip"


def test_without_apt_the_commands_are_named(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.delenv("MICROPYTHON_DIR", raising=False)
    monkeypatch.setattr(paths, "cache_folder", lambda: tmp_path)
    with pytest.raises(PillboxError, match="apt-get install make gcc-arm-none-eabi"):
        prerequisites.require_compiler()
    with pytest.raises(PillboxError, match=r"git clone.*\n.*MICROPYTHON_DIR"):
        prerequisites.micropython_source()


def test_a_wrong_source_is_refused(tmp_path, monkeypatch):
    monkeypatch.setenv("MICROPYTHON_DIR", str(tmp_path))
    with pytest.raises(PillboxError, match="not MicroPython's source"):
        prerequisites.micropython_source()

    monkeypatch.delenv("MICROPYTHON_DIR")
    (tmp_path / "download").write_bytes(b"tampered")
    monkeypatch.setattr(paths, "cache_folder", lambda: tmp_path / "cache")
    monkeypatch.setattr(prerequisites, "_download", lambda work: tmp_path / "download")
    with pytest.raises(PillboxError, match="wrong SHA-256"):
        prerequisites.micropython_source()
    assert not any((tmp_path / "cache").iterdir())
