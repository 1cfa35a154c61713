"""Installs Pillbox outside the checkout. The new environments borrow this one's dependencies."""

import os
import shutil
import subprocess
import sys
import sysconfig
import venv
import zipfile
from pathlib import Path

import pytest

from pillbox_base import paths
from pillbox_tools.web.runtime import ARCHIVE

BUNDLED = "pillbox_base/bundled"
SOURCES = ("boards", "emulator", "firmware", "games", "sdk", "tools")
LITTER = (
    *("games/stay_in/.DS_Store", "games/stay_in/old.rom", "games/stay_in/main.py~"),
    *("games/stay_in/.mypy_cache/x.json", "firmware/__pycache__/x.pyc", "firmware/loop.py.orig"),
    *("sdk/pillbox/screen.mpy", "tools/pillbox_tools/.cli.py.swp"),
)
COMPILED = """
from pillbox import compiled

@compiled
def doubled(number: int) -> int:
    return 2 * number
"""


def run(*command, cwd, **settings):
    done = subprocess.run(
        [*map(str, command)], cwd=cwd, env=os.environ | settings, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def build(checkout, target, folder, **settings):
    command = ("hatchling", "build", "--target", target, "--directory", folder)
    run(sys.executable, "-m", *command, cwd=checkout, **settings)
    (wheel,) = folder.glob("*.whl")
    with zipfile.ZipFile(wheel) as archive:
        return wheel, set(archive.namelist())


def install(source, folder):
    """Gives a function that runs the installed command, with no other program on the path."""
    home = folder / "l'été 2"
    venv.create(home, symlinks=os.name != "nt")
    places = sysconfig.get_paths("venv", {"base": home, "platbase": home})
    # Python reads no .pth files in a folder that is added so, and thus misses the checkout.
    Path(places["purelib"], "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    options = ("--no-deps", "--no-build-isolation", "--no-index", "--no-cache", "--python", home)
    run(sys.executable, "-m", "uv", "pip", "install", *options, source, cwd=folder)
    command = shutil.which("pillbox", path=places["scripts"])
    return lambda *arguments: run(
        command,
        *arguments,
        cwd=folder,
        PATH=places["scripts"],
        XDG_CACHE_HOME=str(folder / "cache"),
        PYTHONDONTWRITEBYTECODE="",
    )


@pytest.fixture(scope="module")
def checkout(tmp_path_factory):
    copy = tmp_path_factory.mktemp("checkout")
    for name in SOURCES:
        shutil.copytree(paths.ROOT / name, copy / name)
    for file in (*paths.ROOT.glob("*.*"), paths.ROOT / "LICENSE", paths.ROOT / "NOTICE"):
        if file.is_file() and file.name != ".git":
            shutil.copy(file, copy)
    for name in LITTER:
        (copy / name).parent.mkdir(exist_ok=True)
        (copy / name).touch()
    return copy


def test_the_full_wheel_is_tidy_and_does_everything_with_no_compiler_or_npm(checkout, tmp_path):
    wheel, names = build(checkout, "wheel", tmp_path, PILLBOX_FULL_WHEEL="1")
    assert {
        f"{BUNDLED}/chip/LICENSES.txt",
        f"{BUNDLED}/web/{ARCHIVE}",
        "pillbox_tools/web/page/NOTICES.txt",
        "micropython-stubs/__init__.pyi",
    } <= names
    notices = {name.partition(".dist-info/licenses/")[2] for name in names}
    assert {"LICENSE", "NOTICE", "tools/pillbox_tools/web/page/NOTICES.txt"} <= notices
    litter = tuple(Path(name).name for name in LITTER)
    assert [name for name in names if name.endswith((*litter, ".pyc"))] == []

    pillbox = install(wheel, tmp_path)
    assert wheel.name.startswith(f"pillbox-{pillbox('--version').strip()}-")
    # The firmware's machine code takes ten seconds to compile. The new game's is still compiled.
    shutil.copytree(paths.cache_folder() / "mpy", tmp_path / "cache/pillbox/mpy")
    for core in ("host", "chip"):
        options = ("--seed", 1, "--frames", 20, "--screenshot", f"{core}.png")
        pillbox("run", "stay_in", "--headless", "--core", core, *options)
    assert (tmp_path / "host.png").read_bytes() == (tmp_path / "chip.png").read_bytes()
    assert pillbox("setup").count(str(tmp_path / "l'été 2")) == 2
    pillbox("new", "game")
    assert (tmp_path / "game/.gitignore").is_file()
    with (tmp_path / "game/main.py").open("a") as main:
        main.write(COMPILED)
    pillbox("build", "game", "-o", "game.rom")
    assert "machine-code/1-single/main.mpy" in zipfile.ZipFile(tmp_path / "game.rom").namelist()
    pillbox("web", "game", "-o", "game.html")
    assert (tmp_path / "game.html").stat().st_size > 300_000


def test_an_install_from_git_plays(checkout, tmp_path):
    identity = ("-c", "user.name=Test", "-c", "user.email=test@example.com")
    for command in ("init", "add .", "commit --no-gpg-sign --no-verify -m Test"):
        run("git", *identity, *command.split(), cwd=checkout)
    pillbox = install(f"git+{checkout.as_uri()}", tmp_path)
    pillbox("run", "stay_in", "--headless", "--frames", 20, "--screenshot", "title.png")
    assert (tmp_path / "title.png").is_file()


def test_an_editable_install_holds_no_copy_that_could_go_stale(checkout, tmp_path):
    _, names = build(checkout, "wheel:editable", tmp_path)
    assert [name for name in names if ".dist-info/" not in name and name[-4:] != ".pth"] == []
