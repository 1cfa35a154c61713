"""What Windows does differently, acted out on any system."""

import os
import re
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest
from mpremote import transport_serial
from serial.tools import list_ports

from pillbox_base import files, mpy, paths
from pillbox_base.errors import PillboxError
from pillbox_emulator.cores.chip import prerequisites
from pillbox_tools import cli, terminal
from pillbox_tools.flash.link import Link

IDLE = "def update(): pass\ndef draw(): pass\n"


class WindowsSys:
    platform = "win32"

    def __getattr__(self, name):
        return getattr(sys, name)


@pytest.fixture(autouse=True)
def windows(monkeypatch):
    for module in (cli, files, prerequisites, terminal):
        monkeypatch.setattr(module, "sys", WindowsSys())


def test_mpy_cross_is_given_only_ascii_and_still_names_the_file(tmp_path, monkeypatch):
    monkeypatch.setattr(paths, "cache_folder", lambda: tmp_path / "Юля")
    commands, run = [], subprocess.run
    monkeypatch.setattr(subprocess, "run", lambda c, **k: commands.append(c) or run(c, **k))
    name, text = "niveaux/été_面.py", "TEXT = 'é'\n"
    code = mpy.compile_module.__wrapped__(text, name)
    assert mpy.compile_module.__wrapped__(text, name) == code
    ((_, *arguments),) = commands
    assert "".join(arguments).isascii()
    plain = "x" * len(name.encode())
    assert code == mpy.compile_module(text, plain).replace(plain.encode(), name.encode())


@pytest.mark.parametrize(
    ("word", "written"),
    [
        (r"C:\Users\Zoë\game", r"C:\Users\Zoë\game"),
        (r"C:\My Games\it's", r'''"C:\My Games\it's"'''),
        ("cat&mouse", '"cat&mouse"'),
        ("my game\\", '"my game/"'),
        ("$(x).rom", '"`$(x).rom"'),
    ],
)
def test_printed_commands_have_double_quotes(word, written):
    assert terminal.command_line(["pillbox", "run", word]) == f"pillbox run {written}"


@pytest.mark.parametrize(("port", "words"), [(r"\\.\COM250", "no port COM250"), ("(", "name")])
def test_a_ports_name_is_not_taken_for_a_pattern(monkeypatch, tmp_path, port, words):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(transport_serial, "os", SimpleNamespace(name="nt"))
    monkeypatch.setattr(list_ports, "comports", lambda *_: [])
    with pytest.raises(PillboxError, match=words):
        Link(port).open()


def hold_open(monkeypatch, tries):
    refusals, replace = list(range(tries)), Path.replace

    def refusing(source, target):
        if refusals:
            raise PermissionError(13, "Access is denied", refusals.pop())
        return replace(source, target)

    monkeypatch.setattr(Path, "replace", refusing)
    monkeypatch.setattr(files, "_WAITS", (0.001,) * 3)


def test_a_file_that_is_open_for_a_moment_is_replaced(tmp_path, monkeypatch):
    hold_open(monkeypatch, 3)
    files.write_bytes(tmp_path / "save", b"new")
    assert (tmp_path / "save").read_bytes() == b"new"


def test_a_file_that_stays_open_is_kept_and_named_before_a_long_run(tmp_path, monkeypatch):
    file = tmp_path / "tune.wav"
    file.write_bytes(b"old")
    files.check_writable(file)
    hold_open(monkeypatch, 99)
    for attempt in (files.check_writable, lambda path: files.write_bytes(path, b"new")):
        with pytest.raises(PillboxError, match=r"tune\.wav: .* another program has it open"):
            attempt(file)
    assert [each.read_bytes() for each in tmp_path.iterdir()] == [b"old"]


def test_setup_points_to_the_wheel():
    with pytest.raises(PillboxError, match="wheel"):
        prerequisites.require_compiler()


def test_a_tilde_is_the_home_folder(tmp_path, monkeypatch):
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path / "home"))
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "argv", ["pillbox", "new", "~/game"])
    with pytest.raises(SystemExit, match="0"):
        cli.main()
    assert (tmp_path / "home/game/main.py").is_file()


def run_as_on_windows(folder, *arguments):
    """Workers are spawned, as on macOS too, and output is in a Western code page."""
    script = (
        "import sys; del sys.path[0];"  # as the installed command starts; workers would inherit -P
        "import multiprocessing, os, signal; multiprocessing.set_start_method('spawn');"
        "vars(signal).pop('SIGHUP', 0); vars(os).pop('fork', 0);"
        "from pillbox_tools.cli import main; main()"
    )
    done = subprocess.run(
        [sys.executable, "-c", script, *arguments],
        cwd=folder,
        env=os.environ | {"PYTHONIOENCODING": "cp1252"},
        capture_output=True,
        encoding="cp1252",
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def test_a_name_that_the_code_page_lacks_is_printed(make_project):
    output = run_as_on_windows(make_project(IDLE), "build", ".", "-o", "игра.rom")
    assert re.search(r"Wrote .*\\u0438.*\.rom", output)


def test_spawned_workers_check_a_game_whose_module_has_a_standard_name(make_project):
    project = make_project({"main.py": IDLE, "selectors.py": "raise SystemExit('the game')"})
    assert "PASSED" in run_as_on_windows(project, "check", ".", "--frames", "10")
