"""Stretches of the replays, in frames. Written by record.py."""

HARDEST = range(3544, 4144)
DEMO = (range(0, 60), range(1718, 2258))
