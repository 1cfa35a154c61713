"""Every number that decides how the game plays. Times are in frames, 60 to a second."""


class Difficulty:
    def __init__(self, name: str, lives: int, hit_points: int, multiplier: int) -> None:
        self.name = name
        self.lives = lives
        self.hit_points = hit_points  # for each life and each word; the scarecrow has 7 parts
        self.multiplier = multiplier  # of all points, and of a hint's price


# Each also has its own quarter of the word list.
DIFFICULTIES = (
    Difficulty("Easy", lives=3, hit_points=7, multiplier=1),
    Difficulty("Normal", lives=2, hit_points=6, multiplier=2),
    Difficulty("Hard", lives=2, hit_points=5, multiplier=3),
    Difficulty("Helloween", lives=1, hit_points=4, multiplier=5),
)
FIRST_DIFFICULTY = 1

LETTER_TIME = 12 * 60
WORD_TIME = 60 * 60
HURRY_SECONDS = 3  # a countdown ticks aloud from here on

LETTER_POINTS = 5  # for each place that a guessed letter fills
LETTER_TIME_PER_POINT = 3 * 60
WORD_POINTS = 20  # and 1 for each second left on the word's countdown
HIT_POINT_POINTS = 10
BLANK_POINTS = 10  # for each blank, when the whole word is guessed

HINTS = 2
HINT_PRICE = 25  # once the stock is gone
POTIONS = 1
POTION_HIT_POINTS = 2
POTION_EVERY = 3  # words solved
POTION_PERCENT = 20  # after any other word
CHARMS = 1
CHARM_TIME = 5 * 60
CHARM_EVERY = 5
MOST_IN_STOCK = 9

NOTICE_TIME = 70
DEAF_TIME = 45  # a result ignores the keys for this long, so that it is not skipped by accident
DEFEAT_TIME = 110  # from the last hit to the end screen
