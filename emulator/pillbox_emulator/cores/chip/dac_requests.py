"""Answers the requests of pyb.DAC."""

from ctypes import c_int32

from pillbox_emulator.cores.chip.cortex import Processor
from pillbox_emulator.cores.chip.protocol import BEHIND_CACHE_START
from pillbox_emulator.devices.dac import CACHE_LINE, MOST_BYTES, Buffer
from pillbox_emulator.hardware import Hardware

_BUFFERING = (False, True, None)


class Converter:
    def __init__(self, hardware: Hardware, cpu: Processor) -> None:
        self._mcu = hardware.mcu
        self._dac = dac = hardware.dac
        self._cpu = cpu
        self.dac_write, self.dac_deinit = dac.write, dac.deinit
        self.dac_buffer_freed = dac.lose_buffer

    def dac_open(self, number: int) -> bool:
        self._mcu.open_dac(c_int32(number).value)
        return self._dac.is_clocked

    def dac_init(self, bits: int, buffering: int) -> None:
        self._mcu.init_dac(bits, _BUFFERING[buffering])

    def dac_write_timed(self, address: int, size: int, hz: int, mode: int) -> None:
        cpu, behind_cache = self._cpu, None
        if self._mcu.HAS_DATA_CACHE:  # port/memory.c cleans these lines, with no request for each
            skew, kept = address % CACHE_LINE, min(size, MOST_BYTES)
            cpu.shared.cached_start, cpu.shared.cached_size = address - skew, skew + kept
            behind_cache = cpu.view(BEHIND_CACHE_START + skew, kept)
        buffer = Buffer(address, cpu.view(address, size), behind_cache)
        self._dac.write_timed(buffer, c_int32(hz).value, mode)
