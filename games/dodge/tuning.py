"""Every number that decides how the game plays.

Places are in pixels, and times in frames, of which 60 make a second. Speeds are pixels a frame.
"""

# assets/hud.art shows these two, so change it with them.
GOAL = 300  # dodges
HEALTH = 10

SURFACE_Y = 11  # things come into view here, from behind the scores
SEABED_Y = 62

CRAB_SPEED = 1
FAST_CRAB_SPEED = 2
CRAB_TOP = 55  # of its eyes; the claws are higher
HIT_REACH = 9  # from the crab's middle to the junk's; a graze on the claw is forgiven
CATCH_REACH = 13  # the same for a bubble
HURT_FRAMES = 28

LASER_SPEED = 3
LASER_REACH = 6
RELOAD_FRAMES = 45

MORE_JUNK_AFTER = (5, 10, 20, 35, 50, 70, 100)  # one more piece as the count passes each
JUNK_SPEED = (0.55, 0.92)  # the least and the most
SLOWING = 0.5  # of its speed is left under the Slow power

BUBBLE_WAIT = (240, 600)  # from one bubble's end to the next
BUBBLE_SPEED = 0.35
POWER_FRAMES = {"Slow": 420, "Shield": 300, "Fast": 480}
WARNING_FRAMES = 120  # before a power ends

TIP_FRAMES = 100  # before anything sinks
LAST_LOOK_FRAMES = 70  # from the last hit or dodge to the end screen
END_DEAF_FRAMES = 45  # so that a player who is still hammering does not skip it
