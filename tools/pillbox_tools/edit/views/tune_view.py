"""The editor of music and effects."""

import itertools
from collections.abc import Callable, Hashable
from typing import Any

import pygame
from pygame import Rect, Surface

from pillbox_tools.edit.documents import notes as editing
from pillbox_tools.edit.documents.composer import Composer
from pillbox_tools.edit.documents.history import Changes
from pillbox_tools.edit.documents.listing import Entry
from pillbox_tools.edit.documents.notes import DRUMS, HIGHEST, SLACK, WHOLE, Key, Note, name_of
from pillbox_tools.edit.documents.tune_document import TuneDocument
from pillbox_tools.edit.views.keys import CTRL, place_of, shortcut_of
from pillbox_tools.edit.views.piano_roll import PianoRoll
from pillbox_tools.edit.views.roll_mouse import HINTS, RollMouse
from pillbox_tools.edit.views.roll_viewport import RollViewport
from pillbox_tools.edit.views.tune_controls import TuneControls
from pillbox_tools.edit.views.tune_player import TunePlayer
from pillbox_tools.edit.views.view import Context, View

# These keys go by their places, which are named as on a US keyboard.
_PIANO_KEYS = "awsedftgyhujkolp;"
_DRUM_KEYS = "vbnm,"
_REST, _HOLD = "r", "c"
_OCTAVE_KEYS = {"z": -1, "x": 1}

_SCROLL = 42
_EDGE_SCROLL = 14
_FIRST_BARS = 4  # in sight when a tune is opened
_LONGEST_EFFECT_MS = 1500


