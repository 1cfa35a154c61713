"""Scripts that must print the same on the host core as on real MicroPython."""

import pytest

ATTEMPT = """
def attempt(action, *arguments):
    try:
        print(action(*arguments))
    except Exception as error:
        print(type(error).__name__, error.args if isinstance(error, OSError) else "")
"""

SCRIPTS = {
    "random": """
import urandom as random
for seed in (0, 1, 12345, 2**31, 2**32 - 1, -7):
    random.seed(seed)
    for turn in range(1, 33):
        print(random.getrandbits(turn), random.randint(-turn, turn), random.randrange(turn))
        print(random.randrange(5, 6 + turn), random.randrange(90, 0, -turn), random.choice("abcde"))
        print(int(random.random() * 2**23), int(random.uniform(-1.5, 100) * 2**16))
for call in ((0,), (3, 3), (1, 5, 0), (1.5,), (2**40,)):
    attempt(random.randrange, *call)
attempt(random.choice, [])
attempt(random.getrandbits, 33)
attempt(random.randint, 2, 1)
""",
    "json": r"""
import io, json
for value in ([1, None, True, 2.5, (1, 2)], {1: "é\n\x01\"\\"}, {None: b"x"}, "\x08\x7f", 2**70):
    print(json.dumps(value), json.dumps(value, separators=(",", ":")))
for text in ('[1 2,,3]', '{"a":{"b":[]}}', '"\\u00e9\\q\\n"', ' 1e2 ', '[1', '[[1', '1 2', '', ']',
             'nul', '{[]:1}', '{1:2]', '"open', '-', '{"a"}', b'[true]\0junk', '[01]'):
    attempt(json.loads, text)
stream = io.StringIO()
json.dump([1], stream)
stream.seek(0)
print(json.load(stream))
""",
    "binary": r"""
import array, binascii, hashlib, struct
print(struct.calcsize("lLPi"), struct.pack("<BbH", 257, 200, -1), struct.pack("3s", "abcd"))
print(struct.unpack("<H", b"abc"), struct.unpack_from("<B", b"abc", -1))
attempt(struct.unpack, "<I", b"a")
attempt(struct.calcsize, "z")
print(len(bytes(array.array("l", [1]))), binascii.crc32("é"), binascii.hexlify(b"ab", ":"))
print(binascii.hexlify(hashlib.sha256("a").digest()))
import deflate, io
print(deflate.DeflateIO(io.BytesIO(b"KLJ\x06\x00"), deflate.RAW).read())
""",
    "time": """
import time
print(time.ticks_diff(1, 2**30 - 1), time.ticks_add(5, -10), time.ticks_diff(0, 2**29))
attempt(time.ticks_add, 0, 2**29)
start = time.ticks_ms()
time.sleep_ms(1500)
print(time.ticks_diff(time.ticks_ms(), start) // 100)
""",
    "files": r"""
import os
os.mkdir("Box")
with open("box/Note.txt", "w") as file:
    print(file.write("é1\r\n"), file.write(b"two\n"))
with open("/flash/BOX/NOTE.TXT", "a") as file:
    print(file.tell(), file.write("3"))
with open("box/../box/note.txt") as file:
    print(file.read(2).encode(), repr(file.readline()), list(file), file.seek(99))
    attempt(file.write, "x")
with open("box/note.txt", "r+b") as file:
    file.write(b"AB")
    print(file.read(1))
print(os.listdir("box"), os.listdir(b"box"), os.stat("box/note.txt")[6], os.listdir("/"))
for path in ("nothing", "/etc/passwd", "box", "a*b", "box/note.txt/x", "../../../etc/passwd"):
    try:
        open(path)
    except OSError:
        print("refused", path)
for call in ((os.mkdir, "box"), (os.rmdir, "box"), (os.remove, "no"), (open, "box/note.txt", "x"),
             (os.listdir, "no"), (os.mkdir, "no/no"), (os.stat, "/sd/x"), (open, "no/no", "w")):
    attempt(*call)
os.rename("box/note.txt", "moved")
os.chdir("box")
print(os.getcwd().lower(), os.listdir(), os.stat("/flash/moved")[0])
""",
    "imports": """
import os, sys
sys.path[:] = [""]
os.mkdir("pack")
for name, text in (("__init__", "from . import a"), ("a", "from .b import B"), ("b", "B = 7")):
    with open("pack/%s.py" % name, "w") as file:
        file.write(text)
with open("heapq.py", "w") as file:
    file.write("from micropython import const\\n_HIDDEN = const(1)\\nSHOWN = const(_HIDDEN + 1)")
import pack.a, heapq, uheapq
print(pack.a.B, pack.__path__, sorted(sys.modules), heapq.SHOWN, hasattr(heapq, "_HIDDEN"))
print(hasattr(uheapq, "heappop"))
for line in ("import subprocess", "import typing", "import os.path", "from pack import c",
             "from random import shuffle", "from . import x", "import pack.a.c"):
    try:
        exec(line)
    except ImportError as error:
        print(error)
""",
    "errors": """
import sys
class Mine(Exception):
    pass
def throw(error):
    raise error
def unset():
    print(later)
    later = 1
for action in (lambda: 1 // 0, lambda: 1.0 % 0, lambda: nothing, lambda: [][0], lambda: {}["k"],
               lambda: sys.nothing, lambda: None.x, lambda: sys.maxsize(),
               lambda: open("none"), unset,
               lambda: throw(Mine("a", 1)), lambda: throw(OSError(5)), lambda: throw(ValueError)):
    try:
        action()
    except Exception as error:
        sys.print_exception(error)
print(OSError(28).errno, OSError(28), OSError("text"))
raise Mine("the end")
""",
    "framebuf": """
import array, binascii, framebuf, random
random.seed(3)
def some(count, low=-4, high=20):
    return [random.randint(low, high) for _ in range(count)]
for form in range(7):
    data, other = bytearray(600), bytearray(some(60, 0, 255))
    frame = framebuf.FrameBuffer(data, 17, 13, form)
    for turn in range(12):
        color = random.getrandbits(16) * (turn % 3 > 0)
        for draw in (
            lambda: frame.line(*some(4) + [color]),
            lambda: frame.rect(*some(4) + [color, turn & 1]),
            lambda: frame.ellipse(*some(2) + some(2, 0, 9) + [color, turn & 1] + some(1, 0, 15)),
            lambda: frame.poly(1, 2, array.array("h", some(8)), color, turn & 1),
            lambda: frame.blit(framebuf.FrameBuffer(other, 5, 5, form), *some(2) + [0]),
            lambda: frame.scroll(*some(2, -3, 3)),
        ):
            draw()
            print(form, turn, binascii.crc32(data), frame.pixel(*some(2)))
""",
}

