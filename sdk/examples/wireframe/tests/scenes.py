"""Stretches of the replays, in frames. Written by record.py."""

HARDEST = range(886, 1086)
DEMO = (range(0, 60), range(734, 1214))
