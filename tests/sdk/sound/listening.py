"""Runs `pillbox.sound` against a buzzer that only remembers its pitch."""

import ast
import struct
import textwrap

from pillbox._sound.sequencer import HEADER

PRELUDE = """
from pillbox import sound

class Buzzer:
    hz = 0
    def play(self, hz):
        self.hz = hz

buzzer = Buzzer()
sound._attach(buzzer, None)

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


def tracks(tune):
    """Each track of a stored tune, as (first pitch, last pitch, milliseconds)."""
    offsets = struct.unpack_from(f"<{3 * tune[1]}I", tune, struct.calcsize(HEADER))
    return [
        [
            (tune[at + 3], tune[at + 4], (int.from_bytes(tune[at : at + 3], "little") + 1) / 768)
            for at in range(start, end, 6)
        ]
        for start, end in zip(offsets[::3], offsets[2::3], strict=True)
    ]


def steps(tune):
    """The melody alone."""
    return tracks(tune)[0]


def notes(tune):
    """A melody without slides, as (pitch, milliseconds)."""
    return [(first, ms) for first, _, ms in steps(tune)]
