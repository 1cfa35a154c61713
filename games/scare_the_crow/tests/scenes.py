"""The stretches of the replays that the benchmarks and the README's GIF use."""

HARDEST = range(80, 680)  # Helloween against both clocks: dives, every tool and a word won
DEMO = (range(10, 70), range(100, 640))
