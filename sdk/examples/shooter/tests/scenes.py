"""Stretches of the replays, in frames. Written by record.py."""

HARDEST = range(1035, 1235)
DEMO = (range(0, 60), range(439, 589), range(1420, 1860))
