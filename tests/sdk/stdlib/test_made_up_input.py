"""Patterns and JSON made up at random must give on the console what they give on CPython."""

import json
import random
import re

import pytest

from tests.sdk.stdlib.running import on_console, on_cpython, translated

ATOMS = [*"aab.éÉ ", r"\w", r"\s", r"\D", "[ab]", "[^a]", "[à-ü]", r"\n", r"\1"]
TESTS = ["^", "$", r"\b", r"\A", r"\Z", "(?<=a)", "(?<!é)"]
REPEATS = ["", "", "", "*", "+", "?", "*?", "+?", "??", "{2}", "{1,2}", "{,2}?", "{2,}"]
CASES = "iIİısſµΜσςÿŸéÉāĀĺĹжЖёЁάΆ"  # noqa: RUF001
MATCHING = """
import json, re
for pattern, flags, text in %r:
    try:
        found = re.compile(pattern, flags)
    except re.error:
        print(pattern, "is refused")
        continue
    print(pattern, json.dumps([(each.span(), each.groups()) for each in found.finditer(text)]))
"""
READING = """
import json
for text in %r:
    try:
        print(json.dumps(json.loads(text)))
    except json.JSONDecodeError:
        print("refused", text)
"""


def made_up_pattern(chance, depth=2):
    parts = []
    for _ in range(chance.randint(1, 3)):
        if chance.random() < 0.15:
            parts.append(chance.choice(TESTS))
        elif depth and chance.random() < 0.4:
            opener = chance.choice(["(", "(", "(?:", "(?:", "(?=", "(?!"])
            choices = [made_up_pattern(chance, depth - 1) for _ in range(chance.randint(1, 2))]
            parts.append(f"{opener}{'|'.join(choices)}){chance.choice(REPEATS)}")
        else:
            parts.append(chance.choice(ATOMS) + chance.choice(REPEATS))
    return "".join(parts)


def matching_script(seed, count):
    chance = random.Random(seed)
    cases = [
        (
            made_up_pattern(chance),
            int(chance.choice([0, 0, re.I, re.M, re.S, re.A | re.I])),
            "".join(chance.choices("aaabAéÉ \n1", k=chance.randint(0, 7))),
        )
        for _ in range(count)
    ]
    return MATCHING % cases


def reading_script(seed, count):
    chance = random.Random(seed)
    whole = json.dumps({"b": [1, -20, True, None, "é\n"], "a": {"": [], "c": {}}, "d": 0.5})
    texts = []
    for _ in range(count):
        at = chance.randrange(len(whole))
        put = chance.choice(["", *'[]{},:" \\0-'])
        texts.append(whole[:at] + put + whole[at + chance.randint(0, 1) :])
    return READING % texts


@pytest.mark.parametrize(("place", "count"), [("host", 500), ("blackpill", 60)])
def test_made_up_patterns_and_damaged_json(place, count):
    scripts = [matching_script(count, count), reading_script(count, count)]
    printed = on_console([translated(script)[0] for script in scripts], place)
    for script, ours in zip(scripts, printed, strict=True):
        assert ours.splitlines() == on_cpython(script).splitlines()


def test_a_character_is_classed_as_by_cpython_or_else_refused():
    codes = [*range(0x500), *range(0x2000, 0x3100, 7), 0x4E00, 0xAC00, 0x1F600]
    script = f"""
import re
for code in {codes}:
    try:
        print(code, *[bool(re.match(p, chr(code))) for p in (r"\\w", r"\\d", r"\\s")], end=" ")
        print(code < 1200 and re.findall(re.escape(chr(code)), {CASES!r}, re.I))
    except NotImplementedError:
        print("unknown")
"""
    ours = on_console([translated(script)[0]], "host")[0].splitlines()
    theirs = on_cpython(script).splitlines()
    unknown = {code for code, line in zip(codes, ours, strict=True) if line.endswith("unknown")}
    assert not unknown & {*range(0x180), *map(ord, "Ωωжё東😀")}
    assert 0x180 in unknown
    known = [index for index, code in enumerate(codes) if code not in unknown]
    assert [ours[index] for index in known] == [theirs[index] for index in known]
