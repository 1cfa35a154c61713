"""Machine code must print what its bytecode prints. `make bench TOPICS=compiler_proof` goes on."""

import random

from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from tests.support import programs
from tests.support.compiled import compare

HEAD = "from pillbox import compiled\n"


def same(modules, board="blackpill", collecting=False):
    result = compare(modules, board, collecting)
    assert result.machine_code == result.bytecode
    assert [outcome.reason for outcome in result.outcomes if outcome.reason] == []
    return result.machine_code


@settings(max_examples=3, phases=[Phase.generate])
@given(seed=st.integers(0, 2**32))
def test_made_up_programs(board, seed):
    printed = same(programs.program(random.Random(seed), 6), board, collecting=seed % 2 == 0)
    assert sum(line.startswith("f") for line in printed.splitlines()) == 30


def test_arguments_are_bound_as_in_bytecode():
    printed = same(
        HEAD
        + """
EMPTY = []

@compiled
def some(a, b=2, c=EMPTY):
    return a, b, c is EMPTY

@compiled
def every(a, *rest, first, second=2, third=3, **more):
    return a, rest, first, second, third, more

@compiled
def inside():
    return some(1), some(c=1, a=0.5), every(1, 2, first=3), some(*[4], **{"b": 5})

def main():
    print(inside(), every(1, 2, 3, first=4, third=5, other=6), some.__name__)
    for arguments, keywords in ((), {}), ((1, 2, 3, 4), {}), ((1,), {"a": 1}), ((1,), {"d": 1}):
        try:
            some(*arguments, **keywords)
        except TypeError as error:
            print(error)
"""
    )
    assert "(1, (2, 3), 4, 2, 5, {'other': 6}) some" in printed


def test_a_traceback_has_every_file_and_line():
    shapes = """
@compiled
def item(items, at):
    return items[at]

@compiled
def total(items):
    for at in range(3):
        last = item(items, at)
    return last
"""
    subject = "import shapes\n\n@compiled\ndef main():\n    print(1)\n    shapes.total([1, 2])\n"
    printed = same({"subject": HEAD + subject, "shapes": HEAD + shapes})
    assert printed.splitlines()[3:] == [
        '  File "subject.py", line 7, in main',
        '  File "shapes.py", line 10, in total',
        '  File "shapes.py", line 5, in item',
        "IndexError: list index out of range",
    ]


def test_deep_recursion_raises():
    code = """
@compiled
def down(n):
    return down(n + 1) + 1

def main():
    try:
        down(0)
    except RuntimeError as error:
        print(error)
"""
    assert same(HEAD + code) == "maximum recursion depth exceeded\n"


def test_a_float_that_bytecode_has_read_is_never_overwritten(board):
    code = """
import copy
from functools import cached_property

@compiled
class Ball:
    def __init__(self):
        self.x = 0.5

    def move(self):
        self.x += 1.0

class Other(Ball):
    pass

@compiled
class Lone:
    def __init__(self):
        self.x = 0.5

    def move(self):
        self.x += 1.0

    @cached_property
    def half(self):
        return self.x / 2

def main():
    for kind in Ball, Other, Lone:
        ball, seen = kind(), []
        for name in "abcdefg":
            ball.move()
            ball.move()
            seen += [ball.x]
            ball.move()
            seen += [ball.__dict__["x"]]
            ball.move()
            setattr(ball, name, 1)
            ball.move()
            seen += [copy.copy(ball).x]
        print(seen)
    ball = Lone()
    ball.y = 0
    ball.move()
    print(ball.half, ball.x, ball.half)
"""
    assert same(HEAD + code, board, collecting=True).startswith("[2.5, 3.5, 5.5, 7.5,")


def test_floats_survive_an_exception_that_is_caught_further_in(board):
    code = f"""{programs.CAUGHT_FURTHER_IN}
print(outer(1.0))
"""
    assert same(HEAD + code, board) == "36.0\n"


def test_names_that_are_bound_again_are_read_again():
    settings = "speed = 1\nSIZE = 4\n\n@compiled\ndef area():\n    return speed * SIZE\n"
    subject = """
import settings
level = 1

@compiled
def read():
    return level, settings.speed, settings.area(), abs(-3)

def main():
    global level
    print(read())
    level, settings.speed = 2, 5
    print(read())
"""
    printed = same({"subject": HEAD + subject, "settings": HEAD + settings})
    assert printed == "(1, 1, 4, 3)\n(2, 5, 20, 3)\n"


