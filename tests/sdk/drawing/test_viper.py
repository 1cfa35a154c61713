"""Authors' viper functions must give the same results lowered as they do on the chip."""

import ast
import random

import pytest

from pillbox_base.viper import RUNTIME, lower
from pillbox_tools.web.plain_viper import RUNTIME_MODULE, without_viper

PROGRAMS = {
    "hash": (
        """
@micropython.viper
def f(data: ptr8, n: int) -> uint:
    h = uint(5381)
    for i in range(n):
        h = (h << 5) + h + data[i]
        h ^= h >> 7
    return h
print(f(b"abc", 3), f("hé", 3) == f(b"h\\xc3\\xa9", 3), f(bytes(range(99)), 99) >> 31)
""",
        None,
    ),
    "generator wraps and shifts by sign": (
        """
@micropython.viper
def f(x: int) -> int:
    for _ in range(9):
        x = x * 1103515 + 12345
        x ^= x >> 3
    return x
print(f(1), f(-77), f(2**32 + 1), f(True))
""",
        None,
    ),
    "sums wrap wherever they are used": (
        """
@micropython.viper
def f(a: int, b: int):
    total = a
    total += b
    least = b - a - a - 3
    return total, a + b < 0, a + b >> 28, (a + b) // 7, (a + b) % 7, -least, 1 if a + b else 0
print(*f(2**31 - 1, 100), *f(2**31 - 1, 2**31 - 1))
""",
        "-2147483549 True -8 -306783365 6 -99 1 -2 True -1 -1 5 -2147483646 1",
    ),
    "stores are cut and words load signed": (
        """
from array import array
@micropython.viper
def f(a: ptr8, b: ptr16, c: ptr32) -> int:
    a[0] = 300
    a[1] -= 1
    b[0] = -2
    c[0] = -5
    return c[0] >> 1
a, b, c = bytearray(2), array("h", [0]), array("i", [0])
print(f(a, b, c), list(a), b[0], c[0])
""",
        "-3 [44, 255] -2 -5",
    ),
    "one buffer at two widths, through moving pointers": (
        """
@micropython.viper
def f(buffer) -> int:
    words = ptr32(buffer)
    words[1] = 0x04030201
    words = ptr32(int(words) + 8)
    back = ptr8(int(words) - 3)
    same = back
    back = ptr8(int(back) + 1)
    return same[0] * 10 + back[0]
print(f(bytearray(12)))
""",
        "23",
    ),
    "floats are refused": (
        """
@micropython.viper
def f(x: int, y) -> int:
    return x + int(y)
for arguments in ((1.5, 1), (1, 1.5), (1, "1")):
    try:
        f(*arguments)
    except TypeError:
        print("refused", end=" ")
""",
        "refused refused refused",
    ),
    "methods, objects, constants and native": (
        """
from micropython import const
_BIG = const(1 << 29)
total = 0
class Box:
    size = 7
    @micropython.viper
    def area(self, k: int) -> int:
        global total
        total = self.size
        return int(self.size) * k * _BIG
@micropython.native
def g(a, b=2):
    return a * b
print(Box().area(1), total, g(2**40))
""",
        f"{-(2**29)} 7 {2**41}",
    ),
}


NEXT = "-- next --"


def printed(run_code, core, rewrite=str, prelude=""):
    """By each program, all in one boot."""
    programs = [rewrite("import micropython\n" + program) for program, _ in PROGRAMS.values()]
    script = prelude + "".join(f"{program}\nprint({NEXT!r})\n" for program in programs)
    return [text.strip() for text in run_code(script, core).split(NEXT)[:-1]]


def test_programs_behave_as_on_the_chip_when_lowered(run_code):
    on_chip = printed(run_code, "chip")
    for (_, known), text in zip(PROGRAMS.values(), on_chip, strict=True):
        assert known in (None, text)
    assert printed(run_code, "host") == on_chip

    # The browser's build has no viper, and runs the lowered text. So can the chip core.
    assert not any("@micropython" in without_viper(program) for program, _ in PROGRAMS.values())
    module = f"import sys\nsys.modules[{RUNTIME_MODULE!r}] = __import__('__main__')\n"
    assert printed(run_code, "chip", without_viper, RUNTIME.read_text("utf-8") + module) == on_chip


def expression(dice, depth):
    if depth == 0:
        return dice.choice(["a", "b", "u", "p[0]", "p[1]", "q[1]", "uint(a)", "int(u)"])
    left, right = expression(dice, depth - 1), expression(dice, dice.randrange(depth))
    return dice.choice(
        [
            f"({left} {dice.choice('*&|^')} {right})",
            f"(uint({left}) {dice.choice('+-')} {right})",
            f"({left} {dice.choice('+-')} {right})",
            f"({left} {dice.choice(['<<', '>>'])} {dice.choice([1, 13, 31, 'n', 'b'])})",
            f"(int({left}) {dice.choice(['//', '%'])} {dice.choice([7, -3])})",
            f"({left} if int({left}) < int({right}) else {left} ^ 1)",
            f"(~({left} ^ 0))",
        ]
    )


def test_random_expressions_agree(run_code):
    dice = random.Random(1)
    lines = ["import micropython", "from array import array"]
    for _ in range(60):
        values = [dice.choice([dice.randint(-40, 40), dice.getrandbits(32)]) for _ in range(3)]
        words = [dice.getrandbits(32), dice.randint(0, 9)]
        lines.append(
            f"exec('''@micropython.viper\n"
            f"def f(p: ptr32, q: ptr8, a: int, b: int, u: uint, n: int) -> int:\n"
            f"    result = {expression(dice, 3)}\n"
            f"    return int(result >> 1)\n"
            f"print(f(array('I', {words}), b'az', *{values}, {dice.randint(0, 40)}))''')"
        )
    on_chip = run_code("\n".join(lines), "chip").split()
    plain = "\n".join(lines[:2]) + "\n" + "\n".join(line[8:-4] for line in lines[2:])
    assert len(on_chip) == 60
    assert run_code(plain, "host").split() == on_chip


def test_errors_point_at_the_authors_line():
    source = "@micropython.viper\ndef f(p: ptr8):\n    a = 1\n    p[a + 5] = 2\n"
    names = {}
    exec(compile(lower(ast.parse(source)), "game.py", "exec"), names)
    with pytest.raises(IndexError) as caught:
        names["f"](bytearray(2))
    assert caught.traceback[-1].lineno + 1 == 4
