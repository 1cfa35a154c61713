# ruff: noqa
# fmt: off
import copy
from array import array
from collections import Counter, defaultdict, deque, namedtuple
from dataclasses import dataclass

class Room:
    def __init__(self, name):
        self.name, self.things, self.door, self.kind, self.action = name, [[1]], None, Room, len

@dataclass(frozen=True)
class Cell:
    marks: list

class Own:
    def __copy__(self): return "shallow"
    def __deepcopy__(self, memo): return "deep"

hall = Room("hall")
hall.door = hall
flat, deep = copy.copy(hall), copy.deepcopy(hall)
print(flat is hall, flat.things is hall.things, flat.door is hall, deep.door is deep, deep.name)
print(deep.things == hall.things, deep.things[0] is hall.things[0], deep.kind is Room, deep.action("ab"))
row = [0]
grid = copy.deepcopy([row, row, (row,)])
print(grid, grid[0] is grid[1], grid[2][0] is grid[0], grid[0] is row, copy.copy([row])[0] is row)
Pair = namedtuple("Pair", "a b")
for value in ({1}, bytearray(b"a"), array("b", [1]), deque([row], 2), Counter("aab"), Cell(row), {"a": row}):
    for made in (copy.copy(value), copy.deepcopy(value)):
        print(made == value, made is value, isinstance(value, type(made)))
lists = copy.deepcopy(defaultdict(list, a=row))
print(lists["a"] is row, lists["a"], lists["b"], copy.deepcopy(Pair(row, 1)), copy.copy(Own()), copy.deepcopy([Own()]))
print(copy.deepcopy((None, 1.5, "a", b"b", True, range(2))), list(copy.deepcopy({"z": 1, "a": 2, "m": 3})))