def test_inheritance_properties_and_private_constants():
    code = """
from micropython import const
_BASE = const(3)
_PAIR = const((_BASE, "long enough to be an object"))

@compiled
class Shape:
    def __init__(self, size):
        self.size = size

    @property
    def area(self):
        return self.size * self.sides()

    def sides(self):
        return _BASE

    @classmethod
    def unit(cls):
        return cls(1)

@compiled
class Square(Shape):
    def __init__(self, size):
        super().__init__(2 * size)

    def sides(self):
        return super().sides() + len(_PAIR) - 1

print(Shape(2).area, Square(2).area, Square.unit().area)
"""
    assert same(HEAD + code) == "6 16 8\n"


def test_small_int_types_and_the_codes_of_a_string():
    printed = same(
        HEAD
        + """
class Letters(str):
    def __iter__(self):
        return iter("no")

@compiled
def small(a: "int16", b: "uint16", c: "uint8"):
    product: "uint8" = a * c
    return product, b, type(b) is int

@compiled
def codes(text):
    return [code for code in map(ord, text)]

def main():
    ints = (2, 65535, True), (-1, 0, 9), (32768, 0, 0), (0, -1, 0), (0, 0, 256), (0, 0, 0.5)
    texts = "", "a\\0é♥😀", ["a", "é"], Letters("ab"), [1]
    for call, arguments in [(small, n) for n in ints] + [(codes, [text]) for text in texts]:
        try:
            print(call(*arguments))
        except (OverflowError, TypeError) as error:
            print(error)
"""
    )
    assert "[97, 0, 233, 9829, 128512]" in printed
    assert "c does not fit in 8 bits, as uint8" in printed


def test_what_setattr_changes_is_no_constant():
    subject = """
import named, unnamed as other, opened

@compiled
class Counter:
    def __init__(self):
        self.total = 0.5
    def step(self):
        return 1
    def count(self):
        self.total += self.step()
        return self.total

@compiled
def read():
    return named.A, other.B, opened.C

def main():
    counter = Counter()
    read(), counter.count(), counter.count()
    setattr(named, "A", 5)
    for holder, name, value in (other, "B", 6), (counter, "step", lambda: 2):
        setattr(holder, name, value)
    opened.__dict__["C"] = 7
    counter.count()
    getattr(object, "__setattr__")(counter, "total", 9.0)
    print(read(), counter.count(), counter.total)
"""
    modules = {"subject": HEAD + subject, "named": "A = 1", "unnamed": "B = 1", "opened": "C = 1"}
    assert same(modules) == "(5, 6, 7) 11.0 11.0\n"


def test_a_float_is_rounded_up_past_the_small_ints():
    subject = """
import math

@compiled
def up(x: float):
    return math.ceil(x)

print(up(1073741823.5))
"""
    assert same(HEAD + subject, "h743") == "1073741824\n"


def test_is_refuses_equal_numbers_whose_identity_is_lost():
    subject = """
@compiled
def copy(x): return x + 0.0 is x
@compiled
def boxed_twice(x: float): return [x][0] is [x][0]
@compiled
def big(n: int): return [n][0] is [n][0]
@compiled
def unequal(x): return x + 1.0 is x

for function, value in (copy, 1.5), (boxed_twice, 1.5), (big, 2**30), (big, 5), (unequal, 1.5):
    try:
        print(function(value))
    except TypeError as error:
        print(error)
"""
    refusal = "compiled code must compare numbers with ==, not `is`"
    assert compare(HEAD + subject).machine_code.splitlines() == [*[refusal] * 3, "True", "False"]


def test_a_big_int_with_a_small_value_is_an_index():
    subject = """
TABLE = bytes(range(10))

@compiled
def item(n, out: bytearray):
    out[int(n)] = TABLE[int(n)]
    return out

print(item(pow(3, 5, 7), bytearray(6)), item(divmod(-(2**40) - 1, -(2**39))[1], bytearray(1)))
"""
    assert "x05" in same(HEAD + subject)


