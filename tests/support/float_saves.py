"""A game that prints which saves of floats fit, and what every core and the page must print."""

GAME = """
from pillbox import save
def fits(value):
    try:
        return save.store(value)
    except ValueError:
        return False
for floats, room in (
    ([0.5] * 90, 3634),
    ([n * 0.1 for n in range(1, 10)] * 4, 3850),
    ([n / 7 for n in range(1, 7)] + [-1e-20 / 3, 1234567.0, 999999.9, 0.0], 3911),
):
    print(fits([floats, "x" * room]), fits([floats, "x" * (room + 1)]))
    print(all(abs(a - b) <= abs(b) * 6e-6 for a, b in zip(save.load(0)[0], floats)))
def update(): pass
def draw(): pass
"""
PRINTED = ["True False", "True"] * 3
