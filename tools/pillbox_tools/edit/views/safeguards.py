"""Saves, and asks before any work could be lost: on closing, after a crash, and in a conflict."""

import time
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path

from pillbox_emulator.errors import PillboxError
from pillbox_tools.edit.documents.recovery import Journal
from pillbox_tools.edit.views.dialogs import Dialog
from pillbox_tools.edit.views.toolkit import Action
from pillbox_tools.edit.views.view import Desk

_EVERY = 0.4  # seconds
_MOST_NAMES = 6


class Safeguards:
    def __init__(self, desk: Desk) -> None:
        self._desk = desk
        self._workspace = desk.workspace
        self._drafts = desk.workspace.drafts
        self._journal = Journal(desk.workspace.project)
        self._offered: list[Journal] = []
        self._due = {self._follow_disk: 0.0, self._keep_copy: 0.0}
        self._discarded = False

    def offer_recovery(self) -> None:
        self._offered = self._journal.abandoned()
        for journal in self._offered:
            try:
                files = journal.files()
            except (PillboxError, OSError) as error:
                self._desk.notify(str(error))
                continue
            text = f"The editor ended with unsaved changes to {self._names(files)}."
            choices: dict[str, Action] = {
                "Restore them": partial(self._restore, journal),
                "Discard": journal.discard,
            }
            self._desk.dialogs.ask(Dialog("Bring back your work?", text, choices, "Ask next time"))

    def watch(self, at_once: bool = False) -> None:
        """Follows the disk, and copies what is unsaved. Each is done less often if it is slow."""
        for chore, due in self._due.items():
            began = time.monotonic()
            if at_once or began >= due:
                try:
                    chore()
                finally:
                    self._due[chore] = began + max(_EVERY, 20 * (time.monotonic() - began))

    def save(self) -> bool:
        names = self._names(self._drafts.unsaved)
        saved = self._drafts.save()
        if saved:
            self._desk.notify(f"Saved {names}" if names else "Everything is saved")
        self.watch(at_once=True)
        return saved

    def ask_to_close(self, close: Callable[[], None]) -> None:
        def discard() -> None:
            self._discarded = True
            close()

        def save() -> None:
            if self.save():
                close()

        shown = self._desk.dialogs.current
        if not self._drafts.unsaved:
            close()
        elif not shown or shown.title != "Save your changes?":
            text = f"There are unsaved changes to {self._names(self._drafts.unsaved)}."
            choices = {"Save": save, "Discard": discard}
            self._desk.dialogs.ask(Dialog("Save your changes?", text, choices))

    def close(self) -> None:
        """However the editor ends, what is unsaved is kept, unless the user gave it up."""
        for journal in self._offered:
            journal.release()
        if self._discarded:
            self._journal.discard()
        else:
            self._journal.keep(self._drafts)
            self._journal.release()

    def _follow_disk(self) -> None:
        if reloaded := self._workspace.look_at_disk():
            self._desk.notify(f"Took up the change on the disk to {self._names(reloaded)}")
        if self._drafts.conflicts and not self._desk.dialogs.current:
            self._ask_about(min(self._drafts.conflicts))

    def _keep_copy(self) -> None:
        self._journal.keep(self._drafts)

    def _restore(self, journal: Journal) -> None:
        for path, (saved, content) in journal.files().items():
            self._drafts.restore(path, saved, content)
        self._journal.keep(self._drafts)
        journal.discard()
        self._workspace.look_at_disk()
        self._workspace.list_again()
        changed = [
            entry for entry in self._workspace.entries if self._drafts.is_unsaved(entry.path)
        ]
        if changed:
            self._desk.show(changed[0])

    def _ask_about(self, path: Path) -> None:
        def settle(choice: Callable[[Path], None]) -> None:
            choice(path)
            self._workspace.look_at_disk()
            self._workspace.list_again()

        name, exists = self._names([path]), path.exists()
        text = f"Another program has {'changed' if exists else 'deleted'} {name}, and you have "
        text += "unsaved changes to it here." + " Either way, undo brings back the other." * exists
        choices = {
            "Keep mine": partial(settle, self._drafts.keep_mine),
            "Take theirs" if exists else "Let it go": partial(settle, self._drafts.take_theirs),
        }
        self._desk.dialogs.ask(Dialog("Which version do you want?", text, choices, way_out=""))

    def _names(self, paths: Iterable[Path]) -> str:
        names = [self._workspace.shown(path) for path in paths]
        more = len(names) - _MOST_NAMES
        return ", ".join(names[:_MOST_NAMES]) + f" and {more} more" * (more > 0)