def test_a_field_is_looked_up_again_after_what_may_change_it(board):
    subject = """
kept = []

class Meddler:
    def __radd__(self, other):
        kept.append(body.x)
        return other

@compiled
class Body:
    def __init__(self):
        self.x = 0.5
    def step(self, twin, extra):
        self.x += 1.0
        twin.x *= 2.0
        self.x = self.x + twin.extra
        self.x += 1.0
        del twin.x
        twin.x = extra
        return self.x + self.x

@compiled
class Unused:
    def step(self, twin, extra):
        self.extra = 0.5

@compiled
def drive(thing, extra):
    return thing.step(thing, extra)

body = Body()

def main():
    for body.extra, extra in (0.5, 1.5), (Meddler(), 2.5), (0.5, 3), (0.25, "a"):
        print(drive(body, extra), kept)
    drive(None, 0)
"""
    assert "5.0 [5.0]" in same(HEAD + subject, board, collecting=True)


def test_a_traceback_passes_through_calls_of_unknown_functions():
    subject = """
import sys

@compiled
def relay(functions, x):
    if not functions:
        return 1 / x
    return functions[0](functions[1:], x) + functions[0](functions[1:], x - 1)

def catch(functions, x):
    try:
        return relay(functions, x)
    except ZeroDivisionError as error:
        sys.print_exception(error)
        return 0.5

@compiled
def forever(function):
    function(function)

def main():
    for functions in [relay], [relay] * 3, [relay, catch, relay], [catch, relay, relay, catch]:
        print(catch(functions, 1.0), catch(functions, 9.0))
    try:
        forever(forever)
    except RuntimeError as error:
        print(error)
"""
    assert same(HEAD + subject).endswith("maximum recursion depth exceeded\n")


def test_a_lambda_has_its_variables_and_its_line():
    subject = """
import sys
SCALE = 3

@compiled
class Sorter:
    def __init__(self):
        self.sign = -1

    def rank(self, rows, extra: float):
        for shift in 0, 1:
            print(min(rows, key=lambda n: self.sign * (n + shift) % SCALE))
        print([max(rows, key=lambda n: n ^ m) for m in (1, 2)], (lambda n=extra: n)())
        keys = [
            abs,
            lambda n: extra / n,
        ]
        return sorted(rows, key=keys[1])

@compiled
def adder(n: int):
    twice = 2 * n
    return lambda m, *rest: lambda: m + twice + len(rest)

def main():
    print(adder(1)(2)(), adder(5)(0, 0)(), Sorter().rank([1, 2, 3], 2))
    Sorter().rank([1, 0], 2)
"""
    printed = same(HEAD + subject)
    assert "4 11 [3, 2, 1]" in printed
    assert "line 17, in <lambda>" in printed


def test_records_keep_their_identity_and_their_changes(board):
    shapes = """
from dataclasses import dataclass

@compiled
@dataclass
class Box:
    _fields_ = ("n",); n: int = 0

    def next(self) -> "Box":
        return Box(self.n + 1)
"""
    subject = """
from shapes import Box

class Crate:
    def next(self):
        return Box(9)

def spoil(box):
    box.n = -1

@compiled
def chosen(flag):
    a = Box(1)
    b = a if flag else Box(2)
    c = Box(3) if flag else Box(4)
    spoil(b)
    pair = a, (a, a := None)[0] if flag else Box()
    return pair[0] is pair[1], pair[0].n, b.n, c.n

@compiled
def carried(turns):
    box = Box()
    for turn in range(turns):
        box = box.next()
        if turn == 1:
            spoil(box)
    old = new = Box()
    new = Box(5)
    for turn in range(turns):
        old, new = new, new.next()
    return box.n, old.n, new.n, old is new, [each.next().n for each in (box, Crate())]

def main():
    print(chosen(True), chosen(False), carried(0), carried(2), carried(4))
"""
    printed = same({"subject": HEAD + subject, "shapes": HEAD + shapes}, board, collecting=True)
    assert printed.startswith("(True, -1, -1, 3) (False, 1, -1, 4)")
    assert printed.endswith("(1, 8, 9, False, [2, 9])\n")
