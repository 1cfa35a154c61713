"""Made the files beside it. It runs only at commit 28973b5: see README.md."""

import shutil
import tempfile
from pathlib import Path

import numpy as np

from pillbox_tools.edit.documents import png_file
from pillbox_tools.edit.documents.recovery import Journal
from pillbox_tools.edit.documents.workspace import Workspace

HERE = Path(__file__).parent
FILES = {
    "rom.toml": b'title = "Drafts"  # kept\n\n[assets."niveau *"]\n'
    b'tiles = "tiles.art"\nlegend = "#"\n',
    "main.py": b"def update():\n    pass\n\n\ndef draw():\n    pass\n",
    "assets/tiles.art": b"##  #.\n##  .#\n",
    "assets/niveau un.map": b"; the first\n...\n###\n",
    "assets/orb.png": png_file.png_of(np.full((2, 2), ord("#"), np.uint8)),
    "assets/theme.tune": b"t120 c d e\n",
}


def main():
    for name, content in FILES.items():
        (HERE / "project" / name).parent.mkdir(parents=True, exist_ok=True)
        (HERE / "project" / name).write_bytes(content)
    with tempfile.TemporaryDirectory() as scratch:
        workspace = Workspace(shutil.copytree(HERE / "project", Path(scratch, "project")))
        gone = workspace.folder / "épée.art"
        gone.write_bytes(b"\xef\xbb\xbf..\r\n..\r\n")
        workspace.look_at_disk()
        entries = {entry.name: entry for entry in workspace.entries}

        def edit(name, operation):
            workspace.change(entries[name], operation(workspace.open(entries[name])))

        cells = np.array([[*map(ord, row)] for row in ("C.=", "###")], np.uint32)
        edit("niveau un", lambda level: level.with_object("C", "coin"))
        edit("niveau un", lambda level: level.with_cells(cells))
        edit("niveau un", lambda level: level.with_flag("=", "solid", True))
        for name in ("tiles", "orb", "épée"):
            edit(name, lambda sprite: sprite.with_added())
        edit("theme", lambda tune: tune.with_tempo(90))
        gone.unlink()
        workspace.look_at_disk()
        workspace.drafts.keep_mine(gone)

        journal = Journal(workspace.project, Path(scratch, "unsaved.json"))
        journal.keep(workspace.drafts)
        journal.release()
        shutil.copy(journal.path, HERE)
        assert workspace.drafts.save()
        files = sorted(path for path in workspace.project.rglob("*") if path.is_file())
        saved = {
            path.relative_to(workspace.project).as_posix(): path.read_bytes() for path in files
        }
        (HERE / "saved.txt").write_text(f"{saved!a}\n")


if __name__ == "__main__":
    main()
