"""Sound effects from a preset and a few numbers, which a comment in the file remembers."""

import random
import re
from typing import NamedTuple

from pillbox_tools.edit.documents.notes import HIGHEST, LOWEST, name_of

RANGES = {"pitch": (48, 108), "length": (40, 1200), "sweep": (-48, 48), "wobble": (0, 12)}
COMMENT = re.compile(
    r"# (\w+): pitch (\d{1,3}), length (\d{1,4}), sweep (-?\d{1,2}), wobble (\d{1,2})\b"
)

_WOBBLE_MS = 34  # two frames


class Recipe(NamedTuple):
    preset: str
    pitch: int
    length: int  # in milliseconds
    sweep: int  # in semitones, from the start to the end
    wobble: int = 0  # in semitones

    @classmethod
    def found_in(cls, text: str) -> "Recipe | None":
        match = COMMENT.search(text)
        if not match or match[1] not in PRESETS:
            return None
        return cls(match[1], *map(int, match.groups()[1:])).with_values()

    def with_values(self, **values: int) -> "Recipe":
        numbers = self._asdict() | values
        limited = (min(max(numbers[key], low), high) for key, (low, high) in RANGES.items())
        return Recipe(self.preset, *limited)

    def varied(self, chance: random.Random) -> "Recipe":
        """Around the preset, so that a jump stays a jump however often it is varied."""
        usual = PRESETS[self.preset]
        return usual.with_values(
            pitch=usual.pitch + chance.randint(-7, 7),
            length=round(usual.length * chance.uniform(0.6, 1.7)),
            sweep=round(usual.sweep * chance.uniform(0.5, 1.6)),
            wobble=chance.choice((0, 0, 0, 2, 3, 5)),
        )

    @property
    def comment(self) -> str:
        return f"# {self.preset}: " + ", ".join(f"{key} {getattr(self, key)}" for key in RANGES)

    @property
    def notation(self) -> str:
        count = max(2, self.length // _WOBBLE_MS) if self.wobble else 1
        if self.preset == "coin":  # a short note, and a long one that `sweep` sets
            short = self.length // 4
            pitches = [self.pitch + self.sweep + step % 2 * self.wobble for step in range(count)]
            rest = (f"{_name(pitch)}:{(self.length - short) // count}" for pitch in pitches)
            return " ".join([f"{_name(self.pitch)}:{short}", *rest])
        noise = "~" if self.preset in ("hit", "explosion") else ""
        words = []
        for step in range(count):
            base = self.pitch + step % 2 * self.wobble
            first, last = (_name(base + self.sweep * at // count) for at in (step, step + 1))
            slide = f">{last}" if first != last else ""
            words.append(f"{noise}{first}{slide}:{self.length // count}")
        return " ".join(words)


PRESETS = {
    recipe.preset: recipe
    for recipe in (
        Recipe("jump", 72, 130, 12),
        Recipe("coin", 83, 260, 5),
        Recipe("laser", 96, 160, -24),
        Recipe("hit", 69, 90, -10),
        Recipe("explosion", 84, 520, -44),
    )
}


def _name(pitch: int) -> str:
    return "{}{}".format(*name_of(min(max(pitch, LOWEST), HIGHEST)))
