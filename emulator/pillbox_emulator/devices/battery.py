"""Two AA cells behind a halving divider, and the chip's converter that reads them."""

import random

CORE_VREF = 17  # the converter's channel for the internal reference
VREF_CALIBRATION_ADDRESS = 0x1FFF7A2A
_VREF_MILLIVOLTS = 1210
_FULL_SCALE = 4095
VREF_CALIBRATION = _FULL_SCALE * _VREF_MILLIVOLTS // 3300


class Battery:
    def __init__(self) -> None:
        self.millivolts = 0  # the switch is off: the console runs from USB
        self.rail_millivolts = 3300
        self.noise = random.Random(0)  # reseed it to model another power-up

    def read_divider(self) -> int:
        return self._convert(self.millivolts / 2)

    def read_reference(self) -> int:
        return self._convert(_VREF_MILLIVOLTS)

    def read_floating(self) -> int:
        return self._convert(self.rail_millivolts / 3)

    def _convert(self, millivolts: float) -> int:
        count = round(_FULL_SCALE * millivolts / self.rail_millivolts) + self.noise.randint(-2, 2)
        count = min(max(count, 0), _FULL_SCALE)
        return count << 4 | count >> 8
