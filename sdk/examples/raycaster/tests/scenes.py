"""Stretches of the replays, in frames. Written by record.py."""

HARDEST = range(560, 860)
DEMO = (range(0, 60), range(120, 240), range(480, 840))
