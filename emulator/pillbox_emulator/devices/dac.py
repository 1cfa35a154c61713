"""The DAC's first channel and its DMA, as pyb.DAC drives them."""

from array import array
from collections.abc import Callable
from typing import NamedTuple

from pillbox_base.errors import DeviceFault
from pillbox_emulator.devices.battery import Battery
from pillbox_emulator.devices.clock import SECOND, Clock
from pillbox_emulator.devices.timer import Timer

NORMAL, CIRCULAR = 0, 0x100  # pyb.DAC's modes
TIMER = 6  # it paces the samples
CACHE_LINE = 32  # bytes
MOST_BYTES = 2 * 0xFFFF  # that any transfer reads

_HIGHEST = 4095
_MIDDLE = 2048
_IDLE_RATE = 22_049
_HEADROOM_MILLIVOLTS = 200  # the output buffer comes no nearer to either rail


class Buffer(NamedTuple):
    """Samples in the console's memory."""

    address: int
    contents: memoryview  # as the processor sees them
    behind_cache: memoryview | None  # as the DMA does, on a chip with a data cache


class Dac:
    def __init__(
        self,
        clock: Clock,
        timer: Timer,
        battery: Battery,
        counts_bytes: bool,
        before_start: Callable[[], None],
    ) -> None:
        """`counts_bytes` is whether the DMA counts those, and not samples."""
        self.rate = _IDLE_RATE  # of `take()`: that of the latest transfer, to the nearest Hz
        self.is_listened_to = False
        self._clock = clock
        self._timer = timer
        self._battery = battery
        self._counts_bytes = counts_bytes
        self._before_start = before_start
        self._heard = array("H")
        self._heard_until = 0
        self._level = _MIDDLE  # the pin's. While it floats, the jack's capacitor holds it
        self.reset()

    def reset(self) -> None:
        self.is_clocked = self.is_on = False
        self._bits = 8
        self._buffering: bool | None = None
        self._next = 0  # fetched already: the pin gets it when the timer next rolls over
        self._buffer: Buffer | None = None  # while a transfer is on
        self._is_circular = False
        self._length = self._left = 0  # in samples; `_left` holds once the transfer is stopped
        self._started_at = self._recorded = 0  # in the timer's rollovers

    def listen(self) -> None:
        """From now on, keep the samples for `take`."""
        self.is_listened_to = True
        self._heard_until = self._clock.now
        self._clock.on_advance = self._record

    def take(self) -> "array[int]":
        """The 12-bit levels that the pin has had since the last call, `rate` of them a second."""
        heard, self._heard = self._heard, array("H")
        return heard

    def init(self, bits: int, buffering: bool | None) -> None:
        self.is_clocked = True
        self.deinit()
        if bits not in (8, 12):
            raise ValueError("unsupported bits")
        self._bits, self._buffering = bits, buffering

    def deinit(self) -> None:
        self._left = self._samples_left()
        self._buffer = None
        self.is_on = False

    def write(self, value: int) -> None:
        self._start()
        self._left = 0
        self._next = value << 12 - self._bits & _HIGHEST
        (self._level,) = self._output(array("H", [self._next]), bool(self._buffering))

    def write_timed(self, buffer: Buffer, hz: int, mode: int) -> None:
        if hz <= 0:
            raise DeviceFault("DAC: the port divides by the rate, which must be above 0")
        self._start()
        ticks, divider = max(1, self._timer.source_hz // hz), 1
        while ticks > 0xFFFF:
            ticks, divider = ticks // 2, divider * 2
        self._timer.set_counts(divider - 1, ticks - 1)
        self._timer.set_counter(0)
        self.rate = round(self._timer.hz)

        # The port passes the length on in 16 bits, and so plays only a part of a long buffer.
        size, width = len(buffer.contents), self._sample_bytes
        self._length = (size & 0xFFFF) // width if self._counts_bytes else size // width & 0xFFFF
        self._left = 0
        if self._length:
            self._buffer, self._is_circular = buffer, mode == CIRCULAR
            self._started_at, self._recorded = self._timer.rollovers(), 0
            self._clean(0, size)

    def left(self) -> int:
        """What the DMA's register says is left of this round."""
        samples = self._samples_left()
        return samples * self._sample_bytes if self._counts_bytes else samples

    def clean_cache_line(self, address: int) -> None:
        """The cache is taken at its worst: it writes nothing back unasked."""
        if self._buffer:
            start = (address & -CACHE_LINE) - self._buffer.address
            self._clean(max(start, 0), max(start + CACHE_LINE, 0))

    def lose_buffer(self) -> None:
        """A collection has freed the buffer of the latest transfer."""
        if self._buffer and self._samples_left():
            raise DeviceFault("DAC: the buffer that it plays has been freed. Keep a reference")

    @property
    def is_sounding(self) -> bool:
        if not (self._buffer and self._samples_left()):
            return False
        return len(set(self._fetch(self._buffer, 0, self._length))) > 1

    @property
    def _sample_bytes(self) -> int:
        return 1 if self._bits == 8 else 2

    def _start(self) -> None:
        self.deinit()
        self._before_start()
        self.is_on = True

    def _samples_left(self) -> int:
        if not self._buffer:
            return self._left
        fetched = self._timer.rollovers() - self._started_at
        if self._is_circular:
            return self._length - fetched % self._length
        return max(self._length - fetched, 0)

    def _clean(self, start: int, end: int) -> None:
        if self._buffer and self._buffer.behind_cache is not None:
            end = min(end, len(self._buffer.behind_cache))
            self._buffer.behind_cache[start:end] = self._buffer.contents[start:end]

    def _record(self) -> None:
        """Called as time passes, so it sees each sample before the console can change it."""
        now = self._clock.now
        if self._buffer and self._timer.running:
            self._heard_until = now
            due = self._timer.rollovers() - self._started_at
            if due > self._recorded:
                self._play(self._buffer, due)
        else:
            count = (now - self._heard_until) * self.rate // SECOND
            self._heard_until += count * SECOND // self.rate
            self._heard += array("H", [self._level]) * count

    def _play(self, buffer: Buffer, due: int) -> None:
        samples = array("H", [self._next])
        while self._recorded < due:
            count = due - self._recorded
            if self._is_circular or self._recorded < self._length:
                first = self._recorded % self._length
                count = min(count, self._length - first)
                samples += self._fetch(buffer, first, count)
            else:
                samples += samples[-1:] * count
            self._recorded += count
        self._next = samples.pop() & _HIGHEST
        self._heard += self._output(samples, self._buffering is not False)
        self._level = self._heard[-1]

    def _fetch(self, buffer: Buffer, first: int, count: int) -> "array[int]":
        memory = buffer.contents if buffer.behind_cache is None else buffer.behind_cache
        if self._bits == 8:
            return array("H", [byte << 4 for byte in memory[first : first + count]])
        return array("H", bytes(memory[2 * first : 2 * (first + count)]))

    def _output(self, samples: "array[int]", is_buffered: bool) -> "array[int]":
        lowest = 0
        if is_buffered:
            lowest = round(_HIGHEST * _HEADROOM_MILLIVOLTS / self._battery.rail_millivolts)
        highest = _HIGHEST - lowest
        if lowest <= min(samples) and max(samples) <= highest:
            return samples
        return array("H", [min(max(sample & _HIGHEST, lowest), highest) for sample in samples])
