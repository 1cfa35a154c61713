"""Makes up programs for `@compiled`, which print all that they work out."""

import random

_PRELUDE = """
import gc
import _full_math
import math
from array import array
from dataclasses import dataclass, replace
from enum import Enum, IntEnum

from micropython import const

from pillbox import compiled

LIMIT = 100
RATE = 1 / 60
STEPS = ((0, -LIMIT), (65536, 2))
_SEVEN = const(7)
WORDS = array("I", [0, 1, 0x80000000, 0xFFFFFFFF])
SHORTS = array("h", [-32768, -1, 7, 32767])
SINGLES = array("f", [0.5, -1.25, 1e9, 3])
BYTES = bytearray([0, 1, 128, 255])
total = 0
if not LIMIT:
    late = 0  # not a fixed name, which a library would need at once


@compiled
@dataclass(frozen=True)
class Point:
    _fields_ = ("x", "n"); x: float
    n: int = 3

    def __add__(self, other: "Point") -> "Point":
        return Point(self.x + other.x, self.n ^ other.n)

    def __mul__(self, k: float) -> "Point":
        return replace(self, x=self.x * k)

    __rmul__ = __mul__

    @property
    def size(self):
        return abs(self.x) + self.n


@compiled
@dataclass
class Spot:
    _fields_ = ("x", "at"); x: float
    at: Point

    def __add__(self, other: "Spot") -> "Spot":
        return Spot(self.x + other.x, self.at)

    def moved(self, by) -> "Spot":
        if by > 2:
            return self
        return Spot(by, self.at + Point(0.5))


class Fake:
    x, at = 4, Point(1.5)

    def moved(self, by):
        return Spot(2.5, self.at)


class Suit(Enum):
    _order_ = "RED BLACK"; RED = 1
    BLACK = 2


class Rank(IntEnum):
    _order_ = "LOW HIGH HUGE"; LOW = 1
    HIGH = 2
    HUGE = 1 << 40


MEMBERS = (Suit.RED, Suit.BLACK, Rank.LOW, Rank.HIGH, Rank.HUGE, 1, 2.0, None)


def nudge(spot):
    spot.x = -2.5
    return 1


@compiled
class Thing:
    def __init__(self):
        self.a = 1.5
        self.b = 2

    def bump(self, by=1):
        self.a += by
        return self.a


@compiled
class Other:
    def __init__(self):
        self.b = 0.25
        self.a = 7

    def bump(self, by=0.5):
        self.b = self.b * 0.5 - by
        return self.b


class Plain:
    def __init__(self):
        self.a = self.b = 0.75

    def bump(self, by=2):
        self.a = self.b = self.a - by
        return self.a


def peek(thing):
    return thing.a


def poke(thing, value):
    thing.b = value
    return sorted(thing.__dict__.items())[0][1]


def attempt(function, *arguments):
    try:
        return function(*arguments)
    except (ArithmeticError, TypeError, ValueError, IndexError, NameError):
        return -1


def show(function, *arguments):
    thing, items = Thing(), [1, 2.5, -3, 1 << 40]
    try:
        result = function(thing, items, *arguments)
    except Exception as error:
        result = error
    mark()  # which shows that it has not hung
    threshold = gc.threshold()
    gc.threshold(-1)  # printing would take long
    print(function.__name__, arguments, repr(result))
    print(thing.a, thing.b, items, total, WORDS, SHORTS, SINGLES, BYTES)
    gc.threshold(threshold)
"""
_INTS = [0, 1, -1, 2, 3, 7, -8, 31, 32, 33, 255, 256, 1000, 65536, 1103515245, 2**24 + 1]
_INTS += [2**30 - 1, 2**30, -(2**30), -(2**30) - 1, 2**31 - 1, -(2**31)]
_LARGE = [2**31, 2**32 - 1, 2**32, -(2**40), 2**61, 2**63, -(2**70)]
_FLOATS = ["0.0", "-0.0", "0.5", "-1.5", "0.1", "3.0", "-7.25", "1e9", "2e9", "1e30", "16777216.0"]
_TWINS = ["thing", "items and thing", "Thing()", "items and Other()", "Plain()"]
_RESULTS = ["i, j, k, x, y, z, p, p is q", "k, z, twin.a, twin.b", "i, x, q", "s.x, t.at"]
_RESULTS += ["s, t, s is t, s.at is p"]
_WHOLE, _ANY = ("i", "j", "k"), ("x", "y", "z")


def program(chance: random.Random, functions: int) -> str:
    writer = _Writer(chance)
    definitions = [writer.function(number) for number in range(functions)]
    calls = [
        f"    show(f{number}, {writer.arguments()})"
        for number in range(functions)
        for _ in range(5)
    ]
    return "\n".join([_PRELUDE, *definitions, "def main():", *calls, ""])


