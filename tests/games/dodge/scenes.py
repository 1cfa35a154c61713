"""Stretches of the replays, in frames. Written by record.py."""

HARDEST = range(4955, 5555)
DEMO = (range(0, 60), range(2754, 3294))
