"""The buttons and sliders round the piano roll."""

from functools import partial
from typing import TYPE_CHECKING

from pygame import Rect, Surface

from pillbox_tools.edit.documents import notes as editing
from pillbox_tools.edit.documents.composer import Composer
from pillbox_tools.edit.documents.notes import INSTRUMENTS, MOST_TRACKS
from pillbox_tools.edit.views import look
from pillbox_tools.edit.views.effect_panel import EffectPanel
from pillbox_tools.edit.views.piano_roll import TRACK_COLORS
from pillbox_tools.edit.views.toolkit import Row

if TYPE_CHECKING:
    from pillbox_tools.edit.views.tune_view import TuneView

_DIVISIONS = {"1/1": 1, "1/2": 2, "1/4": 4, "1/8": 8, "1/16": 16, "1/12": 12, "Free": 0}
_ROW_HEIGHT = look.BUTTON + look.GAP
_PANEL_HEIGHT = 92
_SCOPE = "for the selection, or else the whole track"


class TuneControls:
    """`panel` is what is open below the roll: "Instruments", "Effects" or nothing."""

    def __init__(self, view: "TuneView", panel: str) -> None:
        self.panel = panel
        self._view = view
        self._composer, self._player = view.composer, view.player
        self._widgets = view.context.widgets
        self._button = partial(self._widgets.button, enabled=view.can_edit)
        self._effects = EffectPanel(view, partial(view.player.play, 0))
        self._track_places: list[Rect] = []
        self._panel_place = self._instrument_place = Rect()

    def arrange(self, area: Rect) -> Rect:
        """Gives the place that is left for the roll."""
        roll = Rect(
            area.left, area.top + 2 * _ROW_HEIGHT, area.width, area.height - 3 * _ROW_HEIGHT
        )
        self._arrange_playing(Row(area.topleft), area)
        self._arrange_tracks(Row((area.left, area.top + _ROW_HEIGHT)), area)
        self._arrange_editing(Row((area.left, area.bottom - look.BUTTON)), area)
        if self.panel:
            roll.height -= _PANEL_HEIGHT + look.GAP
            self._panel_place = Rect(area.left, roll.bottom + look.GAP, area.width, _PANEL_HEIGHT)
            arrange = (
                self._effects.arrange if self.panel == "Effects" else self._arrange_instruments
            )
            arrange(self._panel_place.inflate(-24, -20))
        return roll

    def draw(self, surface: Surface) -> None:
        self._effects.update()
        if self.panel:
            look.card(surface, self._panel_place)
        for track, place in enumerate(self._track_places[: len(self._composer.tune.tracks)]):
            color = TRACK_COLORS[track] if self._player.is_heard(track) else look.RAISED
            surface.fill(color, (place.left + 4, place.bottom + 2, place.width - 8, 3))
        instrument = self._composer.instrument
        name = editing.instrument_name(instrument).title() or "Custom"
        place = self._instrument_place
        look.write(surface, name, room=place.width, midleft=place.midleft)

    def _arrange_playing(self, row: Row, area: Rect) -> None:
        view, widgets, composer = self._view, self._widgets, self._composer
        widgets.button(
            row.place(40),
            "Play",
            view.play_or_stop,
            "from the cursor, or stop. Ctrl+Space plays from the start",
            key="space",
            picture="play",
            selected=lambda: self._player.is_playing,
        )
        hint = "plays it over and over, as sound.play_music does"
        widgets.switch(
            row.place(), "Repeat", self._player, "looping", hint, key="ctrl+l", picture="loop"
        )
        hint = "plays it as the buzzer does, in place of the headphone jack"
        playback = view.context.playback
        widgets.switch(row.place(56), "Buzzer", playback, "on_buzzer", hint, key="ctrl+b")
        row.skip(5)
        for digit, (name, division) in enumerate(_DIVISIONS.items(), 1):
            place, hint = row.place(36 if len(name) > 3 else 32), "the length of new notes"
            widgets.option(place, name, composer, "division", division, hint, key=str(digit))
        hint = "makes new notes half as long again"
        widgets.switch(row.place(), "Dot", composer, "dotted", hint, key="8")
        row.skip(5)
        zooms = widgets.zoom_buttons(area, view.zoom_by, view.show_all)
        if view.can_edit():
            place, hint = row.place(min(200, zooms.left - row.x - 8)), "quarter notes a minute"
            widgets.slider(
                place, "Tempo", (40, 240), lambda: view.document.tempo, view.set_tempo, hint
            )

    def _arrange_tracks(self, row: Row, area: Rect) -> None:
        view, widgets, composer = self._view, self._widgets, self._composer
        self._track_places = [row.place(60) for _ in range(MOST_TRACKS)]
        for track, place in enumerate(self._track_places):
            widgets.button(
                place,
                f"Track {track + 1}",
                partial(view.choose_track, track),
                "an effect may take its voice" if track else "the melody, which the buzzer plays",
                key=f"ctrl+{track + 1}",
                selected=partial(lambda track: composer.track == track, track),
                enabled=partial(lambda track: track < len(composer.tune.tracks), track),
            )
        widgets.button(
            row.place(),
            "Add track",
            view.add_track,
            "each plays one note at a time",
            key="ctrl+t",
            picture="plus",
            enabled=lambda: view.can_edit() and len(composer.tune.tracks) < MOST_TRACKS,
        )
        widgets.button(
            row.place(),
            "Remove track",
            view.remove_track,
            "with its notes. Undo brings it back",
            picture="bin",
            enabled=lambda: view.can_edit() and len(composer.tune.tracks) > 1,
        )
        row.skip(5)
        widgets.button(
            row.place(48),
            "Mute",
            self._mute,
            "silences this track, only while you listen here",
            selected=lambda: composer.track in self._player.muted,
        )
        widgets.button(
            row.place(44),
            "Solo",
            self._solo,
            "silences the others, only while you listen here",
            selected=lambda: composer.track == self._player.solo,
        )
        row.skip()
        self._instrument_place = row.place(64)
        if view.can_edit():
            widgets.slider(
                row.place(min(200, area.right - row.x)),
                "Volume",
                (0, 100),
                lambda: editing.volume_of(composer.instrument),
                view.set_volume,
                _SCOPE,
            )

    def _arrange_editing(self, row: Row, area: Rect) -> None:
        view, composer = self._view, self._composer

        def has_selection() -> bool:
            return view.can_edit() and composer.selection is not None

        duplicate = partial(view.edit, Composer.duplicate)
        for name, key, picture, action, hint, enabled in (
            ("Cut", "ctrl+x", "cut", view.cut, "leaves a rest", has_selection),
            ("Copy", "ctrl+c", "copy", view.copy, "", lambda: composer.selection is not None),
            ("Paste", "ctrl+v", "paste", view.paste, "at the cursor, in any tune", view.can_edit),
            ("Duplicate", "ctrl+d", "twice", duplicate, "just after itself", has_selection),
        ):
            self._button(row.place(), name, action, hint, key=key, picture=picture, enabled=enabled)
        hint = "the selection or the note before the cursor, by a semitone. With Shift, an octave"
        for name, key, direction in (("Higher", "up", 1), ("Lower", "down", -1)):
            action = partial(view.transpose, direction)
            self._button(row.place(), name, action, hint, key=key, picture=key)
        row.skip(5)
        hint = "makes new and selected notes hiss"
        self._button(row.place(52), "Noise", self._toggle_noise, hint, selected=self._is_noise)
        hint = "the music goes back to the cursor when it ends"
        self._button(row.place(84), "Loop point", self._mark_loop, hint, selected=self._is_at_loop)
        row = Row((area.right - 164, row.y))
        for name, width, hint in (
            ("Instruments", 96, _SCOPE),
            ("Effects", 65, "makes a jump, a coin or an explosion"),
        ):
            is_open = partial(lambda name: self.panel == name, name)
            self._button(row.place(width), name, partial(self._open, name), hint, selected=is_open)

    def _arrange_instruments(self, area: Rect) -> None:
        """The plain waves come first, and have a row of their own."""
        rows = Row(area.topleft), Row((area.left, area.bottom - look.BUTTON))
        plain = len(INSTRUMENTS) // 2
        for index, name in enumerate(INSTRUMENTS):
            place = rows[0 if index < plain else 1].place(min(96, area.width // (plain + 1) - 3))
            choose, is_chosen = partial(self._view.set_instrument, name), partial(self._plays, name)
            self._button(place, f"@{name}", choose, _SCOPE, selected=is_chosen)

    def _plays(self, name: str) -> bool:
        return editing.instrument_name(self._composer.instrument) == name

    def _open(self, panel: str) -> None:
        self.panel = "" if self.panel == panel else panel
        self._view.context.arrange()

    def _mute(self) -> None:
        self._player.muted ^= {self._composer.track}

    def _solo(self) -> None:
        track = self._composer.track
        self._player.solo = None if self._player.solo == track else track

    def _is_noise(self) -> bool:
        composer = self._composer
        if composer.selection:
            return composer.note_at(composer.selection[0] + editing.SLACK)[1].noise
        return composer.noise

    def _toggle_noise(self) -> None:
        self._view.edit(Composer.set_noise, not self._is_noise())

    def _is_at_loop(self) -> bool:
        return self._composer.tune.loop == self._composer.cursor

    def _mark_loop(self) -> None:
        self._view.edit(Composer.set_loop, 0 if self._is_at_loop() else self._composer.cursor)
