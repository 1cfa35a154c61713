"""Undo and redo. Each file has its own past, though a step may change several together."""

from collections.abc import Callable, Collection, Hashable
from dataclasses import dataclass
from pathlib import Path

Changes = dict[Path, bytes]  # the whole new content of each file

_MOST_STEPS = 1000
_MOST_BYTES = 128 * 2**20


@dataclass(eq=False)
class Step:
    before: Changes
    after: Changes
    subject: Hashable  # what to show when the step is undone or redone
    readers: frozenset[Path] = frozenset()  # other files, whose later changes may rely on this one

    @property
    def reach(self) -> set[Path]:
        return {*self.after, *self.readers}


class History:
    def __init__(self) -> None:
        self._done: list[Step] = []
        self._undone: list[Step] = []
        self._gesture: Hashable = None

    @property
    def last(self) -> Step | None:
        return self._done[-1] if self._done else None

    def snapshot(self) -> Callable[[], None]:
        """Gives what puts every step back as it is now."""
        done, undone = list(self._done), list(self._undone)
        copies = [
            (step, dict(step.before), dict(step.after), step.readers) for step in done + undone
        ]

        def restore() -> None:
            self._done, self._undone, self._gesture = list(done), list(undone), None
            for step, before, after, readers in copies:
                step.before, step.after, step.readers = dict(before), dict(after), readers

        return restore

    def moved(self, old: Path, new: Path | None) -> None:
        """A file's past goes with it to its new name. With None it is forgotten."""
        for step in (*self._done, *self._undone):
            for contents in (step.before, step.after):
                if (content := contents.pop(old, None)) is not None and new:
                    contents[new] = content
            if new and old in step.readers:
                step.readers |= {new}

    def add(self, step: Step, gesture: Hashable = None) -> None:
        """The steps of one gesture, such as a slider's drag, are undone as one."""
        if gesture is not None and gesture == self._gesture:
            last = self._done.pop()
            before, after = step.before | last.before, last.after | step.after
            step = Step(before, after, step.subject, last.readers | step.readers)
        self._gesture = gesture
        self._done.append(step)
        self.forget_undone(step.reach)
        room = _MOST_BYTES
        for count, each in enumerate(reversed(self._done), 1):
            room -= sum(map(len, each.after.values()))
            if room < 0 or count == _MOST_STEPS:
                del self._done[:-count]
                break

    def can_undo(self, path: Path) -> bool:
        return any(path in step.after for step in self._done)

    def can_redo(self, path: Path) -> bool:
        return any(path in step.after for step in self._undone)

    def undo(self, path: Path) -> Step | None:
        return self._move(path, self._done, self._undone)

    def redo(self, path: Path) -> Step | None:
        return self._move(path, self._undone, self._done)

    def forget_undone(self, paths: Collection[Path]) -> None:
        """With them goes each step that could only be redone after them."""
        stale = set(paths)
        for step in self._undone[::-1]:
            if not stale.isdisjoint(step.reach):
                stale.update(step.reach)
                self._undone.remove(step)

    def rewrite(self, path: Path, change: Callable[[bytes], bytes]) -> None:
        """As though the file had always had this change. If it raises, nothing is rewritten."""
        steps = [step for step in (*self._done, *self._undone) if path in step.after]
        versions = {each[path] for step in steps for each in (step.before, step.after)}
        changed = {content: change(content) for content in versions}
        for step in steps:
            step.before[path] = changed[step.before[path]]
            step.after[path] = changed[step.after[path]]

    def drop(self, path: Path, subject: Hashable) -> Step | None:
        """Forgets the file's last step, if it has this subject."""
        step = next((step for step in reversed(self._done) if path in step.after), None)
        if step is None or step.subject != subject:
            return None
        self._done.remove(step)
        self._gesture = None
        return step

    def add_reader(self, path: Path, reader: Path) -> None:
        for step in (*self._done, *self._undone):
            if path in step.after:
                step.readers |= {reader}

    def _move(self, path: Path, source: list[Step], target: list[Step]) -> Step | None:
        found = next((step for step in reversed(source) if path in step.after), None)
        if found is None:
            return None
        # Files are shared, so another asset's step may lie on top of this one, and goes first.
        for later in source[source.index(found) :]:
            first, second = (found, later) if source is self._done else (later, found)
            if not first.reach.isdisjoint(second.after):
                found = later
        source.remove(found)
        target.append(found)
        self._gesture = None
        return found
