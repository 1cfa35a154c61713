# ruff: noqa
# fmt: off
import json
import re
from re import IGNORECASE, split, sub


def show(*values):
    print(json.dumps(values, default=repr))  # the chip core's `repr` escapes all beyond ASCII


show(sub(r"\s*", "", "a b c"), sub(r"\d*", "-", "a1b2"), repr(sub(r"\|", r"\n", "a|b")))
show(re.subn(r"(?P<n>\d+)(x)?", r"<\g<n>\2\g<0>\\\.\101>", "1x 22 é3", count=2))
show(sub(r"\b\w", lambda found: found[0].upper(), "the orc's tale"))
show(re.findall(r"\w+", "naïve Ωμέγα привет ♥ 東京_1"), re.findall(r"\w+", "naïve", re.A))
show(re.findall(r"(\w)=(\d)?", "a=1 b="), re.findall(r"(a)|b", "ab"), re.findall("", "é!"))
show(re.split(r"\s*([,;])\s*", "a , b;c"), re.split(r"\b", "a b"), split(",", "a,b,c", maxsplit=1))
show(
    [(each.span(), each.lastgroup) for each in re.finditer(r"(?P<n>\d+)|(?P<w>[a-zé]+)", "é12 ab")]
)

roll = re.compile(r"(?P<count>\d{1,2})?d(?P<sides>\d+)(?:([+-])(\d+))?", IGNORECASE)
found = roll.fullmatch("2D6+1")
show(found, found.group(), found.group(1, "sides"), found.groups(), list(found.groupdict().items()))
show(found.start(2), found.end("sides"), found.lastindex, found.expand(r"\2\1"), found.string)
found = roll.search("é d20 d4", 1, 4)
show(found.groups("-"), found.span(), found.span(1), found["count"], roll.match("d4 ", 1))
show(roll.groups, roll.pattern, roll.flags, list(roll.groupindex.items()), re.compile(roll) is roll)
print(found.groupdict(), found.groupdict() == {'sides': '2', 'count': None})
show(isinstance(found, re.Match), isinstance(roll, re.Pattern), re.escape("a.b*c [é] #-\\"))

show(
    re.findall("^.+$", "a\nb\n"), re.findall("^.+$", "a\nb\n", re.M), re.findall(".+", "a\nb", re.S)
)
show(re.findall(r"(?x) \d +  # digits" "\n" r" \ [ ]", "12  3 "), re.findall(r"(?i:é)a", "Éa ÉA"))
show(re.findall(r"(['\"])(.*?)\1", "'a' \"b'\""), re.findall(r"(?i)(?P<a>\w)(?P=a)", "aAÉéb"))
show(re.findall(r"(?<=\$)\d+(?!%)", "$12 $34%"), re.findall(r"(?<!a)b(?=(c))", "abc bc"))
show(re.match("a*+a", "aa"), re.match("(?>a|ab)c", "abc"), re.findall(r"a{,2}|b{", "aaab{"))
show(re.findall(r"[]\-a-c\x41\u00e9]+", "]-bAéz"), re.findall(r"[^\W\d]+|\0|\Z", "a1_\0"))
show(re.findall(rb"\w+|\xff", b"ab\xff\xc3c"), sub(b"(a)", rb"\1\1", bytearray(b"ab")))
show(len(re.match(r"(?:a|b)*", "ab" * 400)[0]), re.match("(" * 60 + "a" + ")" * 60, "a").lastindex)

for broken in (
    "(",
    ")",
    "[a",
    "*",
    "a**",
    "a{2,1}",
    r"\q",
    r"\1",
    "[z-a]",
    "(?<=a*)",
    "a(?i)",
    "\\",
):
    try:
        re.compile(broken)
    except re.error:
        show("refused", broken)
attempt(lambda: re.match("a", b"a"))
attempt(lambda: re.match("a", None))
attempt(lambda: re.match("a", "a").group(1))
attempt(lambda: re.match("a", "a")["name"])
