"""The rules. A run's attributes are its whole state, and are what is saved."""

import random

import tuning
import words

# What came of a move.
NOTHING = 0
RIGHT = 1
WRONG = 2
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
        self.letter = ""  # the latest to be tried
        self.draft = ""  # while the whole word is being spelled: `shown`, with what is typed
        self.hit_points = self.whole
        self.letter_time = tuning.LETTER_TIME if self.letter_clock else 0
        self.word_time = tuning.WORD_TIME if self.word_clock else 0
        self.charm_time = self.prize = 0
        self.finds = ""  # the icons of what solving the word has turned up

    def playing(self) -> bool:
        """Whether this word is still to be won or lost."""
        return self.hit_points > 0 and not self.prize

    def over(self) -> bool:
        return not self.lives or (self.dealt >= words.COUNT and not self.playing())

    def tick(self) -> bool:
        """Count one frame, and return whether a countdown has run out."""
        self.frames += 1
        if self.word_time:
            self.word_time -= 1
            if not self.word_time:
                self._hurt(self.hit_points)
                return True
        if self.charm_time:
            self.charm_time -= 1
        elif self.letter_time:
            self.letter_time -= 1
            if not self.letter_time:
                self._wind_up()
                self._hurt(1)
                return True
        return False

    def tried(self, letter: str) -> bool:
        return letter in self.shown or letter in self.wrong

    def guess(self, letter: str) -> int:
        self.guesses += 1
        self.letter = letter
        if letter not in self.word:
            self.wrong += letter
            return self._miss()
        speed_points = self.letter_time // tuning.LETTER_TIME_PER_POINT
        self.score += self._worth(tuning.LETTER_POINTS * self.word.count(letter) + speed_points)
        return self._reveal()

    def type(self, letter: str) -> None:
        self.draft = self.draft.replace(BLANK, letter, 1)

    def erase(self) -> None:
        """Take back the last letter typed, or give up spelling if there is none."""
        end = (self.draft + BLANK).find(BLANK)
        at = self.shown.rfind(BLANK, 0, end)
        self.draft = self.draft[:at] + self.shown[at:] if at >= 0 else ""

    def guess_word(self) -> int:
        self.guesses += 1
        attempt, self.draft = self.draft, ""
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
        last = self.shown.rfind(BLANK)
        self.letter = self.word[self.shown.find(BLANK, self._roll(last + 1))]
        return self._reveal()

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

    def _reveal(self) -> int:
        shown = bytearray(self.shown.encode())  # since each new string is slow to make
        at = self.word.find(self.letter)
        while at >= 0:
            shown[at] = ord(self.letter)
            at = self.word.find(self.letter, at + 1)
        self.shown = shown.decode()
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
        return WRONG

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
        if lucky and self.potions < tuning.MOST_IN_STOCK:
            self.potions += 1
            self.finds += "⚗"
        if self.solved % tuning.CHARM_EVERY == 0 and self.charms < tuning.MOST_IN_STOCK:
            self.charms += 1
            self.finds += "★"

    def _wind_up(self) -> None:
        if self.letter_clock:
            self.letter_time = tuning.LETTER_TIME

    def _worth(self, points: int) -> int:
        return points * tuning.MULTIPLIERS[self.difficulty]

    def _roll(self, count: int) -> int:
        """The run has its own dice, since the state of `random` cannot be saved."""
        self.luck = (self.luck * 4093 + 12345) & 0xFFFF
        return self.luck * count >> 16
