"""The named instruments and drums, and the settings that shape them. See docs/make/sound.md."""

from pillbox._sound import sequencer
from pillbox._sound.sequencer import NOISE, PLAIN, SAW, SQUARE, TRIANGLE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pillbox._sound.score import Instrument

# Each one's place in an instrument, and its least and most.
SETTINGS = {
    "volume": (sequencer.VOLUME, 0, 100),
    "width": (sequencer.WIDTH, 5, 95),
    "attack": (sequencer.ATTACK, 0, 9999),
    "decay": (sequencer.DECAY, 0, 9999),
    "sustain": (sequencer.SUSTAIN, 0, 100),
    "release": (sequencer.RELEASE, 0, 9999),
    "vibrato": (sequencer.VIBRATO, 0, 100),
    "punch": (sequencer.PUNCH, 0, 300),
}


def changed(instrument: "Instrument", setting: str, value: int) -> "Instrument":
    at = SETTINGS[setting][0]
    return instrument[:at] + (value,) + instrument[at + 1 :]


def _made(wave: int, **settings: int) -> "Instrument":
    instrument = (wave,) + tuple(PLAIN)[1:]
    for setting, value in settings.items():
        instrument = changed(instrument, setting, value)
    return instrument


INSTRUMENTS = {
    "square": _made(SQUARE),
    "pulse": _made(SQUARE, width=25),
    "thin": _made(SQUARE, width=12),
    "triangle": _made(TRIANGLE),
    "saw": _made(SAW),
    "noise": _made(NOISE),
    "piano": _made(SQUARE, width=35, decay=700, sustain=20, release=30),
    "pluck": _made(SQUARE, width=20, decay=300, sustain=0),
    "bell": _made(TRIANGLE, decay=1200, sustain=0, release=40),
    "flute": _made(TRIANGLE, attack=30, release=40, vibrato=15),
    "strings": _made(SAW, attack=90, release=70, vibrato=12),
    "brass": _made(SAW, attack=15, decay=200, sustain=70, release=25),
    "bass": _made(TRIANGLE, decay=250, sustain=75, release=20),
}

# Each one's pitch and instrument.
DRUMS = {
    "kick": (33, _made(TRIANGLE, decay=170, sustain=0, punch=300)),
    "tom": (45, _made(TRIANGLE, decay=260, sustain=0, punch=80)),
    "snare": (79, _made(NOISE, decay=170, sustain=0, punch=60)),
    "hat": (108, _made(NOISE, decay=45, sustain=0)),
    "cymbal": (105, _made(NOISE, decay=600, sustain=0)),
}
