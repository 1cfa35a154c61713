"""Draws a tune's notes on a grid of time and pitch."""

from collections.abc import Mapping

import pygame
from pygame import Rect, Surface

from pillbox_tools.edit.documents import notes as editing
from pillbox_tools.edit.documents.composer import Composer
from pillbox_tools.edit.documents.notes import DRUMS, WHOLE, Key, Note, name_of
from pillbox_tools.edit.views import look
from pillbox_tools.edit.views.roll_mouse import FLAG_WIDTH
from pillbox_tools.edit.views.roll_viewport import DRUM_ROW, KEYS_WIDTH, RollViewport

TRACK_COLORS = (look.ACCENT, (104, 168, 244), look.GOOD, (196, 140, 240))

_SHARP_ROW = (16, 18, 24)
_WHITE_ROW = (26, 29, 38)
_SELECTED = (22, 24, 34)  # is added to what is there
_BEYOND_THE_END = (140, 140, 140)  # multiplies what is there
_FAINTNESS = 0.68
_BLACK_KEY_WIDTH = 18
_LEAST_SPACING = 6  # pixels between lines of the grid
_LEAST_NUMBER_SPACING = 30


class PianoRoll:
    def __init__(self, composer: Composer, viewport: RollViewport) -> None:
        self._composer = composer
        self._viewport = viewport

    def draw(self, surface: Surface, letters: Mapping[Key, str], playing_at: float | None) -> None:
        """`letters` has the key of the PC's keyboard that types each note."""
        composer, viewport = self._composer, self._viewport
        rows, end = viewport.rows, composer.tune.end
        look.card(surface, viewport.rect)
        self._draw_pitch_rows(surface, letters)
        self._draw_drum_rows(surface, letters)
        surface.set_clip(rows.union(viewport.ruler))
        self._draw_beats(surface)
        beyond = self._span(end, max(end, viewport.right))
        surface.fill(_BEYOND_THE_END, beyond.clip(rows), pygame.BLEND_RGB_MULT)
        if composer.selection:
            surface.fill(_SELECTED, self._span(*composer.selection), pygame.BLEND_RGB_ADD)
        for track in sorted(range(len(composer.tune.tracks)), key=composer.track.__eq__):
            self._draw_track(surface, track)
        surface.set_clip(rows.union(viewport.ruler).inflate(8, 0).move(-4, 0))
        if composer.tune.loop:
            self._draw_flag(surface, composer.tune.loop, look.GOOD, "loop")
        self._draw_flag(surface, end, look.WARNING, "end")
        self._draw_cursor(surface, composer.cursor, look.TEXT)
        if playing_at is not None:
            self._draw_cursor(surface, playing_at, look.WARNING)
        surface.set_clip(None)
        self._draw_scroll_bar(surface, end)

    def _span(self, start: float, end: float) -> Rect:
        """The part of the ruler and the rows that these times fill."""
        viewport = self._viewport
        area = viewport.rows.union(viewport.ruler)
        left, right = viewport.x_of(start), viewport.x_of(end)
        return Rect(left, area.top, right - left, area.height).clip(area)

    def _draw_pitch_rows(self, surface: Surface, letters: Mapping[Key, str]) -> None:
        viewport = self._viewport
        area, left, height = viewport.pitches, viewport.rect.left, viewport.row_height
        surface.set_clip(area.union(area.move(-KEYS_WIDTH, 0)))
        surface.fill(_SHARP_ROW, area)
        surface.fill(look.TEXT, (left, area.top, KEYS_WIDTH - 2, area.height))
        for pitch in viewport.pitches_in_sight:
            name, _ = name_of(pitch)
            row = Rect(area.left, viewport.y_of(pitch) - height // 2, area.width, height)
            if "#" in name:
                surface.fill(look.CARD, (left, row.top, _BLACK_KEY_WIDTH, height))
            else:
                surface.fill(_WHITE_ROW, row)
            if name in ("c", "f"):
                surface.fill(look.DIM, (left, row.bottom - 1, KEYS_WIDTH - 2, 1))
                line = (row.left, row.bottom - 1, row.width, 1)
                surface.fill(look.RAISED if name == "c" else _SHARP_ROW, line)
        for pitch in viewport.pitches_in_sight:
            (name, octave), y = name_of(pitch), viewport.y_of(pitch)
            if name == "c":
                look.write(surface, f"C{octave}", look.WELL, 11, midright=(area.left - 4, y - 1))
            if pitch in letters and height >= 7:
                color, x = (look.TEXT, 9) if "#" in name else (look.FAINT, _BLACK_KEY_WIDTH + 6)
                look.write(surface, letters[pitch], color, 10, "bold", center=(left + x, y))

    def _draw_drum_rows(self, surface: Surface, letters: Mapping[Key, str]) -> None:
        viewport = self._viewport
        area = viewport.drums
        surface.set_clip(None)
        for index, drum in enumerate(DRUMS):
            y = viewport.y_of(drum)
            row = (area.left, y - DRUM_ROW // 2, area.width, DRUM_ROW)
            surface.fill(_SHARP_ROW if index % 2 else _WHITE_ROW, row)
            look.write(surface, drum, size=10, midright=(area.left - 3, y))
            letter = letters.get(drum, "")
            look.write(surface, letter, look.DIM, 10, "bold", center=(viewport.rect.left + 7, y))

    def _draw_beats(self, surface: Surface) -> None:
        viewport = self._viewport
        rows = viewport.rows
        lines = ((self._composer.step, look.CARD), (WHOLE // 4, look.RAISED), (WHOLE, look.FAINT))
        for every, color in lines:
            if every / viewport.per_pixel >= _LEAST_SPACING:
                for count in range(int(viewport.left / every), int(viewport.right / every) + 1):
                    surface.fill(color, (viewport.x_of(count * every), rows.top, 1, rows.height))
        bars = 1
        while bars * WHOLE / viewport.per_pixel < _LEAST_NUMBER_SPACING:
            bars *= 2
        first = int(viewport.left / WHOLE) // bars * bars
        for bar in range(first, int(viewport.right / WHOLE) + 1, bars):
            corner = (viewport.x_of(bar * WHOLE) + 7, viewport.ruler.top + 3)
            look.write(surface, str(bar + 1), look.DIM, 12, topleft=corner)

    def _draw_track(self, surface: Surface, track: int) -> None:
        composer, viewport = self._composer, self._viewport
        color = pygame.Color(TRACK_COLORS[track])
        if track != composer.track:
            color = color.lerp(_WHITE_ROW, _FAINTNESS)
        first, last = composer.selection or (0, 0) if track == composer.track else (0, 0)
        left, right = viewport.left, viewport.right
        for start, note in editing.timed(composer.tune.tracks[track]):
            if start > right:
                break
            if note.key and start + note.length > left:
                is_selected = first <= start + note.length // 2 < last
                self._draw_note(surface, start, note, color, is_selected)

    def _draw_note(
        self, surface: Surface, start: int, note: Note, color: pygame.Color, is_selected: bool
    ) -> None:
        viewport = self._viewport
        surface.set_clip(viewport.drums if note.drum else viewport.pitches)
        left = viewport.x_of(start) + 1
        right = viewport.x_of(start + note.length) - 1
        right = max(left, right - 1 if right - left > 4 else right)  # so that equal notes part
        half = max(1, (DRUM_ROW if note.drum else viewport.row_height) // 2 - 1)
        first = viewport.y_of(note.key)
        last = viewport.y_of(note.slide_to) if note.pitch else first
        corners = [(left, first - half), (right, last - half)]
        corners += [(right, last + half), (left, first + half)]
        pygame.draw.polygon(surface, color, corners, 2 if note.noise else 0)
        if is_selected:
            pygame.draw.polygon(surface, look.TEXT, corners, 1)

    def _draw_flag(self, surface: Surface, time: int, color: look.Color, label: str) -> None:
        x, rows = self._viewport.x_of(time), self._viewport.rows
        if rows.left <= x <= rows.right:
            pygame.draw.line(surface, color, (x, rows.top), (x, rows.bottom))
            flag = Rect(0, 0, FLAG_WIDTH, 17).move_to(midbottom=(x, rows.top - 1))
            look.card(surface, flag, color, 4)
            look.write(surface, label, look.WELL, 11, center=flag.center)

    def _draw_cursor(self, surface: Surface, time: float, color: look.Color) -> None:
        x, rows = self._viewport.x_of(time), self._viewport.rows
        if rows.left <= x <= rows.right:
            pygame.draw.line(surface, color, (x, rows.top), (x, rows.bottom))
            top = rows.top - 8
            pygame.draw.polygon(surface, color, [(x - 5, top), (x + 5, top), (x, rows.top)])

    def _draw_scroll_bar(self, surface: Surface, end: int) -> None:
        viewport = self._viewport
        scale = viewport.bar.width / max(end, viewport.right)
        width = max(8, (viewport.right - viewport.left) * scale)
        handle = Rect(viewport.left * scale, 4, width, 6).move(viewport.bar.topleft)
        if handle.width < viewport.bar.width - 1:
            pygame.draw.rect(surface, look.DIM, handle.clamp(viewport.bar), border_radius=2)
