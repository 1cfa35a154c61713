"""A tune or an effect."""

from collections.abc import Sequence

from pillbox import _notation
from pillbox_tools.edit.documents import effect_recipes
from pillbox_tools.edit.documents.document import Document
from pillbox_tools.edit.documents.effect_recipes import Recipe
from pillbox_tools.edit.documents.history import Changes
from pillbox_tools.edit.documents.notes import Note, notes_in
from pillbox_tools.edit.documents.text_lines import line_end_of, split_lines, split_mark
from pillbox_tools.edit.documents.tune_text import TuneText
from pillbox_tools.rom.convert import TUNE, convert
from pillbox_tools.rom.convert.source import Source
from pillbox_tools.rom.convert.tunes import read_notation

_OTHER_PROGRAMS = {
    ".mid": "A MIDI file holds more than one voice. Use a sequencer, such as MuseScore or LMMS.",
    ".rtt": "Ring tones are not edited here. Use a text editor.",
}


class TuneDocument(Document):
    """`notes` are as the file has them. The game plays them `transpose` semitones higher."""

    def __init__(self, source: Source) -> None:
        super().__init__(source)
        self.tempo = _notation.Parser().tempo
        self.recipe = None
        self.transpose = 0
        extension = source.path.suffix.lower()
        if extension != ".tune":
            self.notes = notes_in(convert(source, TUNE.function)[""][1:])
            self.read_only = _OTHER_PROGRAMS[".mid" if "mid" in extension else ".rtt"]
            return
        read_notation(source)
        self._mark, self._text = split_mark(source.content())
        self._words = TuneText(self._text)
        self.notes, self.tempo = self._words.notes, self._words.tempo
        self.recipe = Recipe.found_in(self._text)
        self.transpose = source.settings.get("transpose", 0)

    def with_notes(self, notes: Sequence[Note]) -> Changes:
        try:
            return self._with_text(self._words.with_notes(notes))
        except ValueError as error:
            raise self.source.error(str(error)) from None

    def with_tempo(self, tempo: int) -> Changes:
        return {} if tempo == self.tempo else self._with_text(self._words.with_tempo(tempo))

    def with_effect(self, recipe: Recipe) -> Changes:
        text = self._words.with_only(recipe.notation)
        text, replaced = effect_recipes.COMMENT.subn(recipe.comment, text, count=1)
        return self._with_text(text if replaced else recipe.comment + line_end_of(text) + text)

    def _with_text(self, text: str) -> Changes:
        try:
            _notation.parse("\n".join(line for line, _ in split_lines(text)))
        except ValueError as error:
            raise self.source.error(str(error).rpartition(": ")[2]) from None
        return {self.path: self._mark + text.encode()}
