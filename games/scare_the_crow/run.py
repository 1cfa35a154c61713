"""The rules. A run's attributes are its whole state, and are what is saved."""

import random

import tuning
import words

# What came of a move.
NOTHING = 0
RIGHT = 1
HIT = 2
SPARED = 3  # a wrong guess under the charm
MAGIC = 4
TOO_SLOW = 5

BLANK = "_"


class Run:
    def __init__(self, difficulty: int, letter_clock: bool, word_clock: bool) -> None:
        self.difficulty = difficulty
        self.letter_clock = letter_clock
        self.word_clock = word_clock
        self.lives = tuning.LIVES[difficulty]
        self.whole = tuning.HIT_POINTS[difficulty]
        self.hints = tuning.HINTS
        self.potions = tuning.POTIONS
        self.charms = tuning.CHARMS
        self.shuffle = random.getrandbits(24)
        self.luck = random.getrandbits(16)
        self.score = self.dealt = self.solved = self.guesses = self.misses = self.frames = 0
        self.cursor = self.earlier_best = 0
        self.next_word()

    def next_word(self) -> None:
        self.word = words.deal(self.difficulty, self.shuffle, self.dealt)
        self.dealt += 1
        self.shown = BLANK * len(self.word)
        self.wrong = ""
        self.draft: str | None = None  # the letters typed so far, while spelling the whole word
        self.hit_points = self.whole
        self.letter_time = tuning.LETTER_TIME if self.letter_clock else 0
        self.word_time = tuning.WORD_TIME if self.word_clock else 0
        self.charm_time = self.prize = 0
        self.found_potion = self.found_charm = False

    def playing(self) -> bool:
        """Whether this word is still to be won or lost."""
        return self.hit_points > 0 and not self.prize

    def over(self) -> bool:
        return not self.lives or (self.dealt >= words.COUNT and not self.playing())

    def tick(self) -> int:
        self.frames += 1
        if self.word_time:
            self.word_time -= 1
            if not self.word_time:
                self._hurt(self.hit_points)
                return TOO_SLOW
        if self.charm_time:
            self.charm_time -= 1
        elif self.letter_time:
            self.letter_time -= 1
            if not self.letter_time:
                self._wind_up()
                self._hurt(1)
                return TOO_SLOW
        return NOTHING

    def tried(self, letter: str) -> bool:
        return letter in self.shown or letter in self.wrong

    def guess(self, letter: str) -> int:
        self.guesses += 1
        if letter not in self.word:
            self.wrong += letter
            return self._miss()
        speed_points = self.letter_time // tuning.LETTER_TIME_PER_POINT
        self.score += self._worth(tuning.LETTER_POINTS * self.word.count(letter) + speed_points)
        return self._reveal(letter)

    def spelled(self) -> str:
        """The word as it shows, with the draft in its first blanks."""
        text = self.shown
        for letter in self.draft or "":
            text = text.replace(BLANK, letter, 1)
        return text

    def guess_word(self) -> int:
        self.guesses += 1
        attempt = self.spelled()
        self.draft = None
        if attempt != self.word:
            return self._miss()
        self._win(tuning.BLANK_POINTS * self.shown.count(BLANK))
        return RIGHT

    def hint_price(self) -> int:
        return 0 if self.hints else self._worth(tuning.HINT_PRICE)

    def take_hint(self) -> int:
        if self.score < self.hint_price():
            return NOTHING
        self.score -= self.hint_price()
        self.hints = max(self.hints - 1, 0)
        hidden = [letter for letter in self.word if letter not in self.shown]
        return self._reveal(hidden[self._roll(len(hidden))])

    def drink_potion(self) -> int:
        if not self.potions or self.hit_points == self.whole:
            return NOTHING
        self.potions -= 1
        self.hit_points = min(self.hit_points + tuning.POTION_HIT_POINTS, self.whole)
        return MAGIC

    def use_charm(self) -> int:
        if not self.charms or self.charm_time:
            return NOTHING
        self.charms -= 1
        self.charm_time = tuning.CHARM_TIME
        return MAGIC

    def _reveal(self, letter: str) -> int:
        known = self.shown + letter
        self.shown = "".join([each if each in known else BLANK for each in self.word])
        self._wind_up()
        if self.shown == self.word:
            self._win(0)
        return RIGHT

    def _miss(self) -> int:
        self.misses += 1
        self._wind_up()
        if self.charm_time:
            return SPARED
        self._hurt(1)
        return HIT

    def _hurt(self, hit_points: int) -> None:
        self.hit_points -= hit_points
        if not self.hit_points:
            self.lives -= 1

    def _win(self, points: int) -> None:
        points += tuning.WORD_POINTS + tuning.HIT_POINT_POINTS * self.hit_points
        self.prize = self._worth(points + self.word_time // 60)
        self.score += self.prize
        self.shown = self.word
        self.solved += 1
        lucky = self.solved % tuning.POTION_EVERY == 0 or self._roll(100) < tuning.POTION_PERCENT
        due = self.solved % tuning.CHARM_EVERY == 0
        self.found_potion = lucky and self.potions < tuning.MOST_IN_STOCK
        self.found_charm = due and self.charms < tuning.MOST_IN_STOCK
        self.potions += self.found_potion
        self.charms += self.found_charm

    def _wind_up(self) -> None:
        if self.letter_clock:
            self.letter_time = tuning.LETTER_TIME

    def _worth(self, points: int) -> int:
        return points * tuning.MULTIPLIERS[self.difficulty]

    def _roll(self, sides: int) -> int:
        """The run has its own dice, since the state of `random` cannot be saved."""
        self.luck = (self.luck * 4093 + 12345) & 0xFFFF
        return self.luck * sides >> 16
