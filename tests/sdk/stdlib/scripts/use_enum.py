# ruff: noqa
# fmt: off
import copy
import enum
from enum import Enum, Flag, IntEnum as Numbered, StrEnum, auto, unique

class State(Enum):
    """In no order that a hash would give."""
    TITLE = auto()
    PLAYING = auto()
    OVER = 10
    CREDITS = auto()
    START = TITLE

    def next(self):
        members = list(type(self))
        return members[(members.index(self) + 1) % len(members)]

    @property
    def is_live(self): return self is State.PLAYING

    @classmethod
    def named(cls, text): return cls[text.upper()], len(cls)

    @staticmethod
    def first(): return State(1)

@unique
class Way(enum.Enum):
    UP = (0, -1)
    LEFT = (-1, 0)
    def __init__(self, dx, dy): self.dx, self.dy = dx, dy
    def __str__(self): return self.name.lower()

class Described(Enum):
    def describe(self): return f"{self.name}={self.value}"
    @classmethod
    def _missing_(cls, value): return next(iter(cls))

class Item(Described):
    KEY, LAMP = "key", "lamp"
    BAG = [1]

class Level(Numbered):
    EASY = 0
    HARD = 2

class Side(Flag):
    TOP = auto()
    LEFT = auto()
    CORNER = TOP | LEFT
    LOW = auto()

print(list(State), len(State), list(reversed(State))[0], list(State.__members__), State)
print(State.TITLE, f"{State.OVER}", State(2), State["OVER"], State(State.OVER), State.START.name)
print(State.CREDITS.next(), State.PLAYING.is_live, State.named("over"), State.first(), State.__name__)
print(State.TITLE == 1, State.TITLE is State(1), State.TITLE != State.OVER, State.OVER in State)
print(isinstance(State.OVER, State), isinstance(Way.UP, (int, State)), isinstance(Way.UP, Enum))
print(type(Way.UP) is Way, type(Way.UP).__name__, issubclass(Item, Described), bool(State.TITLE))
print({State.OVER: 1}[State(10)], copy.deepcopy([State.OVER])[0] is State.OVER, getattr(State, "OVER"))
print(Way.LEFT.dx, Way((0, -1)), repr(Way.UP), Item.LAMP.describe(), Item([1]), Item("nothing"))
level = Level(2)
print(level, f"{level}", level.name, "abc"[level], level + 1, 1 + level, 5 - level, 2.5 * level)
print(7 // level, 7 % level, 1 / level, level / 4, 1 << level, 3 & level, level * level, level - Level.EASY, float(level))
print(level == 2, 2 == level, level > 1, 1 < Level.HARD, Level.EASY < level, bool(Level.EASY))
print(1 | level, 3 ^ level, 3**level, 8 >> level, level <= Level.EASY, level >= 2)
print(max(Level).name, [each.name for each in sorted(Level, reverse=True)], list(range(level)))
both = Side.TOP | Side.LOW
print(list(Side), both, both.value, Side.TOP in both, Side.LEFT in both, ~both, both & Side.LEFT)
print(bool(both & Side.LEFT), Side.TOP | Side.LEFT, list(both), both ^ Side.TOP, both is Side(5))
print(list(Enum("Suit", "HEARTS, CLUBS")), list(Enum("Coin", [("GOLD", 9), ("TIN", 1)])))
attempt(lambda: State(99))
attempt(lambda: State["NONE"])
attempt(lambda: State.NONE)
attempt(lambda: State.TITLE < State.OVER)
attempt(lambda: Side(64))
attempt(lambda: unique(State))


class Way(StrEnum):
    NORTH = auto()
    EAST = "e"


print(Way.NORTH, repr(Way.EAST), Way("e") is Way.EAST, Way.EAST == "e", "e" == Way.EAST, list(Way))
print("go " + Way.NORTH, Way.NORTH + "!", Way.NORTH.upper(), f"{Way.EAST}", len(Way.NORTH), sorted(Way))
print({"e": 1}[Way.EAST], {Way.EAST: 1}["e"], isinstance(Way.EAST, str), Way.__members__, Way.EAST != Way.NORTH)


class Tier(Numbered):
    LOW = 0
    HIGH = 1


tier = Tier.HIGH
print(max(tier, 0) is tier, min(tier, 5), max([0, tier, 1]), max("ab", key=lambda c: tier if c == "a" else 0))
print(0 < tier, 0 <= tier < 2, len("ab") > tier, -1 >= tier, 0.5 < tier, max((), default=3), min(n for n in (tier, 0)))
print("ab"[tier], [0] * tier, bytes([tier]), list(range(tier, 3)), divmod(tier, 2), abs(tier), {1: "x"}[tier])
print("%d %02x" % (tier, tier), f"{tier} {tier:02d} {tier:>3}", chr(64 + tier), hex(tier), round(tier), 2.5 * tier)
print(sum([tier, tier]), "ab" * tier, [1, 2, 3][tier:], pow(2, tier))
