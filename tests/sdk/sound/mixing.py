"""Runs `pillbox.sound` with its mixer, and gives the jack's samples."""

import textwrap

import numpy as np

RATE = 22_050
LOUDEST = 448  # a voice's swing

_PRELUDE = """
from array import array
from binascii import hexlify
from pillbox import sound
from pillbox._sound import mixer

class Buzzer:
    def play(self, hz):
        pass

sound._attach(Buzzer(), mixer)
ring = array("H", bytes(2048))
ticks = 0
mixer.restart()

def listen(frames):
    global ticks
    for _ in range(frames):
        count = 367 + ticks % 2
        ticks += 1
        sound._tick()
        sound._mix(count)
        mixer.write(ring, 0, count, 8)
        print(hexlify(bytes(ring)[: 2 * count]).decode(), end="")

def end_take():
    global ticks
    print()
    sound.stop()
    sound.music_muted = sound.effects_muted = False
    mixer.restart()
    ticks = 0
"""


def music(text, frames=20, then=""):
    """A script that starts this music, does `then`, and listens."""
    return f"sound.play_music(sound.tune({text!r}))\n{then}\nlisten({frames})\n"


def takes(run_code, core, scripts):
    """What each script heard with `listen(frames)`, about the middle level. They share one boot."""
    program = _PRELUDE + "".join(textwrap.dedent(each) + "\nend_take()\n" for each in scripts)
    output = run_code(program, core)
    assert "Traceback" not in output, output[-500:]
    lines = output.splitlines()
    return [np.frombuffer(bytes.fromhex(line), "<u2").astype(int) - 2048 for line in lines]


def spectrum(samples):
    """The strength at each whole hertz. A sine that swings by n gives n."""
    window = np.hanning(len(samples))
    return np.abs(np.fft.rfft(samples * window, RATE)) * 2 / window.sum()
