"""Every number that decides how the game plays.

Places are in pixels, and times in frames, of which 60 make a second. Speeds are pixels a frame.
"""

# The court. The art is drawn to these sizes.
COLUMNS, ROWS = 10, 7
BLOCK_WIDTH, BLOCK_HEIGHT = 10, 5
LEFT_WALL = 2
RIGHT_WALL = LEFT_WALL + COLUMNS * BLOCK_WIDTH
MIDDLE = (LEFT_WALL + RIGHT_WALL) // 2
CEILING = 2
BALL_SIZE = 4
PADDLE_TOP = 57

LIVES = 3
OPEN_LEVELS = 1  # the title offers this many, and any later one that the player has reached

PADDLE_SPEED = 2
PADDLE_CREEP = 3  # it moves one pixel a frame for this long, so that a tap can aim
PADDLE_DEPTH = 4  # a ball this far past its top can still be saved

# A ball must move less than its own size in a frame, or it could pass through things.
FIRST_SPEED = 0.92
LEVEL_STEP = 0.012  # each level adds this
TOP_SPEED = 1.055  # of a serve
RALLY_STEP = 0.027  # each return adds this to the speed
RALLY_MOST = 0.31

# Degrees from straight up or down.
STEEPEST = 10  # off the middle of the paddle
FLATTEST = 60  # off its ends
SERVE_ANGLE = 30
STALE_FRAMES = 240  # after this long without harming a block, a ball bounces a little crooked
STALE_NUDGE = 12

CAPSULE_PERCENT = 20  # of broken blocks drop one, if none is falling
CAPSULE_SPEED = 0.39
HELP_FRAMES = 600  # one also comes when no block has broken for this long
WIDE_FRAMES = 900
SLOW_FRAMES = 600
SLOWING = 0.65  # of a ball's speed is left meanwhile
BALLS = 3  # a capsule brings them up to this

NAME_FRAMES = 80
BUMP_FRAMES = 8
CHEER_FRAMES = 30
MISSED_FRAMES = 70
CLEARED_FRAMES = 100
END_DEAF_FRAMES = 60
