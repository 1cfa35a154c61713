import contextlib
import io
import json
import random
import subprocess
import sys
import zipfile

import pytest

from pillbox_base import paths
from pillbox_base.errors import PillboxError
from pillbox_tools.commands.build import build
from pillbox_tools.rom import bundled_games, load_game, read_manifest
from tests.tools.rom.helpers import MAIN, contents, refusal


def zipped(entries, compression=zipfile.ZIP_STORED):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", compression) as archive:
        for name, content in entries.items():
            archive.writestr(name, content)
    return file.getvalue()


def with_manifest(entries, **changes):
    manifest = json.loads(entries["manifest.json"]) | changes
    return zipped(entries | {"manifest.json": json.dumps(manifest)})


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda data, entries: b"", "is empty"),
        (lambda data, entries: b"NES\x1a" + bytes(999), "not a Pillbox ROM"),
        (lambda data, entries: data[: len(data) // 2], "truncated"),
        (lambda data, entries: data[:-1], "truncated"),
        (lambda data, entries: data + bytes(30), "has been added to"),
        (lambda data, entries: data.replace(b"def update", b"def updata"), "damaged, in 'main.py'"),
        (lambda data, entries: zipped({"readme": "hi"}), "a ZIP file, but not a Pillbox ROM"),
        (lambda data, entries: zipped({"game/main.py": ""}), "use `pillbox build`"),
        (lambda data, entries: zipped(entries, zipfile.ZIP_DEFLATED), "with compression"),
        (lambda data, entries: zipped(entries | {"manifest.json": "[]"}), "not one of ours"),
        (lambda data, entries: with_manifest(entries, save="../x"), "not one of ours"),
        (lambda data, entries: with_manifest(entries, sdk=4), "needs sdk version 4"),
        (lambda data, entries: with_manifest(entries, format=2, title=0), "needs format version 2"),
    ],
)
def test_a_bad_rom_gives_one_clear_message(make_project, tmp_path, spoil, message):
    project = make_project(MAIN)
    file = tmp_path / "bad.rom"
    file.write_bytes(spoil(load_game(project).data, contents(project)))
    found = refusal(file)
    assert found.startswith(f"{file.as_posix()}: ")
    assert message in found


def test_damage_to_the_index_never_ends_in_a_traceback(make_project):
    data = load_game(make_project(MAIN)).data
    chance = random.Random(1)
    accepted = 0
    for place in [*range(60), *range(data.index(b"PK\1\2"), len(data))]:
        spoilt = bytearray(data)
        spoilt[place] ^= chance.randrange(1, 256)
        with contextlib.suppress(PillboxError):
            assert read_manifest(bytes(spoilt))["title"] == "Test"
            accepted += 1  # a date, say
    assert accepted


def test_a_game_is_a_folder_a_rom_or_a_bundled_name(make_project, tmp_path, monkeypatch):
    project = make_project(MAIN)
    monkeypatch.setattr(paths, "GAMES", tmp_path)
    monkeypatch.chdir(project)
    rom = load_game(".")
    assert rom.source_folder == project.resolve()
    assert load_game("project0") == rom
    assert bundled_games() == [rom]
    build(".")
    from_file = load_game("Test.rom")
    assert (from_file.data, from_file.source_folder) == (rom.data, None)
    assert 'no such folder, ROM file or bundled game. Did you mean "project0"?' in refusal(
        tmp_path / "projet0"
    )
    assert "Name the folder" in refusal(project / "main.py")


def test_build_leaves_other_files_alone(make_project):
    project = make_project(MAIN)
    with pytest.raises(PillboxError, match="left alone"):
        build(str(project), output=project / "main.py")
    assert (project / "main.py").read_text() == MAIN


def test_the_command_fails_with_one_line_and_keeps_the_old_rom(make_project, tmp_path):
    project, target = make_project(MAIN), tmp_path / "out" / "game.rom"
    main = "from pillbox_tools.cli import main; main()"
    command = [sys.executable, "-c", main, "build", project, "-o", target]
    subprocess.run(command, check=True, capture_output=True)
    good = target.read_bytes()
    assert good == load_game(project).data
    (project / "main.py").write_text("def (")
    run = subprocess.run(command, capture_output=True, text=True)
    assert run.returncode == 1
    assert run.stderr == f"pillbox: {project / 'main.py'}, line 1: SyntaxError: invalid syntax\n"
    assert target.read_bytes() == good
