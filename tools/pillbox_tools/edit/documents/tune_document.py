"""A tune or an effect."""

from collections.abc import Callable
from dataclasses import replace

from pillbox_tools.edit.documents import effect_recipes
from pillbox_tools.edit.documents.document import Document
from pillbox_tools.edit.documents.effect_recipes import Recipe
from pillbox_tools.edit.documents.history import Changes
from pillbox_tools.edit.documents.notes import Note, Tune, transposed
from pillbox_tools.edit.documents.stored_tune import StoredTune
from pillbox_tools.edit.documents.text_lines import line_end_of, split_mark
from pillbox_tools.edit.documents.tune_text import TuneText
from pillbox_tools.rom.convert import CLIP, TUNE, convert, converter_for
from pillbox_tools.rom.convert.source import FileError, Source

_MIDI = "A MIDI file holds more than is played. Use a sequencer, such as MuseScore or LMMS."
_RING_TONE = "Ring tones are not edited here. Use a text editor."
_RECORDING = "It is a recording, and these are the buzzer's notes for it. Use Audacity, say."
_OTHER_PROGRAMS = {".mid": _MIDI, ".midi": _MIDI, ".wav": _RECORDING}


class TuneDocument(Document):
    """`tune` is as the file has it, and `stored` as the game plays it, with any `transpose`."""

    def __init__(self, source: Source) -> None:
        super().__init__(source)
        self.stored = _converted(source)
        self.recipe: Recipe | None = None  # only while the notes are just what it makes
        self._transpose = 0
        if (extension := source.path.suffix.lower()) != ".tune":
            self.tune, self.tempo = self.stored.tune(), self.stored.tempo
            self.read_only = _OTHER_PROGRAMS.get(extension, _RING_TONE)
            return
        self._mark, self._text = split_mark(source.content())
        self._words = TuneText(self._text)
        self.tune, self.tempo = self._words.tune, self._words.tempo
        self._transpose = source.settings.get("transpose", 0)
        recipe = Recipe.found_in(self._text)
        if recipe and recipe.notation.split() == [word.text for word in self._words.words]:
            self.recipe = recipe

    def stored_note(self, note: Note) -> StoredTune:
        """Just this note, as the game would play it."""
        return StoredTune.of_note(transposed([note], self._transpose)[0], self.tempo)

    def with_tune(self, tune: Tune) -> Changes:
        return self._with_text(lambda: self._words.with_tune(tune))

    def without_track(self, index: int) -> Changes:
        return self._with_text(lambda: self._words.without_track(index))

    def with_tempo(self, tempo: int) -> Changes:
        is_same = tempo == self.tempo
        return self._with_text(lambda: self._text if is_same else self._words.with_tempo(tempo))

    def with_effect(self, recipe: Recipe) -> Changes:
        text = self._words.with_only(recipe.notation)
        text, replaced = effect_recipes.COMMENT.subn(recipe.comment, text, count=1)
        if not replaced:
            text = recipe.comment + line_end_of(text) + text
        return self._with_text(lambda: text)

    def _with_text(self, write: Callable[[], str]) -> Changes:
        """Refuses what the builder would, but names no line, as that text is never shown."""
        try:
            changes = {self.path: self._mark + write().encode()}
            _converted(replace(self.source, drafts=changes))
        except RecursionError:
            raise self.source.error("its repeats are nested too deeply to be edited here") from None
        except FileError as error:
            raise self.source.error(error.reason.rpartition(": ")[2]) from None
        except ValueError as error:
            raise self.source.error(str(error)) from None
        return changes


def _converted(source: Source) -> StoredTune:
    converter = CLIP if converter_for(source.path) is CLIP else TUNE
    return StoredTune(convert(source, converter.function)[""])
