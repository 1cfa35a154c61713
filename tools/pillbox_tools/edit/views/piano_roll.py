"""Notes on a grid of time and pitch, and what the mouse does to them."""

import bisect
import math
from collections.abc import Callable
from typing import NamedTuple

import pygame
from pygame import Rect, Surface

from pillbox import _notation
from pillbox_tools.edit.documents import notes as editing
from pillbox_tools.edit.documents.notes import HIGHEST, LOWEST, MILLISECOND, Note
from pillbox_tools.edit.documents.tune_text import name_of
from pillbox_tools.edit.views import look

_KEYS = 44
_RULER = 22
_GRIP = 7
_ROW_HEIGHTS = (5, 14)
_SHARP_ROW = (16, 18, 24)
_WHITE_ROW = (26, 29, 38)
_TIME_ZOOMS = (100, 200_000)  # units to a pixel


class _Drag(NamedTuple):
    action: str  # "add", "move", "stretch", "slide", "erase", "end" or "scroll"
    beneath: list[Note]  # the tune without the note
    start: int = 0
    note: Note = Note(0)
    pressed_at: tuple[int, int] = (0, 0)  # the time and the pitch


class PianoRoll:
    """`notes` shows each drag as it is made. Its owner stores them when the drag ends."""

    def __init__(self, hear: Callable[[Note], None]) -> None:
        self.notes: list[Note] = []
        self.tempo = 120
        self.division = 8  # of a whole note, to which times snap. 0 snaps to 10 ms
        self.noise = False
        self.chosen: int | None = None  # the start of the selected note
        self.cursor = 0  # where playing starts
        self.rect = self._grid = Rect()
        self._hear = hear
        self._starts: list[int] = []
        self._drag: _Drag | None = None
        self._left = 0.0  # the time at the left edge
        self._per_pixel = 4000.0
        self._bottom = 60.0  # the pitch at the bottom edge
        self._row = _ROW_HEIGHTS[1]

    @property
    def busy(self) -> bool:
        return self._drag is not None

    @property
    def end(self) -> int:
        return self._starts[-1] + self.notes[-1].length

    @property
    def step(self) -> float:
        return self._whole / self.division if self.division else 10 * MILLISECOND

    def load(self, notes: list[Note]) -> None:
        self.notes, self._starts = notes, [at for at, _ in editing.timed(notes)]

    def arrange(self, rect: Rect) -> None:
        if rect != self.rect:
            self.rect = rect
            self._grid = Rect(rect.x + _KEYS, rect.y + _RULER, rect.w - _KEYS, rect.h - _RULER)
            self.fit(longest=4 * self._whole)

    def fit(self, longest: float = float("inf")) -> None:
        pitches = [end for note in self.notes if note.pitch for end in note[1:3]] or [72, 84]
        rows = max(pitches) - min(pitches) + 5
        self._row = max(_ROW_HEIGHTS[0], min(self._grid.height // rows, _ROW_HEIGHTS[1]))
        self._bottom = (min(pitches) + max(pitches) + 1 - self._grid.height / self._row) / 2
        shown = max(min(self.end, longest) * 1.25, 400 * MILLISECOND)  # with room to go on
        self._left, self._per_pixel = 0, min(shown / self._grid.width, _TIME_ZOOMS[1])
        self.scroll(0, 0)

    def scroll(self, across: float, up: float) -> None:
        self._left = max(0, min(self._left + across * self._per_pixel, self.end))
        highest = HIGHEST + 1 - self._grid.height / self._row
        self._bottom = max(LOWEST, min(self._bottom + up / self._row, highest))

    def zoom_by(self, steps: int, x: int | None = None) -> None:
        along = 0 if x is None else x - self._grid.left
        time = self._left + along * self._per_pixel
        self._per_pixel = pygame.math.clamp(self._per_pixel / 1.4**steps, *_TIME_ZOOMS)
        self._left = max(0, time - along * self._per_pixel)

    def follow(self, time: float) -> None:
        if not self._grid.left <= self.x_of(time) < self._grid.right and not self.busy:
            self._left = time

    def x_of(self, time: float) -> int:
        return self._grid.left + round((time - self._left) / self._per_pixel)

    def y_of(self, pitch: int) -> int:
        """The middle of its row."""
        return self._grid.bottom - round((pitch + 0.5 - self._bottom) * self._row)

    def place_at(self, position: tuple[int, int]) -> tuple[int, int]:
        """The time and the pitch."""
        time = self._left + (position[0] - self._grid.left) * self._per_pixel
        pitch = int(self._bottom + (self._grid.bottom - position[1]) / self._row)
        return max(0, round(time)), max(LOWEST, min(pitch, HIGHEST))

    def chosen_note(self) -> tuple[int, Note] | None:
        if self.chosen is not None:
            index = bisect.bisect(self._starts, self.chosen + MILLISECOND) - 1
            if self.notes[index].pitch and self.chosen - self._starts[index] < MILLISECOND:
                return self._starts[index], self.notes[index]
        return None

    def action_at(self, position: tuple[int, int]) -> str:
        """What a press of the left button would begin."""
        if position[0] < self._grid.left:
            return "listen"
        if self.is_on_ruler(position):
            return "end" if abs(position[0] - self.x_of(self.end)) <= 2 * _GRIP else "cursor"
        if position[1] >= self._grid.bottom - 12 and self._has_bar:
            return "scroll"
        if found := self._note_at(position):
            left, right = self.x_of(found[0]), self.x_of(found[0] + found[1].length)
            return "stretch" if right - position[0] <= min(_GRIP, (right - left) // 3) else "move"
        return "add"

    def press(self, position: tuple[int, int], action: str) -> None:
        time, pitch = pressed_at = self.place_at(position)
        found = self._note_at(position)
        if action == "listen":
            self._hear(Note(200 * MILLISECOND, pitch, pitch, self.noise))
        elif action == "cursor":
            self.cursor = min(self._snapped(time - self.step / 2), self.end)
        elif action in ("erase", "end", "scroll"):
            self._drag = _Drag(action, self.notes)
        else:
            beneath = self.notes
            if found:
                start, note = found
                beneath = editing.placed(self.notes, start, Note(note.length))
            else:
                start = self._snapped(time - self.step / 2)
                note = Note(round(self.step), pitch, pitch, self.noise)
            self._drag = _Drag(action, beneath, start, note, pressed_at)
            self._hear(note)
        self.drag(position)

    def drag(self, position: tuple[int, int]) -> None:
        if not (drag := self._drag):
            return
        time, pitch = self.place_at(position)
        start, note, before = drag.start, drag.note, self.chosen_note()
        if drag.action == "scroll":
            share = (position[0] - self._grid.left) / self._grid.width
            self._left = share * self.end - self._seen / 2
            self.scroll(0, 0)
            return
        if drag.action == "end":
            self.load(editing.ended_at(drag.beneath, max(self._snapped(time), round(self.step))))
            return
        if drag.action == "erase":
            if found := self._note_at(position):
                self.load(editing.placed(self.notes, found[0], Note(found[1].length)))
            return
        if drag.action == "move":
            start = max(0, start + self._snapped(time - drag.pressed_at[0]))
            note = note.moved(pitch - drag.pressed_at[1])
        elif drag.action == "slide":
            note = note._replace(slide_to=pitch)
        elif drag.action == "add":
            length = self._snapped(time - start + self.step / 2)
            note = note._replace(length=max(length, round(self.step)))
        elif (time, pitch) != drag.pressed_at:
            note = note._replace(length=max(self._snapped(time - start), round(self.step)))
        note = note._replace(length=min(note.length, _notation.LONGEST_STEP - MILLISECOND))
        self.load(self._filled_out(editing.placed(drag.beneath, start, note), drag.beneath))
        self.chosen = start
        if before and before[1][1:] != note[1:] and (time, pitch) != drag.pressed_at:
            self._hear(note)

    def release(self) -> None:
        self._drag = None

    def is_on_ruler(self, position: tuple[int, int]) -> bool:
        return position[1] < self._grid.top

    def draw(self, surface: Surface, playing_at: float | None) -> None:
        look.card(surface, self.rect)
        self._draw_rows(surface)
        surface.set_clip(self._grid.union(self._grid.move(0, -_RULER)))
        self._draw_beats(surface)
        end = self.x_of(self.end)
        beyond = Rect(end, self._grid.top, self._grid.right - end, self._grid.height)
        surface.fill((140, 140, 140), beyond.clip(self._grid), pygame.BLEND_RGB_MULT)
        self._draw_marker(surface, end, look.WARNING, "end")
        time = self.cursor if playing_at is None else playing_at
        self._draw_marker(surface, self.x_of(time), look.TEXT, "")
        surface.set_clip(self._grid)
        first = max(0, bisect.bisect(self._starts, self._left) - 1)
        last = bisect.bisect(self._starts, self._left + self._seen)
        chosen = self.chosen_note()
        for each in zip(self._starts[first:last], self.notes[first:last], strict=True):
            if each[1].pitch:
                self._draw_note(surface, *each, is_chosen=each == chosen)
        if self._has_bar:
            seen = self._seen
            scale = self._grid.width / max(self.end, self._left + seen)
            mark = Rect(self._left * scale, self._grid.height - 8, max(8, seen * scale), 6)
            pygame.draw.rect(surface, look.DIM, mark.move(self._grid.topleft), border_radius=2)
        surface.set_clip(None)

    @property
    def _seen(self) -> float:
        return self._grid.width * self._per_pixel

    @property
    def _has_bar(self) -> bool:
        return self._left > 0 or self._seen < self.end

    @property
    def _whole(self) -> float:
        return _notation.WHOLE_NOTE / self.tempo

    def _filled_out(self, notes: list[Note], before: list[Note]) -> list[Note]:
        """Music of whole bars grows by whole bars, so that it still loops in time."""
        old, new = (editing.duration(each) / self._whole for each in (before, notes))
        slack = MILLISECOND / self._whole
        if self.division and new > old and abs(old - round(old)) < slack:
            return editing.ended_at(notes, round(math.ceil(new - slack) * self._whole))
        return notes

    def _snapped(self, time: float) -> int:
        return round(int((time + self.step / 2) // self.step) * self.step)

    def _note_at(self, position: tuple[int, int]) -> tuple[int, Note] | None:
        time, _ = self.place_at(position)
        index = bisect.bisect(self._starts, time) - 1
        start, note = self._starts[index], self.notes[index]
        share = (time - start) / note.length
        y = pygame.math.lerp(self.y_of(note.pitch), self.y_of(note.slide_to), share)
        reach = self._row / 2 + 4 * (note.slide_to != note.pitch)
        return (start, note) if note.pitch and share < 1 and abs(position[1] - y) <= reach else None

    def _draw_rows(self, surface: Surface) -> None:
        grid = self._grid
        surface.set_clip(grid.union(grid.move(-_KEYS, 0)))
        surface.fill(_SHARP_ROW, grid)
        surface.fill(look.TEXT, (self.rect.left, grid.top, _KEYS - 2, grid.height))
        pitches = range(int(self._bottom), int(self._bottom + grid.height / self._row) + 1)
        for pitch in pitches:
            name, _ = name_of(pitch)
            row = Rect(grid.left, self.y_of(pitch) - self._row // 2, grid.width, self._row)
            if "#" in name:
                surface.fill(look.CARD, (self.rect.left, row.top, _KEYS // 2, row.height))
            else:
                surface.fill(_WHITE_ROW, row)
            if name in ("c", "f"):
                surface.fill(look.DIM, (self.rect.left, row.bottom - 1, _KEYS - 2, 1))
                surface.fill(
                    look.RAISED if name == "c" else _SHARP_ROW, row.move(0, row.h - 1).clip(row)
                )
        for pitch in pitches:
            if pitch % 12 == 0:
                corner = (grid.left - 4, self.y_of(pitch) + self._row // 2)
                look.write(surface, f"C{name_of(pitch)[1]}", look.WELL, 11, bottomright=corner)

    def _draw_beats(self, surface: Surface) -> None:
        grid = self._grid
        lines = ((self.step, look.CARD), (self._whole / 4, look.RAISED), (self._whole, look.FAINT))
        for every, color in lines:
            width = every / self._per_pixel
            first = int(self._left / every)
            for count in range(first, first + int(grid.width / width) + 2) if width >= 6 else ():
                x = self.x_of(count * every)
                pygame.draw.line(surface, color, (x, grid.top), (x, grid.bottom))
                if color is look.FAINT and width >= 30:
                    look.write(
                        surface, str(count + 1), look.DIM, 12, topleft=(x + 8, self.rect.y + 3)
                    )

    def _draw_marker(self, surface: Surface, x: int, color: look.Color, label: str) -> None:
        top = self._grid.top
        pygame.draw.line(surface, color, (x, top), (x, self._grid.bottom))
        if label:
            flag = Rect(x - 2 * _GRIP, top - 18, 4 * _GRIP, 17)
            look.card(surface, flag, color, 4)
            look.write(surface, label, look.WELL, 11, center=flag.center)
        else:
            pygame.draw.polygon(surface, color, [(x - 5, top - 8), (x + 5, top - 8), (x, top)])

    def _draw_note(self, surface: Surface, start: int, note: Note, is_chosen: bool) -> None:
        left = self.x_of(start) + 1
        right, half = max(left, self.x_of(start + note.length) - 2), self._row // 2 - 1
        first, last = self.y_of(note.pitch), self.y_of(note.slide_to)
        corners = [(left, first - half), (right, last - half)]
        corners += [(right, last + half), (left, first + half)]
        pygame.draw.polygon(surface, look.GOOD if note.noise else look.ACCENT, corners)
        if is_chosen:
            pygame.draw.polygon(surface, look.TEXT, corners, 2)
