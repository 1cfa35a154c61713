"""Stretches of the replays, in frames. Written by record.py."""

HARDEST = range(6316, 6916)
DEMO = (range(1, 61), range(124, 184), range(4686, 5166))
