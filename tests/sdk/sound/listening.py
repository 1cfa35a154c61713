"""Runs `pillbox.sound` against a buzzer that only remembers its pitch."""

import ast
import textwrap

PRELUDE = """
from pillbox import sound

class Buzzer:
    hz = 0
    calls = 0
    def play(self, hz):
        self.hz = hz
        self.calls += 1

buzzer = Buzzer()
sound._attach(buzzer)

def listen(frames):
    heard = []
    for _ in range(frames):
        sound._tick()
        heard.append(buzzer.hz)
    print(heard)
"""


def hear(run_code, core, script):
    """Each line that the script printed, as a value. `listen(n)` prints n frames' pitches."""
    output = run_code(PRELUDE + textwrap.dedent(script), core)
    return [ast.literal_eval(line) for line in output.splitlines()]


def steps(tune):
    """A stored tune as (first pitch, last pitch, milliseconds)."""
    return [
        (tune[at + 3], tune[at + 4], (int.from_bytes(tune[at : at + 3], "little") + 1) / 768)
        for at in range(1, len(tune), 5)
    ]


def notes(tune):
    """A stored tune without slides, as (pitch, milliseconds)."""
    return [(first, ms) for first, _, ms in steps(tune)]