class _Writer:
    def __init__(self, chance: random.Random) -> None:
        self._chance = chance
        self._pick = chance.choice
        self._defined = 0
        self._calls_left = 0
        self._has_walrus = False

    def arguments(self) -> str:
        whole = [self._pick(_INTS[:12] if self._chance.random() < 0.6 else _INTS) for _ in range(2)]
        others = [self._pick([*_FLOATS, *_INTS, _LARGE[1], True]) for _ in range(2)]
        return ", ".join(map(str, [*whole, *others]))

    def function(self, number: int) -> str:
        pick = self._pick
        self._defined, self._calls_left = number, 1
        self._has_walrus = self._chance.random() < 0.3
        parameters = [
            "thing" + pick(["", ": Thing"]),
            "items" + pick(["", ": list"]),
            "i" + pick(["", ": int", ": int"]),
            "j" + pick(["", ": int", ": int"]),
            "x" + pick(["", ": float", ": int | float"]),
            "y" + pick(["", ": float"]) + pick(["=2", "=0.25", "=LIMIT"]),
        ]
        lines = ["global total", f"k{pick(['', '', '', ': int'])} = {pick(_INTS)}"]
        lines += [
            f"z = {pick(_FLOATS)}",
            "p = Point(z)",
            f"q = {pick(['p', 'Point(1)'])}",
            "s = Spot(z, Point(z))",
        ]
        lines.append(f"t = {pick(['s', 'Spot(1, p)'])}")
        lines.append(f"twin = {pick(_TWINS)}")
        lines += self._block(self._chance.randint(1, 5), 2, False)
        lines.append(f"return {pick(_RESULTS)}")
        heading = f"@compiled\ndef f{number}({', '.join(parameters)}):"
        return "\n    ".join([heading, *lines]) + "\n\n"

    def _block(self, count: int, depth: int, in_loop: bool) -> list[str]:
        return [line for _ in range(count) for line in self._statement(depth, in_loop)]

    def _inner(self, depth: int, in_loop: bool) -> list[str]:
        return [f"    {n}" for n in self._block(self._chance.randint(1, 3), depth - 1, in_loop)]

    def _statement(self, depth: int, in_loop: bool) -> list[str]:
        pick, roll = self._pick, self._chance.random()
        if depth and roll < 0.2:
            lines = [f"if {self._test(2)}:", *self._inner(depth, in_loop)]
            return lines + pick([[], ["else:", *self._inner(depth, in_loop)]])
        if depth and roll < 0.36:
            otherwise = pick([[], [], ["else:", *self._inner(depth, in_loop)]])
            return [*self._loop(depth), *self._inner(depth, True), *otherwise]
        if roll < 0.42:
            leave = pick(["break", "continue"] * 2 * in_loop + [f"return {self._number(2)}"])
            return [f"if {self._test(1)}:", f"    {leave}"]
        return self._fill(pick(_STATEMENTS), 3).split("\n")

    def _loop(self, depth: int) -> list[str]:
        turn = f"turn{depth}"
        if self._chance.random() < 0.25:
            return [f"{turn} = 0", f"while {turn} < 3 and {self._test(1)}:", f"    {turn} += 1"]
        return [self._fill(self._pick(_LOOPS), 1)]

    def _fill(self, template: str, depth: int) -> str:
        """Each capital after a $ stands for a kind of expression."""
        makers = {
            "I": lambda: self._integer(depth),
            "N": lambda: self._number(depth),
            "T": lambda: self._test(depth),
            "P": lambda: self._point(depth),
            "S": lambda: self._spot(depth),
            "W": lambda: self._pick(_WHOLE),
            "V": lambda: self._pick(_ANY),
            "C": lambda: self._pick(["<", "<=", ">", ">=", "==", "!="]),
            "F": lambda: self._pick(["thing.a", "thing.b", "twin.a", "twin.b"]),
            "B": lambda: self._pick(["WORDS", "SHORTS", "BYTES"]),
        }
        first, *parts = template.split("$")
        text = first + "".join(makers[part[0]]() + part[1:] for part in parts)
        # `:=` in a comprehension would leave the function as bytecode.
        if " for " in template or not self._has_walrus:
            return text.replace("z := ", "")
        return text

    def _integer(self, depth: int) -> str:
        if depth == 0 or self._chance.random() < 0.2:
            constants = _INTS if self._chance.random() < 0.85 else _LARGE
            return self._pick([*_WHOLE, *_WHOLE, "LIMIT", *[f"({self._pick(constants)})"] * 3])
        return self._fill(self._pick(_INTEGERS), depth - 1)

    def _number(self, depth: int) -> str:
        if depth == 0 or self._chance.random() < 0.2:
            leaves = [
                *_ANY,
                *_ANY,
                "RATE",
                "thing.a",
                "thing.b",
                "twin.a",
                "twin.b",
                "p.x",
                "i",
                "k",
            ]
            return self._pick([*leaves, *[f"({self._pick(_FLOATS)})"] * 3])
        if self._defined and self._calls_left and self._chance.random() < 0.1:
            self._calls_left -= 1
            callee = f"f{self._chance.randrange(self._defined)}"
            forms = [
                f"{callee}(thing, items, j=$W & 7, i=3, x=$V)",
                f"{callee}(thing, items, 1, 2, $V)",
            ]
            forms.append(f"attempt({callee}, thing, items, $W, $W, $V, $V)")
            return f"len(str({self._fill(self._pick(forms), 0)}))"
        return self._fill(self._pick(_NUMBERS), depth - 1)

    def _test(self, depth: int) -> str:
        return self._fill(self._pick(_TESTS if depth else _TESTS[:3]), max(0, depth - 1))

    def _point(self, depth: int) -> str:
        return self._fill(self._pick(_POINTS if depth else _POINTS[:2]), max(0, depth - 1))

    def _spot(self, depth: int) -> str:
        return self._fill(self._pick(_SPOTS if depth else _SPOTS[:3]), max(0, depth - 1))


