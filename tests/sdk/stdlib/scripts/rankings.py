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

class Spaced:
    def __init__(self, n): self.n = n

    def __ge__(self, other): return self.n >= other.n
print(Spaced(1) <= Spaced(2), Spaced(2) <= Spaced(1))

from dataclasses import dataclass, field

@dataclass(order=True)
class Score:
    points: int
    name: str = field(compare=False)

print([score.name for score in sorted(Score(n % 2, name) for n, name in enumerate("abcdefg"))], sorted([1, 1.0, True, 0]))
many = [(n * 37 % 11, n) for n in range(600)]
for reverse in False, True:
    print(sum(place * n for place, (_, n) in enumerate(sorted(many, key=lambda pair: pair[0], reverse=reverse))))
print(sorted(range(600, 0, -1)) == list(range(1, 601)), sorted("ab", key=lambda letter: print(letter) or 0, reverse=True))
print(sorted(many, key=lambda pair: pair[0] / 2) == sorted(many) == sorted(many, key=lambda pair: -pair[0], reverse=True))
print([score.name for _, score in sorted((n % 2, Score(0, name)) for n, name in enumerate("abcdefg"))], sorted([(1,), (0,), (1.0,)]))
