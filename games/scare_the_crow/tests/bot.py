"""A player who sees only what is on the screen, knows some words, and presses buttons."""

import random
from collections import Counter
from functools import cache
from pathlib import Path
from string import ascii_uppercase
from typing import NamedTuple

from pillbox_tools.testing import DOWN, KEY1, LEFT, RIGHT, UP, Playtest

GAME = Path(__file__).parents[1]
SPELL, HINT, POTION, CHARM = "?☼⚗★"
KEYS = ascii_uppercase + SPELL + HINT + POTION + CHARM
EASY, NORMAL, HARD, HELLOWEEN = range(4)
COMMON_LETTERS = "EAOTIRSNLCDUHMPGBYFWKVXZJQ"


class Skill(NamedTuple):
    reaction: int  # frames before acting on what the screen shows
    tap: int  # frames from one press to the next
    vocabulary: float  # the share of the words that come to mind
    recall: float  # the share of a word that must show before any do
    sloppiness: float  # how often a letter is picked on a whim
    uses_tools: bool


NEWCOMER = Skill(reaction=15, tap=12, vocabulary=0.7, recall=0.5, sloppiness=0.15, uses_tools=False)
EXPERT = Skill(reaction=10, tap=8, vocabulary=0.95, recall=0.2, sloppiness=0.02, uses_tools=True)


@cache
def dictionary() -> list[str]:
    """Every word, in alphabetical order and so with nothing of its grade."""
    lines = (GAME / "assets" / "words.txt").read_text(encoding="utf-8").splitlines()
    return sorted(line.rstrip(".") for line in lines[1:])


def route(start: int, key: str) -> list[int]:
    """The fewest presses from the picker's key number `start` to `key`."""
    goal = KEYS.index(key)
    across, down = (goal - start) % 10, (goal // 10 - start // 10) % 3
    presses = [RIGHT] * across if across <= 5 else [LEFT] * (10 - across)
    return presses + [[], [DOWN], [UP]][down]


class Bot:
    def __init__(self, console: Playtest, skill: Skill = EXPERT, seed: int = 0) -> None:
        self.console = console
        self.skill = skill
        self.random = random.Random(seed)
        self.words = [word for word in dictionary() if self.random.random() < skill.vocabulary]

    def tap(self, *buttons: int) -> None:
        for button in buttons:
            self.console.press(button, 2)
            self.console.step(self.skill.tap - 3)

    def start(self, difficulty: int = NORMAL, timers: bool = False) -> None:
        """From the title, with no run saved, to the first word."""
        self.console.step(self.skill.reaction)
        self.tap(KEY1, KEY1, *[RIGHT] * ((difficulty - NORMAL) % 4))
        if timers:
            self.tap(DOWN, RIGHT, DOWN, RIGHT)
        self.tap(KEY1)

    def play(self, words: int) -> None:
        """Play until that many words are won or lost, or the run ends."""
        for _ in range(words):
            while self.playing():
                self.move()
            if not self.go_on():
                return

    def lose(self) -> None:
        """Guess rare letters until the end screen."""
        while self.playing() or self.go_on():
            self.choose(self.untried()[-1])

    def playing(self) -> bool:
        """Waits for the crow's dive, and says whether the picker is still showing."""
        play = self.console.scene
        self.console.step_until(lambda: not play.stage.diving)
        self.console.step(self.skill.reaction)
        return not play.result_time

    def go_on(self) -> bool:
        """Leave a word's result, and return whether another word has come."""
        console = self.console
        if console.scene.run.over():
            console.step_until(lambda: console.scene_name == "Ending")
            return False
        while console.scene.result_time:
            console.step(self.skill.reaction)
            self.tap(KEY1)
        return True

    def move(self) -> None:
        fits = self.fitting_words()
        blanks = self.console.scene.shown_word()
        if len(fits) == 1 and self.skill.uses_tools and blanks.count("_") > 1:
            self.spell("".join(a for a, b in zip(fits[0], blanks, strict=True) if b == "_"))
            self.words.remove(fits[0])  # right or wrong, it is not worth trying again
        else:
            self.choose(self.tool() or self.letter(fits))

    def untried(self) -> list[str]:
        faces = "".join(self.console.scene.picker_faces())
        return [letter for letter in COMMON_LETTERS if letter in faces]

    def fitting_words(self) -> list[str]:
        shown = self.console.scene.shown_word()
        if 1 - shown.count("_") / len(shown) < self.skill.recall:
            return []
        untried = set(self.untried())
        return [
            word
            for word in self.words
            if len(word) == len(shown)
            and all(a in untried if b == "_" else a == b for a, b in zip(word, shown, strict=True))
        ]

    def letter(self, fits: list[str]) -> str:
        untried = self.untried()
        if self.random.random() < self.skill.sloppiness:
            return self.random.choice(untried[:15])
        counts = Counter(letter for word in fits for letter in set(word))
        return max(untried, key=lambda letter: counts[letter])

    def tool(self) -> str | None:
        run = self.console.scene.run
        if not self.skill.uses_tools or run.hit_points > 1 or run.charm_time:
            return None
        if run.charms or run.potions:
            return CHARM if run.charms else POTION
        return HINT if run.score >= run.hint_price() else None

    def spell(self, letters: str) -> None:
        for key in SPELL + letters:
            self.choose(key)
        self.tap(KEY1)

    def choose(self, key: str) -> None:
        self.tap(*route(self.console.scene.run.cursor, key), KEY1)
