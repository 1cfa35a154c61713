# ruff: noqa
# fmt: off
from collections import deque
from enum import Enum

class Way(Enum):
    UP = 1
    DOWN = 2

class Point:
    __match_args__ = ("x", "y")
    def __init__(self, x, y): self.x, self.y = x, y

class Name(str): pass

def describe(value):
    match value:  # a comment: with a colon
        case None | True: return "none or true"
        case (0 | -1) as low: return f"low {low}"
        case 1.5 | "go" | b"go": return "literal"
        case Way.UP: return "up"
        case Way(): return "a way"
        case int(n) if n > 9: return f"big {n}"
        case int() | float(): return "number"
        case Name(name): return "name"
        case str(text): return f"text {text}"
        case []: return "empty"
        case [only]: return f"one {only}"
        case ["go", ("n" | "s") as way]: return f"go {way}"
        case [Point(0, y), *_] | [_, Point(y, 0)]: return f"axis {y}"
        case [(a, b), [c, *d]]: return f"nested {a} {b} {c} {d}"
        case (first, *middle, last) if (
            first == last  # case if:
        ):
            return f"ends {middle}"
        # case nothing:
        case [*_, 9]: return "nine"
        case {"hit": int(damage), **rest}: return f"hit {damage} {sorted(rest.items())}"
        case {"at": [x, y], "id": _}: return f"at {x} {y}"
        case {}: return "dict"
        case Point(x=0, y=0): return "origin"
        case Point(z=_): return "never"
        case Point(7): return "seven"
        case Point(x, y=y) if x == y: return "diagonal"
        case _: return "other"

for value in (None, True, False, 0, -1, 1.5, "go", b"go", b"no", Way.UP, Way.DOWN, 10, 3, 2.5, Name("n"), "ab", [], (4,),
              ["go", "s"], ["go", "w"], [Point(0, 5), 1, 2], (1, Point(6, 0)), [(1, 2), (3, 4, 5)], (1, 2, 3, 1), range(10),
              deque([8, 9]), {"hit": 3, "by": "bat"}, {"at": (1, 2), "id": 0}, {"hit": "x"}, {1, 2}, Point(0, 0), Point(7, 1),
              Point(2, 2), Point(2, 3)):
    print(describe(value))

def loud(value):
    print("worked out", value)
    return value

for n in range(6):
    match loud(n % 3), n % 2:
        case 0, 0: continue
        case _, _, _: print("never")
        case 1, odd:
            match [odd]:
                case [0]: print("inner"); break
                case other: print(other)
        case (2, *rest) as both: print(rest, both)
        case pair: print(pair)

match [3, 4]:
    case tuple([a, b]) | list([b, a]): print(a, b)

kept = "as it was"
match (
    [1, 2]
):
    case [kept, 3]: pass
print(kept)
match = case = 1
print(match, case)
