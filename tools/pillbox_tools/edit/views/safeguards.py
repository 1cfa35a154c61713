"""Saves, and asks before any work could be lost: on closing, after a crash, and in a conflict."""

import time
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path

from pillbox_base.errors import PillboxError
from pillbox_tools.edit.documents.recovery import Journal
from pillbox_tools.edit.documents.tile_order import bound_together
from pillbox_tools.edit.views import look
from pillbox_tools.edit.views.dialogs import Dialog, listed
from pillbox_tools.edit.views.toolkit import Action
from pillbox_tools.edit.views.view import Context
from pillbox_tools.rom.project import build_project

_EVERY = 0.4  # seconds
_MOST_LINES = 4  # of an error in a dialog


class Safeguards:
    def __init__(self, context: Context) -> None:
        self._context = context
        self._workspace = context.workspace
        self._drafts = context.workspace.drafts
        self._journal = Journal(context.workspace.project)
        self._offered: list[Journal] = []
        self._due = {self._follow_disk: 0.0, self._keep_copy: 0.0}
        self._discarded = False

    def offer_recovery(self) -> None:
        self._offered = self._journal.abandoned()
        for journal in self._offered:
            try:
                files = journal.files()
            except (PillboxError, OSError) as error:
                self._context.notify(str(error))
                continue
            text = f"The editor ended with unsaved changes to {self._names(files)}."
            choices: dict[str, Action] = {
                "Restore them": partial(self._restore, journal),
                "Discard": journal.discard,
            }
            self._context.dialogs.ask(
                Dialog("Bring back your work?", text, choices, "Ask next time")
            )

    def watch(self, at_once: bool = False) -> None:
        """Follows the disk, and copies what is unsaved. Each is done less often if it is slow."""
        for task, due in self._due.items():
            began = time.monotonic()
            if at_once or began >= due:
                try:
                    task()
                finally:
                    self._due[task] = began + max(_EVERY, 20 * (time.monotonic() - began))

    def save(self, close: Callable[[], None] | None = None) -> None:
        """Files that do not build are written too, for they hold someone's work."""
        names = self._names(self._drafts.unsaved)
        written = self._drafts.save(bound_together(self._workspace))
        self.watch(at_once=True)
        if not written:
            return
        try:
            build_project(self._workspace.project)
        except (PillboxError, OSError) as error:
            start = "Written, but the game" if names else "The game"
            self._context.notify(f"{start} does not build: {error}", look.WARNING)
            if close:
                fault = "\n".join(self._workspace.shown(error).splitlines()[:_MOST_LINES])
                text, choices = f"Your changes are written.\n\n{fault}", {"Close anyway": close}
                self._context.dialogs.ask(Dialog("The game does not build", text, choices, "Stay"))
        else:
            self._context.notify(f"Saved {names}" if names else "Everything is saved")
            if close:
                close()

    def ask_to_close(self, close: Callable[[], None]) -> None:
        def discard() -> None:
            self._discarded = True
            close()

        shown = self._context.dialogs.current
        if not self._drafts.unsaved:
            close()
        elif not shown or shown.title != "Save your changes?":
            text = f"There are unsaved changes to {self._names(self._drafts.unsaved)}."
            choices: dict[str, Action] = {"Save": partial(self.save, close), "Discard": discard}
            self._context.dialogs.ask(Dialog("Save your changes?", text, choices))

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
        if reloaded := self._workspace.check_disk():
            self._context.notify(f"Took up the change on the disk to {self._names(reloaded)}")
        if self._drafts.conflicts and not self._context.dialogs.current:
            self._ask_about(min(self._drafts.conflicts))

    def _keep_copy(self) -> None:
        self._journal.keep(self._drafts)

    def _restore(self, journal: Journal) -> None:
        self._drafts.restore(journal.files())
        self._journal.keep(self._drafts)
        journal.discard()
        self._workspace.check_disk()
        self._workspace.list_again()
        changed = [
            entry for entry in self._workspace.entries if self._drafts.is_unsaved(entry.path)
        ]
        if changed:
            self._context.show(changed[0])

    def _ask_about(self, path: Path) -> None:
        def settle(choice: Callable[[], None]) -> None:
            choice()
            self._workspace.check_disk()
            self._workspace.list_again()

        name, exists = self._names([path]), path.exists()
        text = f"Another program has {'changed' if exists else 'deleted'} {name}, and you have "
        text += "unsaved changes to it here."
        take_theirs = partial(self._drafts.take_theirs, path)
        merged, bound = self._drafts.merged(path), bound_together(self._workspace)
        if merged and merged.clashes:
            text += f" You both changed {listed(merged.clashes)}."
        if path in bound and path.suffix.lower() != ".map":
            take_theirs = partial(self._drafts.revert, bound)
            text += " You have moved or deleted tiles, so taking theirs gives up all your changes "
            text += f"to {self._names(sorted(bound))}."
        elif merged:
            text += " The changes to other keys are all kept."
        if exists:
            text += " Either way, undo brings back the other."
        choices = {
            "Keep mine": partial(settle, partial(self._drafts.keep_mine, path)),
            "Take theirs" if exists else "Let it go": partial(settle, take_theirs),
        }
        self._context.dialogs.ask(Dialog("Which version do you want?", text, choices, cancel=""))

    def _names(self, paths: Iterable[Path]) -> str:
        return listed(map(self._workspace.shown, paths))
