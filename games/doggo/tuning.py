"""Every number that decides how the game plays. Times are in frames, and lengths in pixels."""

from pillbox.buttons import DOWN, KEY1, LEFT, RIGHT, UP

FINE = 1000  # things that move keep their place in thousandths of a pixel
YARD_WIDTH = 102
GROUND = 62

STEAK, SQUIRREL, BOMB, BONE, CAT, BEE = range(6)

# For each of those kinds: the frames between two of them, and their relative speed in tenths.
NONE = (0, 0)
LEVELS = (
    ((150, 30), (200, 20), NONE, NONE, NONE, NONE),
    ((80, 40), (150, 25), NONE, NONE, NONE, NONE),
    ((50, 45), (60, 30), NONE, NONE, NONE, NONE),
    ((50, 45), (60, 30), (200, 20), NONE, NONE, NONE),
    ((50, 45), (60, 30), (180, 22), (600, 35), NONE, NONE),
    ((50, 45), (60, 32), (170, 24), (600, 35), (420, 15), NONE),
    ((50, 45), (55, 34), (150, 26), (600, 35), (400, 16), (360, 25)),
    ((45, 50), (45, 38), (110, 30), (600, 35), (300, 18), (260, 30)),  # and all later levels
)
LEVEL_FRAMES = 15 * 60
SKY_STEP = 5  # frames between two turns of a kind; every interval above is a multiple of it
FALL_SCALE = 14  # fine units a frame for each tenth of relative speed
MOST_THINGS = 11
THING_RADIUS = 5

STEAK_POINTS = 1
SQUIRREL_POINTS = 3
LANDED_POINTS = -2  # a squirrel or a cat that gets into the yard
CAT_POINTS = 5
CAT_BARKS = 2
CAT_DRIFT = 300  # fine units a frame
CAT_BOUNCE = 8  # how far the first bark blows it back up
BEE_DRIFT = 180

DOG_TOP = 46  # what falls past this height can touch the dog
DOG_MARGIN = 11
DOG_SPEED = 1375  # fine units a frame
ZOOM_SPEED = 2000
ZOOM_FRAMES = 300
STUNG_FRAMES = 90
CATCH_REACH = 14  # from the dog's middle to a thing's: generous for food, forgiving for danger
HURT_REACH = 10

BARK_SPEED = 2
BARK_REACH = 9
BARK_REST = 18
MOST_BARKS = 2

FRENCH_CODE = [DOWN, LEFT, DOWN, RIGHT, KEY1]
SPIDER_CODE = [UP, UP, DOWN, DOWN, KEY1]

TIP_FRAMES = 140
DEFEAT_FRAMES = 130
DEAF_FRAMES = 40  # a new screen ignores buttons that are still being hammered
NAME_LENGTH = 7

# The end screen's message is the first whose score was reached.
VERDICTS = (
    (400, "Top dog, %s!"),
    (220, "Bow WOW, %s!"),
    (100, "Good dog, %s!"),
    (30, "Nice try, %s!"),
    (0, "Ruff day, %s..."),  # and for less
)
