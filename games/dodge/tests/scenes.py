"""Stretches of the replays, in frames. Written by record.py."""

HARDEST = range(4009, 4609)
DEMO = (range(0, 60), range(1752, 2292))
