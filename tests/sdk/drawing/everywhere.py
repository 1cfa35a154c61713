"""Runs one script in each place where the SDK runs, and holds them to the same output."""

from pillbox_emulator.console import run_script

PLACES = (("host", "blackpill"), ("chip", "blackpill"), ("chip", "h743"))


def printed_everywhere(script):
    first, *others = (run_script(script, core, board)[0].splitlines() for core, board in PLACES)
    assert not any("Traceback" in line for line in first), first[-8:]
    for place, other in zip(PLACES[1:], others, strict=True):
        for number, (one, two) in enumerate(zip(first, other, strict=False)):
            assert one == two, f"line {number} differs on {place}: {other[number:][:8]}"
        assert len(other) == len(first), other[-8:]
    return first
