"""What the mouse does on the piano roll."""

from collections.abc import Callable
from typing import NamedTuple

import pygame

from pillbox_tools.edit.documents import notes as editing
from pillbox_tools.edit.documents.composer import Composer
from pillbox_tools.edit.documents.notes import SLACK, Key, Note, Tune
from pillbox_tools.edit.documents.raster import Point
from pillbox_tools.edit.views.roll_viewport import DRUM_ROW, RollViewport

FLAG_WIDTH = 30
HINTS = {
    "listen": "Click a key to hear it. Small buzzers are faint below C5",
    "select": "Click to place the cursor, or drag to select. Playing starts there",
    "end": "Drag to make the tune longer or shorter",
    "loop": "Drag to where the music goes back to. At the start, it is taken away",
    "add": "Click to add a note, and drag to lengthen it. With Shift, drag to select",
    "move": "Click to select, and drag to move. With Shift, drag for a slide. Right button erases",
    "stretch": "Drag to change the note's length",
    "scroll": "Drag to move along the tune",
}

_GRIP = 7
_LEAST_DRAG = 4  # pixels
_WITH_SHIFT = {"add": "select", "move": "slide", "stretch": "slide"}
_HARMLESS = ("listen", "select", "scroll")


class _Drag(NamedTuple):
    action: str  # one of those in HINTS, "slide" or "erase"
    pressed_at: Point
    time: int  # where it was pressed
    key: Key
    before: Tune
    start: int  # of the notes that it holds
    notes: list[Note]


class RollMouse:
    def __init__(
        self, composer: Composer, viewport: RollViewport, hear: Callable[[Note], None]
    ) -> None:
        self._composer = composer
        self._viewport = viewport
        self._hear = hear
        self._drag: _Drag | None = None
        self._has_moved = False
        self._heard: Note | None = None

    @property
    def busy(self) -> bool:
        return self._drag is not None

    @property
    def scrolls_at_edges(self) -> bool:
        return self._drag is not None and self._drag.action not in ("listen", "scroll", "erase")

    def action_at(self, position: Point) -> str:
        """What a press of the left button would begin."""
        (x, y), viewport, tune = position, self._viewport, self._composer.tune
        if x < viewport.rows.left:
            return "listen"
        if y >= viewport.bar.top:
            return "scroll"
        if y < viewport.rows.top:
            for name, time in (("end", tune.end), ("loop", tune.loop)):
                if time and abs(x - viewport.x_of(time)) <= FLAG_WIDTH // 2:
                    return name
            return "select"
        if found := self._note_at(position):
            left, right = viewport.x_of(found[0]), viewport.x_of(found[0] + found[1].length)
            return "stretch" if right - x <= min(_GRIP, (right - left) // 3) else "move"
        return "add"

    def press(self, position: Point, button: int, with_shift: bool, can_edit: bool) -> None:
        composer, action = self._composer, self.action_at(position)
        time, key = self._viewport.time_at(position[0]), self._viewport.key_at(position[1])
        extends = with_shift and action == "select"
        if button == pygame.BUTTON_RIGHT:
            action = "erase"
        elif with_shift:
            action = _WITH_SHIFT.get(action, action)
        if not can_edit and action not in _HARMLESS:
            action = "select"
        start, notes = self._snapped(time), []
        if action == "select":
            start = composer.anchor if extends else start
        elif action in ("add", "listen"):
            start = time - time % composer.step
            notes = [composer.new_note(key, start)]
        elif action in ("move", "stretch", "slide") and (found := self._note_at(position)):
            start, note = found
            selection = composer.selection
            if action != "move" or not (selection and selection[0] <= time < selection[1]):
                composer.select(start + note.length, start)
            start, notes = min(composer.anchor, composer.cursor), composer.selected() or [note]
        self._drag = _Drag(action, position, time, key, composer.tune, start, notes)
        self._has_moved, self._heard = False, None
        self.drag(position)

    def drag(self, position: Point) -> None:
        if not (drag := self._drag):
            return
        composer, viewport = self._composer, self._viewport
        time = viewport.time_at(position[0])
        self._has_moved |= pygame.Vector2(position).distance_to(drag.pressed_at) >= _LEAST_DRAG
        if drag.action != "erase":
            composer.tune = drag.before
        match drag.action:
            case "listen":
                self._sound(drag.notes[0].on(viewport.key_at(position[1]), composer.noise))
            case "scroll":
                share = (position[0] - viewport.bar.left) / viewport.bar.width
                viewport.left = share * composer.tune.end - (viewport.right - viewport.left) / 2
                viewport.scroll(0, 0, composer.tune.end)
            case "select":
                composer.select(drag.start, self._snapped(time))
            case "end" | "loop" if not self._has_moved:
                composer.move_to(drag.start)
            case "end":
                composer.set_end(max(self._snapped(time), composer.step))
            case "loop":
                composer.set_loop(self._snapped(time))
            case "erase":
                if found := self._note_at(position):
                    composer.erase(found[0], found[0] + found[1].length)
            case "add":
                length = self._snapped(time - drag.start + composer.step // 2)
                note = drag.notes[0].lasting(length if self._has_moved else composer.length)
                note = note.lasting(max(note.length, composer.step))
                composer.put(drag.start, [note])
                composer.move_to(drag.start + note.length)
                self._sound(note)
            case _:
                self._drag_notes(drag, time, position[1])

    def release(self) -> None:
        self._drag = None

    def _drag_notes(self, drag: _Drag, time: int, y: int) -> None:
        composer, viewport = self._composer, self._viewport
        start, notes, first = drag.start, drag.notes, drag.notes[0]
        if self._has_moved:
            if drag.action == "stretch":
                notes = [first.lasting(max(self._snapped(time - start), composer.step))]
            elif drag.action == "slide":
                notes = [first._replace(slide_to=viewport.pitch_at(y))] if first.pitch else notes
            else:
                start = max(0, start + self._snapped(time - drag.time))
                if isinstance(drag.key, int):
                    notes = editing.transposed(notes, viewport.pitch_at(y) - drag.key)
                elif len(notes) == 1:
                    notes = [first.on(viewport.drum_at(y))]
            composer.erase(drag.start, drag.start + editing.duration(drag.notes))
            composer.put(start, notes)
            composer.select(start + editing.duration(notes), start)
        self._sound(next((note for note in notes if note.key), first))

    def _sound(self, note: Note) -> None:
        """Once for each pitch that the drag reaches."""
        if note.lasting(0) != self._heard:
            self._heard = note.lasting(0)
            self._hear(note)

    def _snapped(self, time: int) -> int:
        step = self._composer.step
        return (time + step // 2) // step * step

    def _note_at(self, position: Point) -> tuple[int, Note] | None:
        viewport, (x, y) = self._viewport, position
        start, note = self._composer.note_at(time := viewport.time_at(x))
        if not note.key or time >= start + note.length + SLACK:
            return None
        if note.drum:
            return (start, note) if abs(y - viewport.y_of(note.drum)) <= DRUM_ROW // 2 else None
        ends = viewport.y_of(note.pitch), viewport.y_of(note.slide_to)
        middle = pygame.math.lerp(*ends, (time - start) / note.length)
        reach = viewport.row_height / 2 + (0 if note.slide_to == note.pitch else 4)
        return (start, note) if abs(y - middle) <= reach and y < viewport.drums.top else None
