"""A game that saves floats, and what every core and the page must print."""

GAME = """
from pillbox import save
floats = [1234567.0, 86400.25, 0.1, 0.0, 1e-30 / 3, 2.5e30] + [(n + 1) / 7 for n in range(260)]
print(save.store(floats), save.load(0) == floats)
try:
    save.store([1 / 3] * 4000)
except ValueError:
    print("refused", save.load(0) == floats)
def update(): pass
def draw(): pass
"""
PRINTED = ["True True", "refused True"]
