"""Stretches of the replays, in frames. Written by record.py."""

HARDEST = range(62, 362)
DEMO = (range(0, 60), range(182, 382), range(1232, 1432), range(2407, 2607))
