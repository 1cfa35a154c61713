"""A console built on the pyboard 1.1 (STM32F405), with the card in the board's own slot."""

TITLE = "pyboard 1.1"

# Where the parts are soldered. The firmware gets this table.
WIRING = {
    "panel_spi": 2,
    "panel_cs": "Y5",
    "panel_dc": "Y1",
    "panel_reset": "Y2",
    "card_spi": None,
    "card_cs": None,
    "buttons": ("X3", "X4", "X1", "X2", "X11", "X12"),  # left, right, up, down, key 1, key 2
    "buzzer": ("Y3", 4, 3),  # pin, timer, channel
    "backlight": ("Y4", 11, 1),
    "battery": "Y11",
}

# What stock MicroPython offers on this board. The emulator and the flasher read this table.
CHIP = {
    "machine": "PYBv1.1 with STM32F405RG",
    "micropython": "PYBV11",
    "cpu_hz": 168_000_000,
    "apb_hz": (42_000_000, 84_000_000),
    "heap": 482_688,
    "flash_blocks": 2048,
    "flash_usable": 97_280,
    "has_rng": True,
    "pins": "A0-15 B0-15 C0-13 D2-2",
    "pin_names": {
        **{f"X{n + 1}": f"A{n}" for n in range(8)},
        **{"X9": "B6", "X10": "B7", "X11": "C4", "X12": "C5", "X17": "B3", "X18": "C13"},
        **{"X19": "C0", "X20": "C1", "X21": "C2", "X22": "C3"},
        **{"Y1": "C6", "Y2": "C7", "Y3": "B8", "Y4": "B9", "Y5": "B12", "Y6": "B13"},
        **{"Y7": "B14", "Y8": "B15", "Y9": "B10", "Y10": "B11", "Y11": "B0", "Y12": "B1"},
    },
    "spi": {1: ("A5", "A6", "A7"), 2: ("B13", "B14", "B15")},
    "timers": tuple(range(1, 15)),
}
