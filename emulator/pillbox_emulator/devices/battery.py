"""The console's supply: two AA cells behind a switch and a halving divider, or USB."""

import random

LEAKAGE_MILLIVOLTS = 700  # what USB puts back through the diode while the switch is off


class Battery:
    def __init__(self) -> None:
        self.millivolts = 0  # the switch is off: the console runs from USB
        self.usb_too = False  # a PC is plugged in although the switch is on
        self.rail_millivolts = 3300
        self.noise = random.Random(0)  # reseed it to model another power-up

    @property
    def on_usb(self) -> bool:
        return self.usb_too or not self.millivolts

    @property
    def divider_millivolts(self) -> float:
        return (self.millivolts or LEAKAGE_MILLIVOLTS) / 2
