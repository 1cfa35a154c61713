"""Stretches of the replays, in frames. Written by record.py."""

HARDEST = range(4567, 5167)
DEMO = (range(0, 60), range(2332, 2872))
