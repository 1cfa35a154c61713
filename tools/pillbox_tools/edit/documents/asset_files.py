"""Renames and deletes assets.

A file is moved at once, as a new one is written at once, and its unsaved changes stay unsaved. A
sprite that shares its file with others is only some lines of it, so that is an edit like any other.
"""

import os
import re
import shutil
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from pillbox_base import paths
from pillbox_base.errors import PillboxError
from pillbox_tools.edit.documents import new_assets
from pillbox_tools.edit.documents.drafts import Snapshot
from pillbox_tools.edit.documents.history import Step
from pillbox_tools.edit.documents.listing import Entry
from pillbox_tools.edit.documents.moved_settings import MovedSettings
from pillbox_tools.edit.documents.text_lines import split_lines, split_mark
from pillbox_tools.edit.documents.workspace import Workspace
from pillbox_tools.rom.cache import Cache
from pillbox_tools.rom.convert import ART, converter_for
from pillbox_tools.rom.project_assets import Assets
from pillbox_tools.rom.project_files import entries
from pillbox_tools.rom.rom_toml import Config


class _Move(NamedTuple):
    entry: Entry
    target: Path  # its new name, or its place among the deleted
    before: Snapshot
    after: object = None  # the state that it left, from which alone it can be undone


class AssetFiles:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._drafts = workspace.drafts
        self._moves: list[_Move] = []

    @property
    def can_undo(self) -> bool:
        """While it is the last thing that was done."""
        return bool(self._moves) and self._moves[-1].after == self._state

    def changeable_name(self, entry: Entry) -> str:
        """Of a sprite under a heading it is the heading, and of any other asset the whole."""
        return self._heading_of(entry) or entry.name

    def rename(self, entry: Entry, typed: str) -> Entry:
        workspace = self._workspace
        if self._heading_of(entry):
            return self._rename_heading(entry, typed)
        name, extension = new_assets.split_name(typed, entry.path.suffix.lower())
        if name == entry.name or name + extension == entry.name:
            return entry
        target = new_assets.free_path(workspace, entry.kind, name, extension)
        self._refuse_if_needed(
            entry, [each for each in self._users(entry) if not workspace.tile_file(each)]
        )
        self._move(entry, target, is_deleted=False)
        return next(each for each in workspace.entries if each.path == target)

    def delete(self, entry: Entry) -> Path | None:
        """Gives the folder in which a whole file is kept, with rom.toml as it was."""
        self._refuse_if_needed(entry, self._users(entry))
        if sum(each.path == entry.path for each in self._workspace.entries) > 1:
            self._delete_section(entry)
            return None
        (deleted := paths.data_folder() / "deleted").mkdir(parents=True, exist_ok=True)
        folder = Path(tempfile.mkdtemp(prefix=time.strftime("%Y-%m-%d-%H%M-"), dir=deleted))
        (folder / "rom.toml").write_bytes(self._drafts.read(self._workspace.toml))
        if self._drafts.is_unsaved(entry.path):
            (folder / f"unsaved-{entry.path.name}").write_bytes(self._drafts.read(entry.path))
        try:
            self._move(entry, folder / "assets" / entry.path.name, is_deleted=True)
        finally:
            if entry.path.exists():  # it was refused, so these are only copies
                shutil.rmtree(folder)
        return folder

    def undo(self) -> Entry:
        move = self._moves[-1]
        self._drafts.check_disk(thoroughly=True)
        if not self.can_undo or os.path.lexists(move.entry.path):
            raise PillboxError("Another program has changed the files since.")
        self._take_back(move)
        self._moves.pop()
        return move.entry

    def mentions(self, entry: Entry) -> Iterator[str]:
        """The lines of the game's code that have the asset's name in quotes."""
        quoted = re.compile(rf"""(["']){re.escape(entry.name)}\1""", re.IGNORECASE)
        for path in _python_files(self._workspace.project):
            for number, line in enumerate(path.read_text("utf-8", "replace").split("\n"), 1):
                if quoted.search(line):
                    yield f"{self._workspace.shown(path)} line {number}"

    @property
    def _state(self) -> tuple[Step | None, bytes | None, bytes | None]:
        toml = self._workspace.toml
        return (
            self._drafts.history.last,
            self._drafts.saved.get(toml),
            self._drafts.contents.get(toml),
        )

    def _users(self, entry: Entry) -> list[Entry]:
        return self._workspace.maps_using(entry.path)

    def _refuse_if_needed(self, entry: Entry, maps: list[Entry]) -> None:
        if maps:
            raise PillboxError(f"{maps[0].path} has its tiles from {entry.path.name}.")
        if sheet := self._workspace.settings_of(entry.path).get("sheet"):
            raise PillboxError(f"{sheet} lists its frames. Move the two in your file manager.")

    def _move(self, entry: Entry, target: Path, is_deleted: bool) -> None:
        """It is taken back if the builder then refuses assets that it accepted before."""
        workspace, drafts = self._workspace, self._drafts
        workspace.config()
        drafts.check_disk(thoroughly=True)
        if drafts.conflicts or not entry.path.is_file():
            raise PillboxError("Save first: the files on the disk have changed.")
        new = None if is_deleted else target
        settings, was_sound = MovedSettings(workspace, entry.path, new), not self._refusal()
        move = _Move(entry, target, drafts.snapshot(entry.path, workspace.toml))
        target.parent.mkdir(parents=True, exist_ok=True)
        shutil.copy2(entry.path, target, follow_symlinks=False)
        try:
            drafts.moved(entry.path, new)
            drafts.amend(workspace.toml, settings.applied_to)
            entry.path.unlink()
            workspace.check_disk()
            if new and new not in workspace.files:
                raise PillboxError("The builder leaves out a file of that name.")
            if was_sound and (refusal := self._refusal()):
                raise PillboxError(f"The game would not build. {refusal}")
        except (PillboxError, OSError):
            self._take_back(move)
            raise
        self._moves.append(move._replace(after=self._state))

    def _take_back(self, move: _Move) -> None:
        if os.path.lexists(move.entry.path):
            move.target.unlink()
        else:
            shutil.move(move.target, move.entry.path)
        self._drafts.moved(move.target, None)
        self._drafts.roll_back(move.before, self._workspace.toml)
        self._workspace.check_disk()
        self._workspace.list_again()

    def _refusal(self) -> PillboxError | None:
        try:
            Assets(Config(self._workspace.toml), Cache())
        except PillboxError as error:
            return error
        return None

    def _heading_of(self, entry: Entry) -> str:
        if entry.kind != "sprite" or converter_for(entry.path) is not ART:
            return ""
        try:
            return self._workspace.sections_of(entry.path)[entry.section].name
        except PillboxError:  # a broken file is listed whole
            return ""

    def _rename_heading(self, entry: Entry, typed: str) -> Entry:
        workspace = self._workspace
        section = workspace.sections_of(entry.path)[entry.section]
        heading, _ = new_assets.split_name(typed, "")
        name = entry.name[: -len(section.name)] + heading
        if name != entry.name:
            new_assets.check_name_is_free(workspace, entry.kind, name)
        mark, lines = self._lines_of(entry)
        lines[section.line - 1] = re.sub(
            r"\[.+?\]", f"[{heading}]", lines[section.line - 1], count=1
        )
        self._edit(entry, mark + "".join(lines).encode())
        return entry._replace(name=name)

    def _delete_section(self, entry: Entry) -> None:
        """From its heading to its last row, and the blank lines after that."""
        section = self._workspace.sections_of(entry.path)[entry.section]
        mark, lines = self._lines_of(entry)
        start = section.line if section.name else section.blocks[0].lines[0]
        end = section.blocks[-1].lines[-1]
        while end < len(lines) and not lines[end].strip():
            end += 1
        self._edit(entry, mark + "".join(lines[: start - 1] + lines[end:]).encode())

    def _lines_of(self, entry: Entry) -> tuple[bytes, list[str]]:
        mark, text = split_mark(self._drafts.read(entry.path))
        return mark, [line + end for line, end in split_lines(text)]

    def _edit(self, entry: Entry, content: bytes) -> None:
        self._workspace.change(entry, {entry.path: content})
        self._workspace.list_again()


def _python_files(folder: Path) -> Iterator[Path]:
    for path in entries(folder):
        if path.is_file() and path.suffix == ".py":
            yield path
        elif path.is_dir() and not path.is_symlink() and not (path / "pyvenv.cfg").exists():
            yield from _python_files(path)
