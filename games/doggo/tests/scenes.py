"""Stretches of the replays, in frames. Written by record.py."""

HARDEST = range(6317, 6917)
DEMO = (range(1, 61), range(125, 185), range(4687, 5167))
