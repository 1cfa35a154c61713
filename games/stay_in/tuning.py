"""Every number that decides how the game plays.

Places are in pixels, times in seconds, and speeds in pixels a second. The speed factor only makes
the game's clock run faster, so jumps and gaps keep their shape. A pair is the least and the most
of a random choice, except among the factors.
"""

# The factors, each at level 1 and at the top level
TOP_LEVEL = 20
SPEED_UP = (0.05, 1)  # so the top level is twice as fast
CONVEYOR_PERCENT = (15, 85)
BULLET_INTERVAL = (16, 3)
MINE_INTERVAL = (14, 2)
ENEMY_INTERVAL = (20, 7)

# The hero. Everything is placed by its centre, except that a platform's y is its top.
WALK = 46
JUMP = 94
GRAVITY = 220  # so a jump is 20 pixels high
FASTEST_FALL = 64
HERO_HALF_HEIGHT = 5
WARNING_HEIGHT = 10  # standing higher than this sounds the alarm
MUZZLE_X, MUZZLE_Y = 6, 1
LASERS = 2  # in the air at once
LASER_TIME = 1
LASER_SPEED = 600

# Platforms
RISE = 9
FOOTING = 17  # how far from a platform's centre the hero can stand
START_X, START_Y = 46, 46
ENTRY_Y = 78  # low enough that a coin on top is out of sight too
LEFTMOST, RIGHTMOST = 18, 110
GAP = (14, 16)  # whole pixels down to the next platform, so that all move in step
SHIFT = (10, 36)  # sideways from the last but one. The most must be within a plain fall
ELBOW_ROOM = 28  # sideways from the last one, at least
PLACING_TRIES = 4
CONVEYOR_SPEED = (8, 22)  # less than WALK, or it could trap the hero

# Each platform brings a coin
COIN_BETWEEN_PERCENT = 20  # of them float beside it
COIN_BETWEEN_X = 21
COIN_ON_X = (-8, 8)  # from the centre, for the others
COIN_HEIGHT = 6
COIN_REACH = 8

# Hazards
FIRST_HAZARD_WAIT = 4
CREEP = 7
CREEP_TIME = 1.5
BULLET_Y = (12, 56)
MINE_X = (8, 120)
BULLET_SPEED = (55, 110)
MINE_SPEED = (40, 85)
REACH_X, REACH_Y = 5, 6  # less than the pictures suggest, so that a graze is forgiven
ENEMY_SPEED = 11
ENEMY_HOVER = 8  # above the hero's centre
ENEMY_HALF_HEIGHT = 5
ENEMY_FAIR_DISTANCE = 44  # none enters from a side that is nearer to the hero

ANIMATION_RATE = 7  # steps, flaps or flashes in a second
STAR_SPEED = 3

# These are in frames, whatever the speed.
NEWS_FRAMES = 100
DYING_FRAMES = 70
END_DEAF_FRAMES = 40  # the end screen ignores a player who is still hammering the buttons
