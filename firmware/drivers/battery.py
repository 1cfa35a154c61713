"""Two AA cells behind a halving divider."""

import machine
from micropython import const

from firmware.transient import load

_FACTORY_REFERENCE = const(0x1FFF7A2A)  # what the internal reference read at 3.3 V, in 12 bits
_NO_BATTERY_MV = const(500)

_divider = machine.ADC(machine.Pin(load("config").WIRING["battery"]))
reference = machine.ADC(machine.ADC.CORE_VREF)


def millivolts() -> int:
    """0 on USB power. Measured against the internal reference, as the 3.3 V rail may sag."""
    count: int = (_divider.read_u16() >> 4) * machine.mem16[_FACTORY_REFERENCE]
    value = count // (reference.read_u16() >> 4) * 2 * 3300 // 4095
    return value if value > _NO_BATTERY_MV else 0
