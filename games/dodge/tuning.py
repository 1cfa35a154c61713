"""Every number that decides how the game plays.

Places are in pixels, and times in frames, of which 60 make a second. A thing's x is its middle,
and its y is its lower edge.
"""

# assets/hud.art shows these two, so change it with them.
GOAL = 300  # dodges
HEALTH = 10

SURFACE_Y = 11  # things come into view here, from behind the scores
SEABED_Y = 62
FINE = 256  # sinking is counted in 256ths of a pixel, because floats would fill the heap

CRAB_SPEED = 1
FAST_CRAB_SPEED = 2
CRAB_TOP = 54  # of its eyes; the claws are higher
HIT_REACH = 9  # from the crab's middle to the junk's; a graze on the claw is forgiven
CATCH_REACH = 13  # the same for a bubble
HURT_FRAMES = 28

LASER_SPEED = 3
LASER_REACH = 6
RELOAD_FRAMES = 45

MORE_JUNK_AFTER = (5, 10, 20, 35, 50, 70, 100)  # one more piece as the count passes each
SLOWEST_JUNK = 140  # FINE steps a frame
FASTEST_JUNK = 235
SLOW_PERCENT = 50  # of its speed, under the Slow power

LEAST_BUBBLE_WAIT = 240  # from one bubble's end to the next
MOST_BUBBLE_WAIT = 600
BUBBLE_SPEED = 90
POWER_FRAMES = (420, 300, 480)  # Slow, Shield, Fast
WARNING_FRAMES = 120  # before a power ends

BEAT_FRAMES = 20  # for each picture of a slow animation
EFFECT_FRAMES = 5  # for each picture of a puff or a burst
TIP_FRAMES = 100  # before anything sinks
LAST_LOOK_FRAMES = 70  # from the last hit or dodge to the end screen
END_DEAF_FRAMES = 45  # so that a player who is still hammering does not skip it
