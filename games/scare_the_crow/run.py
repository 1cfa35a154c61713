"""The rules, with nothing of the screen or the buttons."""

import random

import tuning
import words

BLANK = "_"
SPELL, HINT, POTION, CHARM = "?", "☼", "⚗", "★"  # the tools, as keys.font draws them
RIGHT, WRONG, MAGIC, TOO_SLOW, SPARED = range(5)  # what came of a move; the charm spares a miss


class Run:
    """Its attributes are its whole state. progress.py saves them."""

    def __init__(self, difficulty: int, letter_clock: bool, word_clock: bool) -> None:
        self.difficulty = difficulty
        self.letter_clock = letter_clock
        self.word_clock = word_clock
        self.lives = self.rules.lives
        self.hints = tuning.HINTS
        self.potions = tuning.POTIONS
        self.charms = tuning.CHARMS
        self.shuffle = random.getrandbits(24)  # sets the order of the words
        self.luck = random.getrandbits(16)
        self.score = self.dealt = self.solved = self.guesses = self.misses = self.frames = 0
        self.cursor = self.earlier_best = 0

    @property
    def rules(self) -> tuning.Difficulty:
        return tuning.DIFFICULTIES[self.difficulty]

    def next_word(self) -> None:
        self.word = words.deal(self.difficulty, self.shuffle, self.dealt)
        self.dealt += 1
        self.shown = BLANK * len(self.word)
        self.wrong = ""
        self.draft = ""  # while the whole word is being spelled: `shown`, with what is typed
        self.finds = ""  # the tools that solving it has turned up
        self.hit_points = self.rules.hit_points
        self.word_time = tuning.WORD_TIME if self.word_clock else 0
        self.charm_time = self.prize = 0
        self._wind_letter_clock()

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
                self._wind_letter_clock()
                self._hurt(1)
                return True
        return False

    def tried(self, letter: str) -> bool:
        return letter in self.shown or letter in self.wrong

    def guess(self, letter: str) -> int:
        self.guesses += 1
        if letter not in self.word:
            self.wrong += letter
            return self._miss()
        speed_points = self.letter_time // tuning.LETTER_TIME_PER_POINT
        points = tuning.LETTER_POINTS * self.word.count(letter) + speed_points
        self.score += points * self.rules.multiplier
        return self._reveal(letter)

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
        self._win(bonus=tuning.BLANK_POINTS * self.shown.count(BLANK))
        return RIGHT

    def hint_price(self) -> int:
        return 0 if self.hints else tuning.HINT_PRICE * self.rules.multiplier

    def refusal(self, key: str) -> str | None:
        """Why this letter or tool cannot be used now, if it cannot."""
        if key not in (HINT, POTION, CHARM):
            return "Already tried" if self.tried(key) else None
        if self.draft:
            return "Type a letter"
        if key == HINT:
            return "Too few points" if self.score < self.hint_price() else None
        if key == CHARM and self.charm_time:
            return "Still working"
        if not (self.potions if key == POTION else self.charms):
            return "None in stock"
        if key == POTION and self.hit_points == self.rules.hit_points:
            return "Not hurt yet"
        return None

    def take_hint(self) -> int:
        self.score -= self.hint_price()
        self.hints = max(self.hints - 1, 0)
        last = self.shown.rfind(BLANK)
        return self._reveal(self.word[self.shown.find(BLANK, self._roll(last + 1))])

    def drink_potion(self) -> int:
        self.potions -= 1
        self.hit_points = min(self.hit_points + tuning.POTION_HIT_POINTS, self.rules.hit_points)
        return MAGIC

    def use_charm(self) -> int:
        self.charms -= 1
        self.charm_time = tuning.CHARM_TIME
        return MAGIC

    def _reveal(self, letter: str) -> int:
        known = self.shown + letter
        self.shown = "".join(each if each in known else BLANK for each in self.word)
        self._wind_letter_clock()
        if self.shown == self.word:
            self._win(bonus=0)
        return RIGHT

    def _miss(self) -> int:
        self.misses += 1
        self._wind_letter_clock()
        if self.charm_time:
            return SPARED
        self._hurt(1)
        return WRONG

    def _hurt(self, hit_points: int) -> None:
        self.hit_points -= hit_points
        if not self.hit_points:
            self.lives -= 1

    def _win(self, bonus: int) -> None:
        points = tuning.WORD_POINTS + tuning.HIT_POINT_POINTS * self.hit_points
        self.prize = (points + bonus + self.word_time // 60) * self.rules.multiplier
        self.score += self.prize
        self.shown = self.word
        self.solved += 1
        lucky = self.solved % tuning.POTION_EVERY == 0 or self._roll(100) < tuning.POTION_PERCENT
        if lucky and self.potions < tuning.MOST_IN_STOCK:
            self.potions += 1
            self.finds += POTION
        if self.solved % tuning.CHARM_EVERY == 0 and self.charms < tuning.MOST_IN_STOCK:
            self.charms += 1
            self.finds += CHARM

    def _wind_letter_clock(self) -> None:
        self.letter_time = tuning.LETTER_TIME if self.letter_clock else 0

    def _roll(self, count: int) -> int:
        """The run has its own dice, since the state of `random` cannot be saved."""
        self.luck = (self.luck * 4093 + 12345) & 0xFFFF
        return self.luck * count >> 16
