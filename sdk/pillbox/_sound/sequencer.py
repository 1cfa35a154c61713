"""Follows a track of a stored tune. docs/internals/asset-formats.md describes the bytes."""

from array import array

from pillbox import compiled

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pillbox.machine_types import Uint16Array, uint8, uint24

# Time is counted in 768,000ths of a second: frames and milliseconds are both whole, and the
# rounding of a note is too small to add up, however often it loops.
MILLISECOND = 768
FRAME = 12800

FORMAT = 2
HEADER = "<BBHIIQQ"  # the format; how many tracks, instruments, tempos and samples; length; loop
TEMPO = "<QII"  # from a time on, a beat's length; the beats before, in 1,024ths

HERTZ = 64  # frequencies are in 64ths, so that a bass is in tune
NOISY = 128  # added to a stored pitch

# An instrument is nine numbers.
WAVE = 0
WIDTH = 1
VOLUME = 2
ATTACK = 3
DECAY = 4
SUSTAIN = 5
RELEASE = 6
VIBRATO = 7
PUNCH = 8
SETTINGS = 9

SQUARE = 0
TRIANGLE = 1
SAW = 2
NOISE = 3
CLIP = 4

PLAIN = array("H", (SQUARE, 50, 100, 0, 0, 100, 10, 0, 0))
_TONE = array("H", (SQUARE, 50, 100, 0, 0, 100, 0, 0, 0))  # one runs on into the next
NO_STEPS = b""

# From C10 up; each octave below is half of the one above.
_TOP_OCTAVE = array(
    "H", (16744, 17740, 18795, 19912, 21096, 22351, 23680, 25088, 26580, 28160, 29834, 31609)
)
_static = array("i", (1,))  # not `random`: muting must not change a game


@compiled
def _frequency_of(pitch: "uint8") -> int:
    """Of a MIDI note number. A rest's is 0."""
    if not pitch:
        return 0
    return _TOP_OCTAVE[pitch % 12] * HERTZ >> 11 - pitch // 12


class Track:
    """How far one line of notes has got, and the note that it is at."""

    def __init__(self) -> None:
        self.start((NO_STEPS, PLAIN, 0, 0, 0, 0), False)
        self.is_playing = self.is_noisy = False
        self.length = self.first = self.last = self.instrument = self.gap = 0

    def start(self, line: "tuple[bytes, array[int], int, int, int, int]", loop: bool) -> None:
        """A line has its tune's bytes and instruments, a step's size, and three offsets."""
        self.data, self.instruments, self.step_size, self.next, again, self.end = line
        self.again = again if loop else self.end  # where it goes on from its end
        self.left = self.frames = 0  # what is left of the note; how many frames have been buzzed
        self.is_playing = True
        self.is_paused = False

    def hold(self, first: int, last: int, length: int, is_noisy: bool) -> None:
        """Play just this note, which slides between two frequencies."""
        self.data, self.instruments = NO_STEPS, _TONE
        self.next = self.end = self.instrument = self.frames = self.gap = 0
        self.first, self.last, self.is_noisy = first, last, is_noisy
        self.length = self.left = length
        self.is_playing = True
        self.is_paused = False

    @compiled
    def take_step(self) -> bool:
        """Go on to the next note, if there is one."""
        at: uint24 = self.next
        end: uint24 = self.end
        if at >= end:
            self.is_playing = False
            return False
        data: bytes = self.data
        size: uint8 = self.step_size
        left: int = self.left
        self.length = length = (data[at + 2] << 16 | data[at + 1] << 8 | data[at]) + 1
        self.left = left + length  # adding keeps what the last note overran, so nothing drifts
        self.first = _frequency_of(data[at + 3] % NOISY)
        self.last = _frequency_of(data[at + 4] % NOISY)
        self.is_noisy = data[at + 3] >= NOISY
        self.instrument = its = SETTINGS * data[at + 5] if size > 5 else 0
        following: uint24 = at + size if at + size < end else self.again
        self.next = following
        # On the buzzer two equal notes would merge, so the first gives up its last frame.
        is_repeated = following < end and data[following + 3] == data[at + 4]
        gap = FRAME if is_repeated and length >= 2 * FRAME else 0
        settings: Uint16Array = self.instruments
        if not settings[its + SUSTAIN]:
            gap = max(gap, length - (settings[its + ATTACK] + settings[its + DECAY]) * MILLISECOND)
        self.gap = gap
        return True

    @compiled
    def buzz(self) -> int:
        """Move on by a frame. Give the hertz at its middle, or -1 if it is paused or has ended."""
        if self.is_paused:
            return -1
        while self.left <= FRAME // 2:
            if not self.take_step():
                return -1
        left: int = self.left - FRAME // 2
        self.left = left - FRAME // 2
        self.frames += 1
        if left <= self.gap:
            return 0
        first: uint24 = self.first
        last: uint24 = self.last
        length: int = self.length
        hz: int = (last + HERTZ // 2) // HERTZ
        slide: int = (first + HERTZ // 2) // HERTZ - hz
        hz += slide * (left >> 10) // (length + 1023 >> 10)
        if self.is_noisy:
            _static[0] = _static[0] * 75 % 65537
            hz = hz * (128 + (_static[0] & 255)) >> 8
        return hz
