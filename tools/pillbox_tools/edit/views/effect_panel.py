"""Presets and sliders that make a sound effect."""

import random
from collections.abc import Callable, Hashable
from functools import partial

from pygame import Rect

from pillbox_tools.edit.documents.effect_recipes import PRESETS, RANGES, Recipe
from pillbox_tools.edit.documents.tune_document import TuneDocument
from pillbox_tools.edit.views import look
from pillbox_tools.edit.views.dialogs import Dialog
from pillbox_tools.edit.views.toolkit import Row
from pillbox_tools.edit.views.view import View

_SLIDER_HINTS = {
    "pitch": "how high it starts",
    "length": "in milliseconds",
    "sweep": "how many semitones it rises or falls",
    "wobble": "how far it trills, in semitones",
}
_SLIDER_GAP = 20


class EffectPanel:
    def __init__(self, view: View[TuneDocument], play: Callable[[], None]) -> None:
        self._view = view
        self._play = play
        self._chance = random.Random()
        self._is_unheard = False

    def arrange(self, area: Rect) -> None:
        row, widgets = Row(area.topleft), self._view.context.widgets
        for name, recipe in PRESETS.items():
            choose, is_chosen = partial(self._choose, recipe), partial(self._is_made_from, name)
            hint = "puts this effect in place of the whole tune"
            widgets.button(row.place(88), name.title(), choose, hint, selected=is_chosen)
        place, hint = Rect(area.right - 88, area.top, 88, look.BUTTON), "another of this kind"
        widgets.button(place, "Vary", self._vary, hint, key="ctrl+r", enabled=self._has_recipe)
        row = Row((area.left, area.bottom - look.BUTTON))
        for name, limits in RANGES.items():
            place = row.place((area.width + _SLIDER_GAP) // len(RANGES) - _SLIDER_GAP)
            read, write = partial(self._value_of, name), partial(self._slide, name)
            hint = _SLIDER_HINTS[name]
            widgets.slider(place, name.title(), limits, read, write, hint, self._has_recipe)
            row.skip(_SLIDER_GAP - 3)

    def update(self) -> None:
        """A new effect is played once the slider that made it is let go."""
        if self._is_unheard and not self._view.context.widgets.is_sliding:
            self._is_unheard = False
            self._play()

    @property
    def _recipe(self) -> Recipe:
        return self._view.document.recipe or PRESETS["jump"]

    def _has_recipe(self) -> bool:
        return self._view.document.recipe is not None

    def _is_made_from(self, preset: str) -> bool:
        return self._has_recipe() and self._recipe.preset == preset

    def _value_of(self, name: str) -> int:
        return int(getattr(self._recipe, name))

    def _choose(self, recipe: Recipe) -> None:
        count = sum(1 for notes in self._view.document.tune.tracks for note in notes if note.key)
        if self._has_recipe() or not count:
            self._make(recipe)
            return
        notes = "its one note" if count == 1 else f"all {count:,} of its notes"
        text = f"The {recipe.preset} effect would take the place of {notes}. "
        text += "To keep them, make a new effect instead."
        choices = {"Replace": partial(self._make, recipe)}
        self._view.context.dialogs.ask(Dialog("Replace the whole tune?", text, choices))

    def _slide(self, name: str, value: int) -> None:
        self._make(self._recipe.with_values(**{name: value}), self._view.context.widgets.gesture)

    def _vary(self) -> None:
        self._make(self._recipe.varied(self._chance))

    def _make(self, recipe: Recipe, gesture: Hashable = None) -> None:
        self._view.apply(self._view.document.with_effect(recipe), gesture=gesture)
        self._is_unheard = True
