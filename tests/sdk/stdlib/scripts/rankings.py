# ruff: noqa
# fmt: off
import functools

class Player:
    def __init__(self, name): self.name, self.chips = name, ord(name) % 3
    def __lt__(self, other): return self.chips < other.chips
    def __repr__(self): return self.name

players = [Player(name) for name in "abcdefghij"]
print(sorted(players), sorted(players, reverse=True), max(players), min(players), players[0] > players[2])
functools.partial(players.sort, reverse=True)()
print(players)
print(sorted([2, 3, 1], reverse=True), sorted("bca"))
