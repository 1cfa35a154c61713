"""Stretches of the replays, in frames. Written by record.py."""

HARDEST = range(11520, 12120)
DEMO = (range(0, 60), range(5790, 6330))
