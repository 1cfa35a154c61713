"""Stretches of the replays, in frames. Written by record.py."""

HARDEST = range(9255, 9855)
DEMO = (range(0, 60), range(4829, 5369))
