"""Changes that 0.2.0's editors left unsaved come back whole. See 0.2.0-drafts/README.md."""

import ast
import hashlib
import os
import shutil
from pathlib import Path

from pillbox_base import paths
from tests.tools.edit.conftest import editor, home  # noqa: F401

RELEASED = Path(__file__).with_name("0.2.0-drafts")


def test_they_are_offered_restored_and_saved(editor, tmp_path):  # noqa: F811
    project = shutil.copytree(RELEASED / "project", tmp_path / "project").resolve()
    name = hashlib.sha256(os.fsencode(project)).hexdigest()[:16]
    (folder := paths.data_folder() / "unsaved").mkdir(parents=True)
    shutil.copy(RELEASED / "unsaved.json", folder / f"{name}-00000000.json")

    user = editor(project)
    user.press("Restore them")
    user.keys("ctrl+s")

    files = (path for path in project.rglob("*") if path.is_file())
    found = {path.relative_to(project).as_posix(): path.read_bytes() for path in files}
    assert found == ast.literal_eval((RELEASED / "saved.txt").read_text())
    assert user.notice.startswith("Saved")
