"""The editor of music and effects: a piano roll, and presets with sliders."""

import random
from collections.abc import Hashable
from functools import partial

import pygame
from pillbox._notation import UNITS_PER_SECOND
from pygame import Rect, Surface

from pillbox_tools.edit.documents import notes as editing
from pillbox_tools.edit.documents.effect_recipes import PRESETS, RANGES, Recipe
from pillbox_tools.edit.documents.listing import Entry
from pillbox_tools.edit.documents.notes import MILLISECOND, Note
from pillbox_tools.edit.documents.tune_document import TuneDocument
from pillbox_tools.edit.documents.tune_text import name_of
from pillbox_tools.edit.views import look
from pillbox_tools.edit.views.piano_roll import PianoRoll
from pillbox_tools.edit.views.toolkit import Row, shortcut_of
from pillbox_tools.edit.views.view import Desk, View

_DIVISIONS = {"1/4": 4, "1/8": 8, "1/16": 16, "1/12": 12, "Free": 0}
_HINTS = {
    "listen": "Click a key to hear it. Small buzzers are faint below C5",
    "cursor": "Click to choose where playing starts. The wheel here, or Left and Right, move along",
    "end": "Drag to make the tune longer or shorter. Music loops here",
    "add": "Click to add a note, and drag to lengthen it. There is one voice, so no chords",
    "move": "Drag to move the note. With Shift, drag up or down for a slide. Right button erases",
    "scroll": "Drag to move along the tune",
    "stretch": "Drag to change the note's length",
}
_SLIDER_HINTS = {
    "pitch": "how high it starts",
    "length": "in milliseconds",
    "sweep": "how many semitones it rises or falls",
    "wobble": "how far it trills, in semitones",
}
_PANEL_HEIGHT = 104
_SCROLL = 42
_LONGEST_SAMPLE = 300 * MILLISECOND


