"""Each refused form really goes wrong on the chip core, and the form that is advised does not."""

import builtins
import importlib
from functools import cache

import pytest

from pillbox_tools.rom.language import built_ins, console_library, methods
from pillbox_tools.rom.language.code import words
from pillbox_tools.rom.language.imports import COMPLETED, LOADED_WHEN_NAMED
from tests.sdk.stdlib.running import on_console, on_cpython, translated

START = """\
import array, binascii, collections, heapq, json, math, random, re, string, struct
text, part, n, x, z, table = "ab Cd", "ab", 42, 2.0, 1 + 2j, {"a": "b"}
Point = collections.namedtuple("Point", "x y")
"""
FIRST_LINE = START.count("\n") + 1

# A refused form, a part of its message, and the advice put into practice.
RULES = [
    ("import pathlib", "assets.open", ""),
    ("from fractions import Fraction", 'no module "fractions"', ""),
    ("from itertools import tee", "Make a list", ""),
    ("from collections import ChainMap", "It has Counter, OrderedDict, defaultdict, deque", ""),
    ("import os.path", "assets.open", ""),
    ("print(math.fsum([x]))", "sum(values)", "print(sum([x]))"),
    ("random.getstate()", "random.Random()", "random.Random().getstate()"),
    ("print(json.loads('1', parse_int=str))", "Leave it out", "print(json.loads('1'))"),
    (
        r"print(not re.match(r'\N{DIGIT ONE}', '1'))",
        "the character",
        "print(not re.match('1', '1'))",
    ),
    ("print(not re.match('(a)?(?(1)b|c)', 'c'))", "two patterns", ""),
    ("TimeoutError()", "Use `OSError`", "OSError()"),
    ("def f(a): print(locals()['a'])\nf(1)", "Make a dict", "print({'a': 1}['a'])"),
    ("def f(): 'Help'\nf.__doc__", "Docstrings", ""),
    ("b = bytearray(2)\nb.pop()", "Use a list", "b = [0, 0]\nb.pop()"),
    ("b = bytearray(2)\ndel b[0]", "two slices", "b = bytearray(2)\nb = b[:0] + b[1:]"),
    ("b = bytearray(2)\nb[:1] = [1]", "bytes(...)", "b = bytearray(2)\nb[:1] = bytes([1])"),
    ("print(bytearray(b'a') * 2)", "Repeat what", "print(bytearray(b'a' * 2))"),
    ("print(0 in bytearray(1))", "list(...)", "print(0 in list(bytearray(1)))"),
    ("print(array.array('b', [1]).tolist())", "list(items)", "print(list(array.array('b', [1])))"),
    ("print(math.hypot(1, 1, 1, 1))", "math.dist", "print(math.dist([0] * 4, [1] * 4))"),
    ("print(struct.pack('?', 1))", "`B`", "print(struct.pack('B', 1))"),
    ("def f(): pass\nf.calls = 0", "a global", ""),
    (
        "import enum\nclass A(enum.Enum):\n def _generate_next_value_(n, *_): return n\n"
        " B = enum.auto()\nprint(A.B.value)",
        "values out",
        "",
    ),
    (
        "import enum\nclass A(enum.Enum):\n B = 1\n"
        " def __new__(c, v): print(v); return object.__new__(c)",
        "`__init__`",
        "import enum\nclass A(enum.Enum):\n B = 1\n def __init__(s, v): print(v)",
    ),
    ("class A(metaclass=type): pass", "decorator", ""),
    ("class B(dict): pass\nclass A(B):\n def __missing__(s, k): pass\nA()[0]", "own base", ""),
    ("import enum\nclass A(str, enum.Enum): B = 'b'", "`StrEnum`", ""),
    ("class A:\n def __del__(s): print(1)\nA()", "never calls", ""),
    ("class A:\n def __format__(s, f): return ''\nprint(f'{A()}')", "__str__", ""),
    (
        "class A:\n def __index__(s): return 0\nprint(text[A()])",
        "__int__",
        "",
    ),
    ("class A:\n def __set_name__(s, c, n): print(n)\nclass B: a = A()", "Pass the name", ""),
    ("print(n in array.array('b', [1]))", "list(...)", "print(n in list(array.array('b', [1])))"),
    ("class A:\n def __round__(s): return 0\nround(A())", "ordinary name", ""),
    ("class A:\n def __init_subclass__(c): print(1)\nclass B(A): pass", "decorator", ""),
    ("class A:\n def __class_getitem__(c, k): pass\nA[int]", "annotations", ""),
    ("class A:\n def __imul__(s, n): print(n)\na = A()\na *= 2", "only `__mul__`", ""),
    ("print(text.encode('utf-16'))", "Latin-1", ""),
    ("KeyError().__cause__", "an attribute", ""),
    ("print(len(Point.mro()) > 1)", "__mro__", "print(len(list(Point.__mro__)) > 1)"),
    ("try: pass\nexcept* ValueError: pass", "Write `except`", ""),
]


def compiled_on_the_chip(code):
    """So that a syntax error is this script's alone."""
    return f"exec({translated(START + code)[0]!r}, {{'__name__': 'script'}})"


