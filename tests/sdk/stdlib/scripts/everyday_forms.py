# ruff: noqa
# fmt: off
import json

a, word, pair = [1, 2], "stressed", (3, 4, 5)
print(word[::-1], word[1::2], pair[::-1], b"abc"[::2], a[::-1], list(range(5)[::2]), (word + "!")[::-2][::-1])
print([*a, 0, *pair], (*a, 9), sorted({*a, 1}), [*word][0], f"{word[::-1]}")

def both():
    return *a, 7
first = (0), *(a)
for n in *a, 3:
    print(n, both(), first)

cards = [(n * 7 % 3, n) for n in range(12)]
print(sorted(cards, key=lambda card: card[0]), sorted(cards, key=lambda card: card[0], reverse=True))
same = cards
cards.sort(key=lambda card: -card[0])
print(same, sorted("bca", key=None), sorted([], key=len))

class Deck:
    def sort(self, key): return "its own"
    def __getitem__(self, part): return part.step
print(Deck().sort(key=1), Deck()[::2])

from collections.abc import Callable
Action = Callable[[list[int]],
    None]
def act(action: Action): action([1])
act(print)
Grid = list[
    list[int]]
print(Grid("ab"), [word[:n].center(width) for n in range(4) for width in range(6)], word.center(11, "*"))

width, x = 5, 3
print(f"{'a: b' if x else '['} {x = } {x=:2} {word!r:>11} {x:0{width}} {{}} {f'{x}'} {1234567:,}")
print(f"é{x}" "{braces}" 'and "quotes"\t\\'
      f"{(lambda: x + 1)()}", f"""{x}
{sorted(a, key=lambda n: -n)}""", f"{2.5:.2f}{0.25:.0%}{x:*^5}", f"")

try:
    open("/no such file")
except (KeyError, FileNotFoundError):
    print("not found")
try:
    json.loads("]")
except json.JSONDecodeError:
    print("no JSON")
