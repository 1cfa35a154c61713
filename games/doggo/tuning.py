"""Every number that decides how the game plays. Times are in frames, and lengths in pixels."""

from pillbox.buttons import DOWN, KEY1, LEFT, RIGHT, UP

YARD_WIDTH = 102
GROUND = 62

KINDS = STEAK, SQUIRREL, BOMB, BONE, CAT, BEE = "steak", "squirrel", "bomb", "bone", "cat", "bee"

# Each level's tip, and what it changes: the frames between two of a kind, and their relative speed.
LEVELS: list[tuple[str, dict[str, tuple[int, float]]]] = [
    ("Catch the steaks!", {STEAK: (150, 3), SQUIRREL: (200, 2)}),
    ("Faster!", {STEAK: (80, 4), SQUIRREL: (150, 2.5)}),
    ("Squirrel storm!", {STEAK: (50, 4.5), SQUIRREL: (60, 3)}),
    ("Bark at bombs!", {BOMB: (200, 2)}),
    ("Bones: zoomies!", {BOMB: (180, 2.2), BONE: (600, 3.5)}),
    ("Cats: bark twice!", {SQUIRREL: (60, 3.2), BOMB: (170, 2.4), CAT: (420, 1.5)}),
    ("Dodge the bees!", {SQUIRREL: (55, 3.4), BOMB: (150, 2.6), CAT: (400, 1.6), BEE: (360, 2.5)}),
    (
        "Stampede!",
        {STEAK: (45, 5), SQUIRREL: (45, 3.8), BOMB: (110, 3), CAT: (300, 1.8), BEE: (260, 3)},
    ),
]
LEVEL_FRAMES = 15 * 60
FALL_SCALE = 0.14  # pixels a frame at a relative speed of 1
THING_RADIUS = 5

STEAK_POINTS = 1
SQUIRREL_POINTS = 3
LANDED_POINTS = -2  # a squirrel or a cat that gets into the yard
CAT_POINTS = 5
CAT_BARKS = 2
CAT_DRIFT = 0.3
CAT_BOUNCE = 8  # how far the first bark blows it back up
BEE_DRIFT = 0.18

DOG_TOP = 46  # what falls past this height can touch the dog
DOG_MARGIN = 11
DOG_SPEED = 1.375
ZOOM_SPEED = 2
ZOOM_FRAMES = 300
STUNG_FRAMES = 90
CHEW_FRAMES = 20
CATCH_REACH = 14  # from the dog's middle to a thing's: generous for food, forgiving for danger
HURT_REACH = 10

BARK_SPEED = 2
BARK_REACH = 9
BARK_REST = 18

FRENCH_CODE = [DOWN, LEFT, DOWN, RIGHT, KEY1]
SPIDER_CODE = [UP, UP, DOWN, DOWN, KEY1]

TIP_FRAMES = 140
POP_FRAMES = 40
CAPTION_DELAY = 40
DEFEAT_FRAMES = 130
DEAF_FRAMES = 40  # a new screen ignores buttons that are still being hammered
NAME_LENGTH = 7

# The end screen's message is the first whose score was reached.
VERDICTS = (
    (400, "Top dog, {}!"),
    (220, "Bow WOW, {}!"),
    (100, "Good dog, {}!"),
    (30, "Nice try, {}!"),
)
LOWEST_VERDICT = "Ruff day, {}..."
