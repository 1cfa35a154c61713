import os
import subprocess
import sys
from contextlib import closing

import pytest

from pillbox_base import build_cache, paths
from pillbox_base.errors import PillboxError
from pillbox_emulator.cores.chip import build
from pillbox_emulator.cores.chip.storage import FileStorage

WRITER = """
import pathlib, sys
from pillbox_base import build_cache, paths
paths.cache_folder = lambda: pathlib.Path(sys.argv[1])
build_cache.MAX_BYTES = 3 * 4096
for name in sys.argv[2:]:
    build_cache.write("mpy", name, b"code")
"""


@pytest.fixture(autouse=True)
def private_cache(tmp_path, monkeypatch):
    monkeypatch.setattr(paths, "cache_folder", lambda: tmp_path)


def test_a_run_that_wrote_trims_to_the_last_used_at_most_hourly(tmp_path):
    def left_after_writing(*names):
        subprocess.run([sys.executable, "-c", WRITER, tmp_path, *names], check=True)
        return {file.name for file in tmp_path.glob("*/*")}

    old = {"assets/read": (9, 1), "assets/a": (2, 2), "host/b": (3, 3), "mpy/c": (4, 4)}
    for name, times in (old | {"web/runtime": (0, 0)}).items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).touch()
        os.utime(tmp_path / name, times)
    assert len(left_after_writing()) == 5
    assert left_after_writing("new") == {"new", "read", "c", "runtime"}
    assert len(left_after_writing("newer")) == 5
    os.utime(tmp_path / "trimmed", (0, 0))
    assert left_after_writing("newest") == {"newest", "newer", "new", "runtime"}


def test_a_cache_that_cannot_be_written_is_no_error(tmp_path):
    (tmp_path / "mpy").touch()
    build_cache.write("mpy", "name", b"code")
    assert build_cache.read("mpy", "name") is None


def test_only_held_locks_stay(tmp_path):
    held, *others = images = [tmp_path / f"{number}.img" for number in range(5)]
    for image in images:
        image.touch()
    with closing(FileStorage(held)):
        for image in others:
            FileStorage(image).close()
        assert len(list((tmp_path / "locks").iterdir())) <= 2
        with pytest.raises(PillboxError, match="another console"):
            FileStorage(held)


def test_a_new_chip_image_takes_the_oldest_ones_place(tmp_path, monkeypatch):
    for age in range(6):
        (tmp_path / f"chip/{age}/single.bin").mkdir(parents=True)
        os.utime(tmp_path / f"chip/{age}", (100 - age, 100 - age))
    monkeypatch.setattr(build, "image_folder", lambda: tmp_path / "chip/new")
    monkeypatch.setattr(build.prerequisites, "require_compiler", lambda: None)
    monkeypatch.setattr(build.prerequisites, "micropython_source", lambda: None)
    monkeypatch.setattr(
        build, "_compile", lambda _, work: (work / "image").mkdir() or work / "image"
    )
    build.build()
    assert {each.name for each in tmp_path.glob("chip/*/")} == {"new", "0", "1", "2"}
