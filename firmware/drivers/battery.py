"""Two AA cells, as the chip's gauge reads them."""

from micropython import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.chips.u585 import Gauge

_LEAKAGE_MV = const(1200)  # with the switch off, a diode's leakage can still read nearly this much


class Battery:
    def __init__(self, gauge: "Gauge") -> None:
        self._gauge = gauge

    def millivolts(self) -> int:
        """0 on USB power."""
        reading = self._gauge.millivolts()
        return reading if reading >= _LEAKAGE_MV else 0

    def entropy(self) -> int:
        return self._gauge.entropy()