@cache
def chip():
    """What each form prints there, from one boot."""
    forms = sorted({form for bad, _, good in RULES for form in (bad, good)})
    script = "\n".join(
        f"try: {compiled_on_the_chip(form)}\nexcept Exception: print('failed')\nprint(end='|||')"
        for form in forms
    )
    return dict(zip(forms, on_console([script], "blackpill")[0].split("|||"), strict=False))


@pytest.mark.parametrize(("bad", "advice", "good"), RULES, ids=[rule[0] for rule in RULES])
def test_rule(bad, advice, good):
    problems = translated(START + bad)[1]
    assert len({problem.line for problem in problems}) == 1
    assert problems[0].line >= FIRST_LINE
    assert advice in problems[0].reason

    expected = on_cpython(START + bad)
    assert "failed" not in expected
    assert chip()[bad] != expected
    if good:
        assert translated(START + good)[1] == []
        assert chip()[good] == expected


@pytest.mark.parametrize(
    "code",
    [
        "class Page:\n def title(self): pass\nPage().title()",
        "def show(page): print(page.title)\nshow(1)",
        "def format(n): pass\nformat(1)",
        "def f(input, vars): input(vars)\nf(1, 2)",
        "class Rock:\n def split(self, into): pass\nRock().split(into=2)",
        "class Bag:\n def items(self): return []\nlen(Bag().items())",
        "b = bytearray(2)\nb = list(b)\nb.pop()",
        "list = [1]\nlist[0]",
        "try:\n import csv\nexcept ImportError:\n csv = None",
        "try:\n text.zfill(2)\nexcept AttributeError:\n pass",
        "if hasattr(text, 'zfill'):\n text.zfill(2)",
        "import sys\nif sys.implementation.name != 'micropython':\n import pathlib",
        "if __name__ == '__main__':\n import argparse\n input()",
        "def only_for_tests():\n import pprint",
        "text.zfill(2)  # pillbox: as is",
        "def f(a: list[int], b: int | None) -> dict[str, int]: pass\nf(1, 2)",
        "import time, gc\ntime.ticks_ms(); gc.mem_free()",
        "enumerate('a', start=1); max([], default=1); text.splitlines(keepends=True)",
        r"re.match(r'(?:\d+)[{}\]]\{2\}\.a{b}\\n', text)",
        "print(f'{n:,} {n:_>5} {x:,>5.1f}')",
        "class A:\n def f(s): 1\nclass B:\n def f(s): 2\nclass C(A, B):\n def f(s): super().f()",
        "with (open('a')) as a, open('b') as b: pass",
    ],
)
def test_what_works_on_the_console_is_not_refused(code):
    assert translated(START + code)[1] == []


@cache
def chip_names():
    holders = {name: f"__import__({name!r})" for name in console_library.RESERVED_MODULES}
    holders = {name: code for name, code in holders.items() if console_library.names_in(name)}
    holders |= {name: f"__import__({name!r})" for name in console_library.supplied_modules()}
    holders |= {name: name for name in ("str", "int", "float", "list", "dict", "set", "tuple")}
    holders |= {"builtins": "__import__('builtins')"}
    script = "".join(f"print({name!r}, *dir({code}))\n" for name, code in holders.items())
    lines = on_console([script], "h743")[0].splitlines()
    names = {line.split()[0]: set(line.split()[1:]) for line in lines}
    names |= {name: names[full] for name, full in COMPLETED.items()}
    return names | {name: names[name] | words(more) for name, more in LOADED_WHEN_NAMED.items()}


def test_the_lists_of_modules_names_are_the_chips():
    for module, has in chip_names().items():
        if listed := console_library.names_in(module):
            public = {name for name in dir(importlib.import_module(module)) if name[0] != "_"}
            assert (module, listed & public) == (module, has & public)


def test_every_method_that_the_chip_lacks_is_supplied():
    lacking = set()
    for kind in (str, int, float, list, dict, set, tuple):
        lacking |= {name for name in dir(kind) if name[0] != "_"} - chip_names()[kind.__name__]
    # These are no calls, or another type has them, or they are called on the type.
    others = {"denominator", "fromhex", "hex", "imag", "maketrans", "numerator", "real"}
    assert lacking - methods.SUPPLIED.keys() == others


def test_every_builtin_that_the_chip_lacks_is_supplied_or_refused():
    for_the_pc = {"breakpoint", "copyright", "credits", "license", "True", "False", "None"}
    usable = chip_names()["builtins"] - {"input"} | built_ins.SUPPLIED.keys()
    for name in {name for name in dir(builtins) if name[0] not in "_@"} - for_the_pc:
        assert (name, bool(translated(name)[1])) == (name, name not in usable)


@pytest.mark.parametrize(
    "elsewhere",
    [
        "class Page:\n input = cells = []\n def __init__(self): self.cells = []",
        "def f(input, cells): pass",
        "[0 for input in []], lambda cells: 0",
    ],
)
def test_a_name_in_another_scope_switches_no_refusal_off(elsewhere):
    code = """
input()
cells = bytearray(1); cells.pop()
class Grid:
    def __init__(self): self.cells = bytearray(1); self.cells.pop()
"""
    assert [problem.line for problem in translated(code + elsewhere)[1]] == [2, 3, 5]