SHARED_MODULES = """
    array binascii builtins cmath collections deflate errno framebuf gc hashlib heapq io json
    machine math micropython os platform pyb random re struct sys time uctypes vfs
"""
GAMES_MODULES = "array binascii cmath collections errno gc heapq json math random struct time"


@pytest.mark.parametrize(
    ("name", "board"), [*((name, "blackpill") for name in SCRIPTS), ("random", "h743")]
)
def test_prints_the_same(run_code, name, board):
    host, chip = (run_code(ATTEMPT + SCRIPTS[name], core, board=board) for core in ("host", "chip"))
    assert host.splitlines() == chip.splitlines()
    assert "Traceback" not in host or name == "errors"


def test_the_host_offers_nothing_that_the_chip_lacks(run_code):
    script = f"""
        for module in {SHARED_MODULES.split()}:
            for name in dir(__import__(module)):
                if name[0] != "_":
                    print(module + "." + name)
    """
    host, chip = (set(run_code(script, core).split()) for core in ("host", "chip"))
    # The first is for debugging. The others are part of MicroPython's syntax.
    extras = {"breakpoint", "const", "micropython"}
    syntax = {"micropython.native", "micropython.viper"}
    assert host - chip == {f"builtins.{name}" for name in extras} | syntax
    only_chip = {name for name in chip - host if name.split(".")[0] in GAMES_MODULES.split()}
    assert only_chip == {"random.Random"}  # both load it on demand, which only one `dir` shows
