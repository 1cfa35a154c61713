"""The stretches of the replays that are measured and shown."""

HARDEST = range(300, 900)
DEMO = (range(1, 61), range(200, 740))
