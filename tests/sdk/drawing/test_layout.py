"""MicroPython shares no `const()` between modules, so each copy is held to its owner here."""

import re

from pillbox_emulator import paths

CONSTANT = r"_\w+ = const\(.*?\)(?=  #|$)"
COPIES = re.compile(r"^# From (\w+\.py)\.\n((?:.+\n)+)", re.MULTILINE)
OWNERS = ("canvas.py", "sprites.py", "slices.py")


def constants(text):
    return dict(line.split(" = ") for line in re.findall(f"^{CONSTANT}", text, re.MULTILINE))


def defined_in(text):
    return constants(COPIES.sub("", text))


def test_every_copied_offset_is_its_owners():
    owned = {name: defined_in((paths.SDK / "_draw" / name).read_text("utf-8")) for name in OWNERS}
    copied = 0
    for file in paths.SDK.rglob("*.py"):
        text = file.read_text("utf-8")
        for owner, block in COPIES.findall(text):
            assert constants(block).items() <= owned[owner].items(), file
            copied += len(constants(block))
        if COPIES.search(text) and file.name not in OWNERS:
            unmarked = defined_in(text).keys() & (owned["canvas.py"] | owned["sprites.py"])
            assert not unmarked, file
    assert copied > 50