class TuneView(View[TuneDocument]):
    keys = (
        ("A S D F G H J K", "White notes, from C"),
        ("W E T Y U", "Black notes"),
        ("V B N M ,", "Drums"),
        ("Z, X", "An octave down, or up"),
        ("R", "A rest"),
        ("C", "Hold the last note for longer"),
        ("Left, Right", "Move; with Ctrl, by bars"),
        ("Home, End", "Go to the start, or the end"),
        ("Shift+Arrows", "Select, or move an octave"),
        ("Ctrl+A", "Select the whole track"),
        ("Delete", "Erase the selection, or a note"),
        ("Backspace", "Erase the note before"),
        ("Shift+Drag", "Select, or make a note slide"),
        ("Wheel", "Scroll; with Shift, sideways"),
        ("Ctrl+Wheel", "Zoom"),
    )

    def __init__(self, context: Context, entry: Entry, document: TuneDocument) -> None:
        super().__init__(context, entry, document)
        self.composer, self.viewport = Composer(document.tune), RollViewport()
        self.player = TunePlayer(context.playback, document)
        self.octave = 5  # of the first piano key
        self._roll = PianoRoll(self.composer, self.viewport)
        self._mouse = RollMouse(self.composer, self.viewport, self.player.play_note)
        self._is_own_change = False
        self._held_key = ""
        self._played_to: float | None = None
        self._before_slide: tuple[Hashable, TuneDocument] = (None, document)
        is_short = document.tune.end <= editing.milliseconds(_LONGEST_EFFECT_MS, document.tempo)
        self.composer.division = 0 if is_short else 8
        is_effect = self.can_edit() and document.recipe is not None
        self._controls = TuneControls(self, "Effects" if is_effect else "")

    @property
    def busy(self) -> bool:
        return self._mouse.busy

    def load(self, document: TuneDocument) -> None:
        is_another_effect = document.recipe and document.recipe != self.document.recipe
        self.document = document
        self.player.load(document)
        if self._is_own_change:
            self.composer.load(document.tune)
        else:
            track = self.composer.track
            self.composer.go_to_change(document.tune)
            self.viewport.reveal_time(self.composer.cursor)
            if track != self.composer.track:
                self._show_track()
        if is_another_effect:
            self.composer.move_to(0)
            self.show_all()

    def arrange(self, area: Rect) -> None:
        is_first, self.area = not self.area, area
        place, old = self._controls.arrange(area), self.viewport.rect
        self.viewport.arrange(place)
        if is_first:
            self._fit_time(min(self.composer.tune.end, _FIRST_BARS * WHOLE))
            self._show_track()
        elif place != old:
            self._fit_pitches()

    def type_key(self, event: pygame.Event) -> bool:
        place = place_of(event)
        if event.type == pygame.KEYUP and place == self._held_key:
            self._held_key = ""
        if event.type != pygame.KEYDOWN or event.mod & CTRL or not place or not self.can_edit():
            return False
        keys: dict[str, Key] = {letter: key for key, letter in self._letters.items()} | {_REST: 0}
        if place == self._held_key:
            pass  # the keyboard repeats it, which a piano does not
        elif place in keys:
            self._held_key = place if keys[place] else ""
            self._hear(self.edit(Composer.type, keys[place]))
        elif place == _HOLD:
            self.edit(Composer.hold)
        elif place in _OCTAVE_KEYS:
            self.octave = max(0, min(self.octave + _OCTAVE_KEYS[place], 8))
            for pitch in (self._first_pitch + len(_PIANO_KEYS) - 1, self._first_pitch):
                self.viewport.reveal_pitch(pitch)
        else:
            return False
        return True

    def handle(self, event: pygame.Event) -> None:
        mouse, modifiers = self.context.mouse, self.context.modifiers
        over, with_shift = self.viewport.rect.collidepoint(mouse), modifiers & pygame.KMOD_SHIFT
        match event.type:
            case pygame.MOUSEBUTTONDOWN if over and event.button in (1, 3) and not self.busy:
                self._mouse.press(mouse, event.button, bool(with_shift), self.can_edit())
            case pygame.MOUSEMOTION if event.buttons[1]:
                self._scroll(-event.rel[0], event.rel[1])
            case pygame.MOUSEMOTION:
                self._mouse.drag(mouse)
            case pygame.MOUSEBUTTONUP | pygame.WINDOWFOCUSLOST if self.busy:
                self._mouse.release()
                self._store()
            case pygame.MOUSEWHEEL if over and modifiers & CTRL:
                self.viewport.zoom(event.y, self.viewport.time_at(mouse[0]))
            case pygame.MOUSEWHEEL if over and (
                with_shift or not self.viewport.pitches.collidepoint(mouse)
            ):
                self._scroll((event.precise_x - event.precise_y) * _SCROLL, 0)
            case pygame.MOUSEWHEEL if over:
                self._scroll(event.precise_x * _SCROLL, event.precise_y * _SCROLL)
            case pygame.KEYDOWN if not self.busy:
                self._key(shortcut_of(event).replace("shift+", ""), bool(with_shift))

    def draw(self, surface: Surface) -> None:
        x, rows = self.context.mouse[0], self.viewport.rows
        if self._mouse.scrolls_at_edges and not rows.left <= x < rows.right - 8:
            self._scroll(_EDGE_SCROLL if x > rows.left else -_EDGE_SCROLL, 0)
            self._mouse.drag(self.context.mouse)
        self.player.update()
        before, time = self._played_to, self.player.time
        self._played_to = time
        if time is not None and before is None:
            self.viewport.reveal_time(time)
        elif time is not None and before is not None and not self.busy:
            self.viewport.follow(before, time)
        letters = self._letters if self.can_edit() else {}
        self._roll.draw(surface, {key: each.upper() for key, each in letters.items()}, time)
        self._controls.draw(surface)

    def hint(self) -> tuple[str, str]:
        composer, mouse = self.composer, self.context.mouse
        seconds = composer.tune.end / editing.milliseconds(1000, self.document.tempo)
        bar, within = divmod(composer.cursor + SLACK, WHOLE)
        place = f"bar {bar + 1}, beat {1 + (within - SLACK) * 4 / WHOLE:.3g}"
        if selection := composer.selection:
            place = f"{(selection[1] - selection[0]) * 4 / WHOLE:.4g} beats selected"
        place += f"  of  {seconds:.2f} s"
        hint = "Space plays it"
        if self.can_edit():
            hint += ". Type notes on the keys A to K, rests on R and drums on V to M. F1 has more"
        if self.viewport.rect.collidepoint(mouse):
            key = self.viewport.key_at(mouse[1])
            name = key if isinstance(key, str) else "{}{}".format(*name_of(key)).upper()
            place = f"{name}    {place}"
            hint = HINTS[self._mouse.action_at(mouse)] if self.can_edit() else hint
        return hint, place

    def edit(
        self, command: Callable[..., Any], *arguments: object, gesture: Hashable = None
    ) -> Any:
        """Runs one of the composer's commands, stores what it made, and gives its result."""
        selection = self.composer.anchor, self.composer.cursor
        result = command(self.composer, *arguments)
        try:
            self._store(gesture)
        except Exception:
            self.composer.select(*selection)
            raise
        if selection[1] != self.composer.cursor:
            self.viewport.reveal_time(self.composer.cursor)
        return result

    def play_or_stop(self) -> None:
        if self.player.is_playing:
            self.player.stop()
            self.viewport.reveal_time(self.composer.cursor)
        else:
            start = min(self.composer.anchor, self.composer.cursor)
            self.player.play(start if start < self.composer.tune.end - SLACK else 0)

    def zoom_by(self, steps: int) -> None:
        self.viewport.zoom(steps, self.composer.cursor)

    def show_all(self) -> None:
        self._fit_time(self.composer.tune.end)
        pitches = [
            pitch for each in self.composer.tune.tracks for pitch in editing.pitches_in(each)
        ]
        self.viewport.fit_pitches(pitches or [self._first_pitch, self._first_pitch + 12])

    def choose_track(self, track: int) -> None:
        self.composer.track = track
        self.composer.move_to(min(self.composer.anchor, self.composer.cursor))
        self._show_track()

    def add_track(self) -> None:
        self.edit(Composer.add_track)

    def remove_track(self) -> None:
        self._apply_own(lambda: self.document.without_track(self.composer.track))
        self._show_track()

    def set_tempo(self, tempo: int) -> None:
        """From the file as it was before the drag, which may pass through a later tempo."""
        gesture = self.context.widgets.gesture
        if self._before_slide[0] is not gesture:
            self._before_slide = gesture, self.document
        self._apply_own(lambda: self._before_slide[1].with_tempo(tempo), gesture)

    def set_volume(self, volume: int) -> None:
        self.edit(Composer.set_volume, volume, gesture=self.context.widgets.gesture)

    def set_instrument(self, name: str) -> None:
        self.edit(Composer.set_instrument, name)
        sample = Note(WHOLE // 4, instrument=self.composer.instrument)
        self.player.play_note(sample.on(self._first_pitch))

    def transpose(self, direction: int) -> None:
        semitones = 12 if self.context.modifiers & pygame.KMOD_SHIFT else 1
        self._hear(self.edit(Composer.transpose, direction * semitones))

    def copy(self) -> None:
        self.context.clipboard = self.composer.selected()
        self.context.notify("Copied")

    def cut(self) -> None:
        self.copy()
        self.edit(Composer.delete, 1)

    def paste(self) -> None:
        if isinstance(notes := self.context.clipboard, list):
            self.edit(Composer.paste, notes)
        else:
            self.context.notify("Copy part of a tune first")

    @property
    def _first_pitch(self) -> int:
        return 12 * (self.octave + 1)

    @property
    def _letters(self) -> dict[Key, str]:
        """The place of the key that types each note and drum."""
        pitches = range(self._first_pitch, HIGHEST + 1)
        return dict(
            [*zip(pitches, _PIANO_KEYS, strict=False), *zip(DRUMS, _DRUM_KEYS, strict=False)]
        )

    def _key(self, key: str, selecting: bool) -> None:
        composer = self.composer
        match key.removeprefix("ctrl+"):
            case "left" | "right" as name:
                stop = composer.next_stop(1 if name == "right" else -1, by_bars=name != key)
                composer.move_to(stop, selecting)
            case "home" | "end" as name:
                composer.move_to(0 if name == "home" else composer.tune.end, selecting)
            case "escape":
                composer.move_to(composer.cursor)
            case "a" if key == "ctrl+a":
                composer.select(composer.tune.end, 0)
                return
            case "space":
                self.player.play(0)
                return
            case "delete" | "backspace" as name if self.can_edit():
                self.edit(Composer.delete, 1 if name == "delete" else -1)
            case _:
                return
        self.viewport.reveal_time(composer.cursor)

    def _hear(self, note: Note | None) -> None:
        if note:
            self.player.play_note(note)
            if note.pitch:
                self.viewport.reveal_pitch(note.pitch)

    def _scroll(self, across: float, up: float) -> None:
        self.viewport.scroll(across, up, self.composer.tune.end)

    def _fit_time(self, length: int) -> None:
        """With room to go on."""
        is_empty = not any(note.key for notes in self.composer.tune.tracks for note in notes)
        self.viewport.fit_time(max(length * 1.1, _FIRST_BARS * WHOLE if is_empty else WHOLE / 5))

    def _show_track(self) -> None:
        """The piano keys move to its octave too."""
        pitches = sorted(editing.pitches_in(self.composer.notes))
        if pitches:
            self.octave = max(0, min(name_of(pitches[len(pitches) // 3])[1], 8))
        self._fit_pitches()

    def _fit_pitches(self) -> None:
        """Those of the chosen track, and of the others too if there is room."""
        own = editing.pitches_in(self.composer.notes) or [self._first_pitch, self._first_pitch + 12]
        every = own + editing.pitches_in([*itertools.chain(*self.composer.tune.tracks)])
        self.viewport.fit_pitches(every if self.viewport.has_room_for(every) else own)

    def _store(self, gesture: Hashable = None) -> None:
        if self.composer.tune != self.document.tune:
            self._apply_own(lambda: self.document.with_tune(self.composer.tune), gesture)

    def _apply_own(self, make: Callable[[], Changes], gesture: Hashable = None) -> None:
        """The cursor stays where it is. If the change is refused, the roll shows the file again."""
        self._is_own_change = True
        try:
            self.apply(make(), gesture=gesture)
        finally:
            self._is_own_change = False
            self.composer.load(self.document.tune)
