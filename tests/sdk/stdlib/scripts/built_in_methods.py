# ruff: noqa
# fmt: off
TEXTS = ["", "fire scroll", "it's A-b2c", "Two Words", "-42", "+", "007", "a_1", "a\tbc\td\n\te", "pokémon", " a  b c ", "♡♥a♥♡"]
for text in TEXTS:
    print(text.title(), text.capitalize(), text.ljust(8, ".") , text.rjust(8), text.zfill(5), text.expandtabs(4), text.center(9), sep="|")
    print(text.isalnum(), text.isascii(), text.isdecimal(), text.isnumeric(), text.isidentifier(), text.isprintable(), text.istitle())
    print(text.removeprefix("fi"), text.removesuffix("c"), text.removesuffix(""), text.strip("♡ "), text.lstrip("♡♥"), text.rstrip("é♡n"), sep="|")
    for parts in text.split(maxsplit=1), text.rsplit(None, 1), text.rsplit(maxsplit=0), text.split(sep=" ", maxsplit=2), text.rsplit(" ", maxsplit=1):
        print(len(parts), *parts, sep="|")
print("aB".swapcase(), "aB".casefold(), list(map(str.title, ["a b"])), sorted("bAa", key=str.casefold), str.zfill("1", 2))
print("abc".translate(str.maketrans("ab", "xy", "c")), "abc".translate(str.maketrans({"a": "AA", "b": None})), b"a b c".split(maxsplit=1))

class Page:
    format = sorted = None
    def __init__(self): self.zfill = lambda n: n
    def title(self): return "its own"
    def strip(self, what): return self.title() + what
    def split(self, into): return into
class Shout(str):
    def title(self): return "OWN"
page = Page()
print(page.title(), Page().strip("♡"), page.split(into=2), page.zfill(3), Shout("a").title(), Shout("a").zfill(2), Page.title(page))

for name in "UTF-8", "utf_8", "Latin-1", "ASCII":
    attempt(lambda: (list("héro".encode(name, "replace")), b"h\xc3\xa9\xff".decode(name, errors="replace").encode(), list(bytes("ab", encoding=name))))
print("é".encode("UTF-8"), str(b"ab", "ASCII"), bytearray("a", "UTF8"), "é".encode(encoding="ascii", errors="ignore"), ascii("é♥"))
try: "é".encode("ascii")
except UnicodeEncodeError: print("not ASCII")

for n in 0, 1, -5, 255, 2**40, True:
    print(n.bit_length(), n.bit_count(), n.to_bytes(6, byteorder="big", signed=True).hex(), n.as_integer_ratio())
print((2.0).is_integer(), 2.5.is_integer(), 0.375.as_integer_ratio(), int.from_bytes(b"\xff\xfe", "little", signed=True), int.from_bytes([1, 0]))
attempt(lambda: (256).to_bytes(length=1))

print(sum([[1]], start=[]), int("ff", base=16), round(1.26, ndigits=1), round(ndigits=-1, number=25), pow(2, mod=5, exp=3), flush=True)
print(list(zip("ab", [1, 2], strict=True)), list(zip("ab", [1], strict=False)), list(iter([0, 2, 1].pop, 0)), "abcdef"[slice(1, 5, 2)], [1, 2][slice(1)])
attempt(lambda: list(zip("ab", [1], strict=True)))
print(set.intersection({1, 2}, {2}, {2}), sorted({1}.union([2], {3})), {1, 2}.intersection([1, 2], {2}), range(3) == range(3), range(0) != range(2, 1), range(2) == [0, 1])

items = same = list(range(7))
items[::2] = "abcd"; del items[1::3]; items[:1] = (n for n in (8, 9)); items[1:3] = reversed(items[1:3])
items *= 2
count = 3
count *= count
print(same, items is same, count)
print(items[at := 1], at)
from array import array
print(list(array("h", [1, -2, 3])[::-2]))
def cut(): items[::2] = [1]
attempt(cut)

def add(a, b=2, /, c=3): return a + b + c
class Door:
    def __enter__(self): return "open"
    def __exit__(self, *error): print("shut")
with (
    Door() as a,  # a comment
    Door() as b,
):
    print(a, b, add(1), (lambda x, /: x)(1), "\N{DEGREE SIGN}", R"\n", sep="|", *[1, 2])
with (Door(), Door()): pass