_STATEMENTS = [
    *["s = $S", "t = $S", "s, t = t, $S", "s += $S", "$S.x = $N", "t.at = $P"],
    "for n in range($I & 3): s += $S",
    "for n in range($I & 3): t, s = s, Spot(n, s.at); nudge($S)",
    "p = Point($V)\nfor n in BYTES: q = $P; p += $P",
    "s = sum((n.moved(1) for n in (t, Fake(), $S) if n.x $C $V), $S)",
    "print(max(items[$I & 7 :], key=lambda n: n * $V), min(SHORTS, key=lambda i: (i & 1, $W)))",
    "print(min(enumerate(items[$I & 7 :]), key=lambda n: -n[1] if $W else 2, default=None))",
    "t = max([s, t, $S], key=lambda n: n.moved($W & 3).x)",
    "$V = s.x + nudge($S) + s.x",
    "$W, $V = ($I, $N) if $T else (1, $V)",
    "print([n.moved($W & 3).at + p for n in (s, Fake(), $S) if n.x $C $V])",
    "for n in [t, Fake(), $S]: s = n.moved($W & 3); n.x = 0.25",
    "print(max(items, key=lambda n, m=_SEVEN: n * $W % m), (lambda n: (n, LIMIT, thing.a))($V))",
    "print([min(BYTES, key=lambda m: m ^ n ^ $W) for n in range(3)])",
    *["$W = $I", "$W = $I & 0xFFFF", "$W = $I % 1000", "$V = $N"] * 2,
    *(f"$W {sign}= $I" for sign in ("+", "-", "&", "|", "^")),
    *(f"$V {sign}= $N" for sign in "+-*"),
    "$W, $W = $I, $W",
    "$V, $V = $V, $N",
    "thing.a = $N",
    "thing.a += $N",
    "thing.b *= 0.5",
    *(f"$F {sign}= $F" for sign in "+-*/"),
    "$F = -abs($F) * 0.5 + $F",
    "$F, $F = $F + 0.5, $F",
    "$V = $F + twin.bump($F) + $F",
    "$V = $F * 0.5 if $F $C $F else $F - peek(twin)",
    f"twin = ({', '.join(_TWINS)})[$I % {len(_TWINS)}]",
    "items.append($F); items.pop(1)",
    "items[$I % 4] = $N",
    "WORDS[$I & 3] = $I & 0xFFFFFFFF",
    "$B[$W % 5 - 2] ^= $I & 127",
    "$B[1] = $I",
    "for n in range($I & 3, 4): WORDS[3 - n] ^= BYTES[n] << (LIMIT >> 2) & 0xFFFFFFFF",
    "SINGLES[$I & 3] = $N",
    "total = $I % 97",
    "p = $P",
    "q = $P",
    "p += $P",
    "items[3:] = [$N, len(str((p, q)))]",
    "late = $N",
    "print([(n, n is STEPS[1], n[0] * $W) for n in STEPS if $F], {0.5: 1, 2: 3}[$V])",
    "print(items[$V] if $T else $V[0])",
    "print($I, $N, $T)",
    "print([n * $W for n in range(3) if $T], {$W & 3: $N})",
]
_LOOPS = [
    "for $W in range($I % 4):",
    "for $W in range($I % 3, -2, -2):",
    "for $W in range(2147483645, 2147483647):",
    "for $W in range(0, 3, $I % 3 + 1):",
    "for $W in $B:",
    "for $W in (3, -1, _SEVEN):",
    "for $W, $V in ((1, 0), (-1, 255)):",
    "for $W, ($W, $W) in enumerate(STEPS):",
    "for $V in items[:3]:",
    "for $W, $V in enumerate(($N, $N), 1):",
    "for $W, $V in zip(BYTES, SINGLES):",
]
_INTEGERS = [
    *(f"($I {sign} $I)" for sign in ("+", "-", "*", "&", "|", "^", "//", "%") * 2),
    *("($I << ($I & 31))", "($I << $I % 70)", "($I >> $I % 70)", "($I >> ($I & 63) - 1)"),
    *("($I >> min(abs($I), 99))", "($I << max(min($I, 40), -1))", "($I % ($I & 0xFFFF))"),
    *("($I & 0xFFFFFFFF)", "($I // 8)", "($I % 16)", "($I // 10)", "($I % -7)", "($I ** 2)"),
    *("(-$I)", "(~$I)", "abs($I)", "min($I, $I)", "max($I, $I, $I)", "($I if $T else $I)"),
    *("($I or $I)", "($I and $I)", "(($T) + 1)", "int($N)", "math.floor($N)", "math.ceil($N)"),
    *("round($N)", "round($I / 2)"),
    *("$B[$I & 3]", "$B[$I % 9 - 4]", "len(items)", "total", "$P.n", "ord('aé/z'[$I % 4])"),
    *("int($T)", "sum(n ^ $W for n in $B)", "len('a/é//'.split('/')[$I & 3])"),
]
_NUMBERS = [
    *(f"($N {sign} $N)" for sign in ("+", "-", "*", "/") * 2),
    *("($N % $N)", "($N // 3.0)", "($I / $I)", "($N * $I)", "($I - $N)", "$I", "(-$N)", "abs($N)"),
    *("min($N, $N)", "max($N, $I)", "($N if $T else $I)", "($N or $N)", "float($I)"),
    *("math.sqrt(abs($N))", "math.copysign($N, $N)", "math.atan($N)", "items[$I % 6 - 3]"),
    *("$S.x", "$S.at.x", "(+$N)", "sum((n * $V for n in BYTES), $N)"),
    *("_full_math.hypot($N, $N)", "_full_math.hypot($F, $V, $N)"),
    "_full_math.dist(($N, $F), ($V, $N))",
    *("SINGLES[$I & 3]", "thing.bump($N)", "twin.bump()", "peek(thing)", "poke(thing, $N)"),
    *(
        "(_SEVEN * 0.1 / 3)",
        "(math.pi / 7 * 0.3)",
        "$P.x",
        "$P.size",
        "(z := $N)",
        "(late if $T else $N)",
    ),
]
_TESTS = [
    *("$I $C $I", "$N $C $N", "$W"),
    *("$I $C $I $C $I", "$N $C $I", "0 <= $W < 4", "(not $T)", "($T and $T)", "($T or $T)"),
    *("$I in (0, 1, 7)", "$V is None", "p is q", "$P == $P", "all(n $C $V for n in items)"),
    *("$S is $S", "$S.at is $P", "$P is $P", "MEMBERS[$I & 7] == Suit.RED"),
    *("MEMBERS[$I & 7] != Rank.HIGH", "MEMBERS[$I & 7] == Rank.HUGE", "$N == Rank.LOW"),
    *("any($T for n in BYTES)", "isinstance($V, float)", "type($N) is int", "type($V) is float"),
]
_SPOTS = ["s", "t", "Spot($V, p)", "Spot(at=$P, x=$N)", "($S + $S)", "$S.moved($W & 3)"]
_SPOTS += ["($S if $T else $S)"] * 2
_POINTS = ["p", "q", "Point($N, $I & 255)", "($P + $P)", "($P * $N)", "(0.5 * $P)"]
_POINTS += ["($P if $T else $P)", "Point(n=$W & 1, x=$N)"]


_MANY = ", ".join(f"x * {n}.0" for n in range(1, 9))
# `outer` holds floats in registers while an exception is raised and caught beneath it.
CAUGHT_FURTHER_IN = f"""
@compiled
def failing(x: float):
    a, b, c, d, e, f, g, h = {_MANY}
    print([][int(a)], a + b, c + d, e + f, g + h)

def catching():
    try:
        failing(100.0)
    except IndexError:
        pass

@compiled
def outer(x: float):
    a, b, c, d, e, f, g, h = {_MANY}
    catching()
    return a + b + c + d + e + f + g + h
"""
