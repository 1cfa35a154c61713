"""Stretches of the replays, in frames. Written by record.py."""

HARDEST = range(10661, 11261)
DEMO = (range(0, 60), range(5520, 6060))
