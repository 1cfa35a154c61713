"""Stretches of the replays, in frames. Written by record.py."""

HARDEST = range(11063, 11663)
DEMO = (range(0, 60), range(5940, 6480))
