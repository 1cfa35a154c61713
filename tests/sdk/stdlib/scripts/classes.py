# ruff: noqa
# fmt: off
from dataclasses import dataclass
from enum import Enum

class Actor:
    __count = 0
    def __init__(self):
        self.__timer = 10; Actor.__count += 1
    def __step(self, __by=1): self.__timer -= __by
    def tick(self):
        self.__step()
        return f"é {self.__timer} {self.__count} __timer"

class _Enemy(Actor):
    def __init__(self):
        super().__init__()
        self.__timer = 99
    def __step(self): print("never")
    class Inner:
        __deep = 1

enemy = _Enemy()
print(enemy.tick(), enemy._Enemy__timer, enemy.Inner._Inner__deep, sorted(vars(enemy)))
attempt(lambda: enemy.__timer)

class Entity:
    speed = 1
    def __init__(self, **rest): print("entity", rest)
    def look(self): return "plain"
    @classmethod
    def make(cls): return [cls.__name__]
    @property
    def size(self): return 1

class Walker(Entity):
    def __init__(self, legs, **rest):
        print("walker", legs)
        super().__init__(**rest)
    @classmethod
    def make(cls): return ["walker"] + super().make()
    @property
    def size(self): return super().size + 10

class Blinking(Entity):
    speed = 2
    def __init__(self, rate=5, **rest):
        print("blinking", rate)
        super(Blinking, self).__init__(**rest)
    def look(self): return "blinking " + super().look()
    @classmethod
    def make(cls): return ["blinking"] + super().make()
    @property
    def size(self): return super().size * 3

class Ghost(Walker, Blinking): pass
class Boss(Ghost):
    def look(self): return "big " + super().look()

for thing in Ghost(2, rate=3), Boss(legs=4), Walker(1):
    print(thing.look(), thing.speed, thing.make(), thing.size, isinstance(thing, Blinking))
print([kind.__name__ for kind in Boss.__mro__])

class Logged:
    def __init__(self, *args):
        super().__init__(*args)
        print("logged")

@dataclass
class Item:
    price: int

class LoggedItem(Logged, Item): pass
print(LoggedItem(3).price)

class Health:
    points = 5
    @property
    def hp(self): return self.points
    @hp.setter
    def hp(self, value): self.points = value

class Shielded(Health):
    @property
    def hp(self): return super().hp + super().points + Health.hp.fget(self)
    @hp.setter
    def hp(self, value): super(Shielded, type(self)).hp.fset(self, value * 2)

shielded = Shielded()
shielded.hp = 4
print(shielded.hp)

class Dead(Exception):
    def __init__(self, name): Exception.__init__(self, name + " is dead")
print(Dead("Ann"))

class Deck(list): pass
deck = same = Deck([2, 1])
deck += (n for n in [3])
deck.sort(key=lambda n: -n)
print(type(deck).__name__, deck is same, deck, [0] + deck)

class Card(Health):
    def __init__(self, rank): self.rank = rank
    def __gt__(self, other): return self.rank > other.rank
    def __le__(self, other): return self.rank <= other.rank
    def __repr__(self): return str(self.rank)
print(Card(1) < Card(2), Card(1) >= Card(2), sorted([Card(3), Card(1)]), min(Card(3), Card(1)))

class Suit(Enum):
    CLUBS = 1
    SPADES = 2
    __hidden = 3
    def __lt__(self, other): return self.value < other.value
print(max(Suit), len(Suit))

class Options:
    def __init__(self, **given): self.__dict__.update(given)
options = Options(a=1)
vars(options)["b"] = 2
del options.__dict__["a"]
print(vars(options), options.__dict__.setdefault("b", 3), vars(options).pop("c", None))
