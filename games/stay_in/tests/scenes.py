"""Stretches of the replays, in frames. Written by record.py."""

HARDEST = range(8543, 9143)
DEMO = (range(0, 60), range(3720, 4260))
