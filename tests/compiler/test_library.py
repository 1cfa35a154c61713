"""Modules that are compiled together, as those on /flash are."""

import random

from pillbox_compiler import build
from pillbox_compiler.program import Program, Source
from tests.support import programs
from tests.support.compiled import compare

HEAD = "from pillbox import compiled\n"


def printed(modules, board="blackpill"):
    result = compare(modules, board, is_library=True)
    assert result.machine_code == result.bytecode
    return result.machine_code


def test_made_up_programs(board):
    lines = printed(programs.program(random.Random(board), 6), board).splitlines()
    assert sum(line.startswith("f") for line in lines) == 30


def test_modules_call_each_other_and_share_their_buffers():
    store = """
from array import array
counts = memoryview(array("h", bytes(8)))
len = 7

@compiled
def add(at: int, amount: int | float = 1):
    for _ in range(len):
        counts[at] += int(amount)
    return counts[at]

@compiled
def ends():
    first, _, _, last = counts
    return first, last
"""
    subject = """
import store
from store import add

@compiled
def main():
    print(add(0), store.add(-1, 2.5), store.ends(), len(store.counts))
    print(attempt(4), attempt(-5), attempt(0, None))

def attempt(*arguments):
    try:
        return add(*arguments)
    except (IndexError, TypeError) as error:
        return type(error).__name__
"""
    assert printed({"subject": HEAD + subject, "store": HEAD + store}) == (
        "7 14 (7, 14) 4\nIndexError IndexError TypeError\n"
    )


def test_a_plain_loop_is_checked_at_both_of_its_ends():
    code = """
@compiled
def copy(target: bytearray, source: bytes, first: int, end: int, shift: int, step: "int16"):
    for at in range(first, end):
        target[step * at + shift] = source[at]

def main():
    right = (0, 4, 0, 1), (0, 4, 3, -1), (4, 4, 99, 1)
    for loop in right + ((1, 3, 0, 2), (1, 5, -1, 1), (0, 2, 4, -1)):
        target = bytearray(b"....")
        try:
            copy(target, b"abcd", *loop)
            print(target.decode())
        except IndexError:
            print("refused")
"""
    assert printed(HEAD + code).split() == ["abcd", "dcba", "....", *["refused"] * 3]


def test_a_loop_that_may_run_python_is_checked_at_each_turn():
    code = """
class Shrinking:
    def __radd__(self, other):
        items[2:] = b""
        return other

items = bytearray(4)

@compiled
def fill(buffer: bytearray, amount):
    for at in range(4):
        buffer[at] = 1 + amount

def main():
    try:
        fill(items, Shrinking())
    except IndexError:
        print(items)
"""
    assert printed(HEAD + code) == "bytearray(b'\\x01\\x01')\n"


def test_floats_survive_an_exception_that_is_caught_further_in(board):
    code = f"""{programs.CAUGHT_FURTHER_IN}
def main():
    catching()
    print(outer(1.0), outer(2.0))
"""
    assert printed(HEAD + code, board) == "36.0 72.0\n"


def test_a_call_before_its_names_are_bound_raises():
    code = "@compiled\ndef early():\n    return LATE\n\nearly()\nLATE = []\n"
    result = compare(HEAD + code, is_library=True)
    assert result.machine_code.splitlines()[-1].startswith("NameError")


def test_only_what_bytecode_may_name_is_bound_on_the_chip():
    inner = "SIZE = 4\nSHOWN = 5\n@compiled\ndef helper(): return SIZE\n@compiled\ndef used(): pass"
    outer = """
from kit._inner import SHOWN, SIZE, helper, used
LIMIT = SHOWN
_SPARE = 2
used()
@compiled
def public(): return helper() + SIZE + _SPARE
"""
    texts = {"kit._inner": HEAD + inner, "kit.outer": HEAD + outer}
    program = Program({name: Source(name, text) for name, text in texts.items()}, is_library=True)
    built, _ = build.library(program, "single")
    stubs = "".join(each.text for each in built.values())
    assert [name for name in ("SIZE", "helper", "_SPARE") if name in stubs] == []
    assert all(name in stubs for name in ("SHOWN = 5", "def used", "LIMIT", "def public"))


def test_a_parameter_may_have_the_name_of_a_function_that_is_left_out():
    subject = """
@compiled
def _size():
    return 3

@compiled
def first():
    return _size()

@compiled
def second(_size: float):
    return _size

def main():
    print(first(), second(2))
"""
    assert printed(HEAD + subject) == "3 2.0\n"


def test_a_shift_of_more_than_32_bits_needs_nothing_that_the_console_lacks():
    subject = """
@compiled
def shifted(number: int, count: int):
    return (number << (count & 31)) + 1, (number * number) >> (count & 63)

def main():
    print(shifted(1_000_000, 30))
"""
    assert printed(HEAD + subject) == f"{((1_000_000 << 30) + 1, 10**12 >> 30)}\n"
