"""Every number that decides how the game plays.

Time is counted in ticks. The speed factor only sets how many ticks pass in a frame, so jumps and
gaps keep their shape at every speed. The seconds below are those of the slowest game.
"""

import random

PIXEL = 65536  # places are in these fractions of a pixel, so that they can be whole numbers
SLOWEST_PACE = 20  # ticks in a frame
PACE_PER_LEVEL = 1  # so the top level is twice as fast
SECOND = 60 * SLOWEST_PACE


def per_second(pixels: int) -> int:
    """A speed, as the distance covered in one tick."""
    return pixels * PIXEL // SECOND


def pick(ends: tuple[int, int]) -> int:
    """A random value from one of the (least, most) pairs below."""
    return random.randint(ends[0], ends[1])


def left_or_right() -> int:
    return random.randrange(-1, 2, 2)


TOP_LEVEL = 20  # of each factor

# The hero. Everything is placed by its centre, except that a platform's y is its top.
WALK = per_second(46)
JUMP = per_second(94)
GRAVITY = per_second(220) // SECOND  # so a jump is 20 pixels high
FASTEST_FALL = per_second(64)
HERO_HALF_HEIGHT = 5 * PIXEL
WARNING_HEIGHT = 10 * PIXEL  # standing higher than this sounds the alarm
MUZZLE_X = 6 * PIXEL
MUZZLE_Y = 1 * PIXEL
LASERS = 2  # in the air at once
LASER_TIME = SECOND
LASER_SPEED = per_second(600)

# Platforms
PLATFORMS = 6  # enough to reach from ENTRY_Y to above the screen, at the smallest gaps
RISE = per_second(9)
PLATFORM_HALF_WIDTH = 14 * PIXEL
FOOTING = 17 * PIXEL  # how far from a platform's centre the hero can stand
START_X = 46 * PIXEL
START_Y = 46 * PIXEL
ENTRY_Y = 78 * PIXEL  # low enough that a coin on top is out of sight too
LEFTMOST = 18 * PIXEL
RIGHTMOST = 110 * PIXEL
GAP = (14, 16)  # whole pixels down to the next platform, so that all move in step
SHIFT = (10, 36)  # pixels sideways from the last but one. The most must be within a plain fall
ELBOW_ROOM = 28 * PIXEL  # sideways from the last one, at least
PLACING_TRIES = 4
CONVEYOR_PERCENT = (15, 85)  # at level 1 and at the top level
CONVEYOR_SPEED = (per_second(8), per_second(22))  # less than WALK, or it could trap the hero

# Coins
COIN_PERCENT = 100  # of platforms bring one
COIN_BETWEEN_PERCENT = 20  # of those float beside it
COIN_BETWEEN_X = 21 * PIXEL
COIN_ON_X = (-8, 8)  # pixels from the centre, for the others
COIN_HEIGHT = 6 * PIXEL
COIN_REACH = 8 * PIXEL

# Hazards. An interval is given at level 1 and at the top level.
BULLET_INTERVAL = (16 * SECOND, 3 * SECOND)
MINE_INTERVAL = (14 * SECOND, 2 * SECOND)
ENEMY_INTERVAL = (20 * SECOND, 7 * SECOND)
FIRST_HAZARD_WAIT = 4 * SECOND
HAZARDS = 2  # of each kind at once
CREEP = per_second(7)
CREEP_TIME = 3 * SECOND // 2
BULLET_Y = (12 * PIXEL, 56 * PIXEL)
MINE_X = (8 * PIXEL, 120 * PIXEL)
BULLET_SPEED = (per_second(55), per_second(110))
MINE_SPEED = (per_second(40), per_second(85))
REACH_X = 5 * PIXEL  # less than the pictures suggest, so that a graze is forgiven
REACH_Y = 6 * PIXEL
ENEMY_SPEED = per_second(11)
ENEMY_HOVER = 8 * PIXEL  # above the hero's centre
ENEMY_HALF_HEIGHT = 5 * PIXEL
ENEMY_FAIR_DISTANCE = 44 * PIXEL  # none enters from a side that is nearer to the hero

BEAT = SECOND // 7  # the time of a step, or of a flap or a flash
STAR_TIME = SECOND // 3  # to drift up by one pixel

# These are in frames, whatever the speed.
NEWS_FRAMES = 100
BURST_FRAMES = 5  # for each of its pictures
DYING_FRAMES = 70
END_DEAF_FRAMES = 40  # the end screen ignores a player who is still hammering the buttons