class TuneView(View[TuneDocument]):
    keys = (
        ("Right button", "Erase notes"),
        ("Shift+Drag", "Make a note slide"),
        ("Up, Down", "Move the chosen note"),
        ("Delete", "Erase the chosen note"),
        ("Wheel", "Scroll; with Shift, sideways"),
        ("Ctrl+Wheel", "Zoom"),
    )

    def __init__(self, desk: Desk, entry: Entry, document: TuneDocument) -> None:
        super().__init__(desk, entry, document)
        self.roll = PianoRoll(self._hear)
        self.playing = self.looping = False
        self.load(document)
        is_short = self.roll.end <= 1.5 * UNITS_PER_SECOND
        self.with_presets = self.can_edit() and (is_short or document.recipe is not None)
        self.roll.division = 0 if is_short else 8
        self._chance = random.Random()
        self._unheard = False  # a slider has moved, and has yet to be let go

    @property
    def busy(self) -> bool:
        return self.roll.busy

    def load(self, document: TuneDocument) -> None:
        is_another_effect = document.recipe != self.document.recipe
        self.document, self.roll.tempo = document, document.tempo
        self.roll.load(document.notes)
        if is_another_effect:
            self.roll.fit()

    def arrange(self, area: Rect) -> None:
        self.area, self.playing = area, False
        top = area.top + look.BUTTON + look.GAP
        below = (_PANEL_HEIGHT + look.GAP) * self.with_presets
        self.roll.arrange(Rect(area.left, top, area.width, area.bottom - below - top))
        self._arrange_tools(area)
        if self.with_presets:
            self._panel = Rect(area.left, area.bottom - _PANEL_HEIGHT, area.width, _PANEL_HEIGHT)
            self._arrange_presets(self._panel.inflate(-24, -24))

    def handle(self, event: pygame.Event) -> None:
        roll, mouse, modifiers = self.roll, self.desk.mouse, self.desk.modifiers
        over = roll.rect.collidepoint(mouse)
        match event.type:
            case pygame.MOUSEBUTTONDOWN if over and event.button in (1, 3) and not self.busy:
                action = "erase" if event.button == pygame.BUTTON_RIGHT else roll.action_at(mouse)
                if action in ("move", "stretch") and modifiers & pygame.KMOD_SHIFT:
                    action = "slide"
                if self.can_edit() or action in ("listen", "cursor", "scroll"):
                    roll.press(mouse, action)
            case pygame.MOUSEMOTION if event.buttons[1]:
                roll.scroll(-event.rel[0], event.rel[1])
            case pygame.MOUSEMOTION:
                roll.drag(mouse)
            case pygame.MOUSEBUTTONUP | pygame.WINDOWFOCUSLOST if self.busy:
                roll.release()
                if roll.notes != self.document.notes:
                    self._store(roll.notes)
            case pygame.MOUSEWHEEL if over and modifiers & (pygame.KMOD_CTRL | pygame.KMOD_GUI):
                roll.zoom_by(event.y, mouse[0])
            case pygame.MOUSEWHEEL if over and (
                modifiers & pygame.KMOD_SHIFT or roll.is_on_ruler(mouse)
            ):
                roll.scroll((event.precise_x - event.precise_y) * _SCROLL, 0)
            case pygame.MOUSEWHEEL if over:
                roll.scroll(event.precise_x * _SCROLL, event.precise_y * _SCROLL)
            case pygame.KEYDOWN if not self.busy:
                self._key(shortcut_of(event))

    def draw(self, surface: Surface) -> None:
        handles = (slider.element.sliding_button for slider in self.desk.widgets.sliders)
        if self._unheard and not any(handle and handle.held for handle in handles):
            self._play_effect()
        if self.playing and self.desk.audition.position is None:
            self.playing = False
            if self.looping:
                self._play(0)
        seconds = self.desk.audition.position if self.playing else None
        playing_at = None if seconds is None else seconds * UNITS_PER_SECOND
        if playing_at is not None:
            self.roll.follow(playing_at)
        self.roll.draw(surface, playing_at)
        if self.with_presets:
            look.card(surface, self._panel)

    def hint(self) -> tuple[str, str]:
        mouse, length = self.desk.mouse, f"{self.roll.end / UNITS_PER_SECOND:.2f} s"
        if not self.roll.rect.collidepoint(mouse):
            return "Space plays it", length
        time, pitch = self.roll.place_at(mouse)
        name = "{}{}".format(*name_of(pitch)).upper()
        hint = _HINTS[self.roll.action_at(mouse)] * self.can_edit()
        return hint, f"{name}  at  {time / UNITS_PER_SECOND:.2f} of {length}"

    def _arrange_tools(self, area: Rect) -> None:
        row, widgets, roll = Row(area.topleft), self.desk.widgets, self.roll
        button = partial(widgets.button, enabled=self.can_edit)
        widgets.button(
            row.take(44),
            "Play",
            self._play_or_stop,
            "or stop. It sounds as it will on the console",
            key="space",
            picture="play",
            selected=lambda: self.playing,
        )
        widgets.button(
            row.take(),
            "Loop",
            lambda: setattr(self, "looping", not self.looping),
            "plays it over and over, as sound.play_music does",
            key="l",
            picture="loop",
            selected=lambda: self.looping,
        )
        row.skip()
        for digit, (name, division) in enumerate(_DIVISIONS.items(), 1):
            button(
                row.take(40),
                name,
                partial(setattr, roll, "division", division),
                "the length of new notes, and the step to which all snap",
                key=str(digit),
                selected=partial(lambda division: roll.division == division, division),
            )
        row.skip()
        hint = "makes new notes and the chosen one hiss, for drums and explosions"
        button(row.take(54), "Noise", self._toggle_noise, hint, key="n", selected=self._is_noise)
        hint = "makes a jump, a coin or an explosion in place of these notes"
        presets, shown = self._toggle_presets, lambda: self.with_presets
        button(row.take(62), "Effects", presets, hint, key="e", selected=shown)
        row.skip()
        zooms = Row((area.right - 3 * look.BUTTON - 6, area.top))
        if self.can_edit():
            widgets.slider(
                row.take(min(200, zooms.x - row.x - 12)),
                "Tempo",
                (40, 240),
                lambda: self.document.tempo,
                self._set_tempo,
                "quarter notes a minute",
            )
        for name, key, picture, action in (
            ("Zoom out", "-", "zoom_out", partial(roll.zoom_by, -1)),
            ("Zoom in", "+", "zoom_in", partial(roll.zoom_by, 1)),
            ("Show all", "0", "fit", partial(roll.fit)),
        ):
            widgets.button(zooms.take(), name, action, key=key, picture=picture)

    def _arrange_presets(self, inner: Rect) -> None:
        row, widgets = Row(inner.topleft), self.desk.widgets
        for name, recipe in PRESETS.items():
            widgets.button(
                row.take(88),
                name.title(),
                partial(self._make, recipe),
                "puts this effect in place of the notes",
                selected=partial(self._is_made_from, name),
            )
        vary = Rect(inner.right - 88, inner.top, 88, look.BUTTON)
        hint, chosen = "another of this kind. Undo goes back", self._has_recipe
        widgets.button(vary, "Vary", self._vary, hint, key="v", enabled=chosen)
        row = Row((inner.left, inner.bottom - look.BUTTON))
        for name, limits in RANGES.items():
            place = row.take((inner.width - 3 * 20) // len(RANGES))
            read, write = partial(self._value_of, name), partial(self._slide, name)
            widgets.slider(place, name.title(), limits, read, write, _SLIDER_HINTS[name], chosen)
            row.skip(17)

    @property
    def _recipe(self) -> Recipe:
        return self.document.recipe or PRESETS["jump"]

    def _has_recipe(self) -> bool:
        return self.document.recipe is not None

    def _value_of(self, name: str) -> int:
        return int(getattr(self._recipe, name))

    def _is_made_from(self, preset: str) -> bool:
        return self.document.recipe is not None and self.document.recipe.preset == preset

    def _set_tempo(self, tempo: int) -> None:
        self.apply(self.document.with_tempo(tempo), gesture=self.desk.widgets.gesture)

    def _slide(self, name: str, value: int) -> None:
        self._make(self._recipe.with_values(**{name: value}), self.desk.widgets.gesture)

    def _vary(self) -> None:
        self._make(self._recipe.varied(self._chance))

    def _make(self, recipe: Recipe, gesture: Hashable = None) -> None:
        self.apply(self.document.with_effect(recipe), gesture=gesture)
        self._unheard = True

    def _play_effect(self) -> None:
        self._unheard = False
        self._play(0)

    def _toggle_presets(self) -> None:
        self.with_presets = not self.with_presets
        self.desk.arrange()

    def _is_noise(self) -> bool:
        chosen = self.roll.chosen_note()
        return chosen[1].noise if chosen else self.roll.noise

    def _toggle_noise(self) -> None:
        self.roll.noise = not self._is_noise()
        if chosen := self.roll.chosen_note():
            self._replace(chosen[0], chosen[1]._replace(noise=self.roll.noise))

    def _key(self, key: str) -> None:
        chosen = self.roll.chosen_note()
        if key in ("left", "right"):
            self.roll.scroll(_SCROLL * (1 if key == "right" else -1), 0)
        elif key in ("up", "down"):
            step = 1 if key == "up" else -1
            if chosen:
                self._replace(chosen[0], chosen[1].moved(step))
            else:
                self.roll.scroll(0, step * _SCROLL)
        elif key == "delete" and chosen:
            self._replace(chosen[0], Note(chosen[1].length))
        elif key == "escape":
            self.roll.chosen = None

    def _replace(self, start: int, note: Note) -> None:
        self._store(editing.placed(self.document.notes, start, note))
        self._hear(note)

    def _store(self, notes: list[Note]) -> None:
        """If the change is refused, the roll goes back to what the file holds."""
        try:
            self.apply(self.document.with_notes(notes))
        finally:
            self.load(self.document)
        if self.playing and (seconds := self.desk.audition.position):
            self._play(seconds)

    def _hear(self, note: Note) -> None:
        if not self.playing:
            sample = note._replace(length=min(note.length, _LONGEST_SAMPLE))
            self.desk.audition.play([sample], self.document.transpose)

    def _play_or_stop(self) -> None:
        if self.playing:
            self.playing = False
            self.desk.audition.stop()
        else:
            self._play(self.roll.cursor / UNITS_PER_SECOND * (self.roll.cursor < self.roll.end))

    def _play(self, seconds: float) -> None:
        self.desk.audition.play(self.document.notes, self.document.transpose, seconds)
        self.playing = True
