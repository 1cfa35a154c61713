"""A tune or an effect."""

from collections.abc import Callable
from dataclasses import replace

from pillbox_base.errors import PillboxError
from pillbox_tools.edit.documents import effect_recipes, notes
from pillbox_tools.edit.documents.document import Document
from pillbox_tools.edit.documents.effect_recipes import Recipe
from pillbox_tools.edit.documents.history import Changes
from pillbox_tools.edit.documents.notes import Note, Tune
from pillbox_tools.edit.documents.text_lines import line_end_of, split_mark
from pillbox_tools.edit.documents.tune_text import TuneText
from pillbox_tools.rom.convert import melody, tunes
from pillbox_tools.rom.convert.source import FileError, Source

_SEQUENCER = "A MIDI file holds more than is played. Use a sequencer, such as MuseScore or LMMS."
_OTHER_PROGRAMS = {
    ".mid": _SEQUENCER,
    ".midi": _SEQUENCER,
    ".wav": "This is a recording. Use a sound editor, such as Audacity.",
}


class TuneDocument(Document):
    """`tune` is as the file has it, and `stored` as the game plays it, with any `transpose`."""

    def __init__(self, source: Source) -> None:
        super().__init__(source)
        self.recipe: Recipe | None = None  # only while the notes are just what it makes
        extension = source.path.suffix.lower()
        if extension == ".tune":
            score = tunes.read_notation(source)
            self._mark, self._text = split_mark(source.content())
            self._words = TuneText(self._text)
            self.tune, self.tempo = self._words.tune, self._words.tempo
            recipe = Recipe.found_in(self._text)
            if recipe and recipe.notation.split() == [word.text for word in self._words.words]:
                self.recipe = recipe
        else:
            score = tunes._read(source.path, source.settings)
            self.tempo = notes.tempo_of(score)
            self.tune = notes.tune_of(score, self.tempo)
            other = "Ring tones are not edited here. Use a text editor."
            self.read_only = _OTHER_PROGRAMS.get(extension, other)
        self._transpose = source.settings.get("transpose", 0)
        try:
            melody.transpose(score, self._transpose)
            self.stored = score.stored()
        except (PillboxError, ValueError) as error:
            raise source.error(str(error)) from None

    def stored_note(self, note: Note) -> bytes:
        """A tune of just this note, as the game would play it."""
        return notes.stored(notes.transposed([note], self._transpose)[0], self.tempo)

    def with_tune(self, tune: Tune) -> Changes:
        return self._with_text(lambda: self._words.with_tune(tune))

    def without_track(self, index: int) -> Changes:
        return self._with_text(lambda: self._words.without_track(index))

    def with_tempo(self, tempo: int) -> Changes:
        if tempo == self.tempo:
            return {self.path: self._mark + self._text.encode()}
        return self._with_text(lambda: self._words.with_tempo(tempo))

    def with_effect(self, recipe: Recipe) -> Changes:
        text = self._words.with_only(recipe.notation)
        text, replaced = effect_recipes.COMMENT.subn(recipe.comment, text, count=1)
        return self._with_text(
            lambda: text if replaced else recipe.comment + line_end_of(text) + text
        )

    def _with_text(self, write: Callable[[], str]) -> Changes:
        """Refuses what the builder would."""
        try:
            changes = {self.path: self._mark + write().encode()}
            score = tunes.read_notation(replace(self.source, drafts=changes))
            melody.transpose(score, self._transpose)
            score.stored()
        except RecursionError:
            raise self.source.error("its repeats are nested too deeply to be edited here") from None
        except FileError as error:
            raise self.source.error(error.reason.rpartition(": ")[2]) from None
        except (PillboxError, ValueError) as error:
            raise self.source.error(str(error)) from None
        return changes
