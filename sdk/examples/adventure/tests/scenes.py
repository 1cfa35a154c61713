"""Stretches of the replays, in frames. Written by record.py."""

HARDEST = range(66, 668)
DEMO = (range(0, 60), range(888, 1178), range(3656, 3836), range(4921, 5051))
