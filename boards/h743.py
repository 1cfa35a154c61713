"""A console built on the WeAct Mini STM32H743, with the card in the board's own slot."""

TITLE = "WeAct Mini STM32H743"

# Where the parts are soldered. The firmware gets this table.
WIRING = {
    "panel_spi": 2,
    "panel_cs": "B12",
    "panel_dc": "D8",
    "panel_reset": "D9",
    "card_sck": "C12",
    "card_miso": "C8",
    "card_mosi": "D2",
    "card_cs": "C11",
    "buttons": ("A0", "A1", "A2", "A3", "E7", "E8"),  # left, right, up, down, key 1, key 2
    "buzzer": ("D14", 4, 3),  # pin, timer, channel
    "jack": ("A4", 2),  # the DAC's pin, and a timer to spare. None if it is not wired
    "backlight": ("B0", 3, 3),
    "battery": "C4",
}

# What stock MicroPython offers on this board. The emulator and the flasher read this table.
CHIP = {
    "firmware": "h743",  # in firmware/chips/
    "machine": "WEACTSTUDIO_MINI_STM32H743 with STM32H743VIT6",
    "micropython": "WEACTSTUDIO_MINI_STM32H743",
    "version": "1.28.0",  # what the emulator reports
    "floats": "double",
    "cpu_hz": 192_000_000,  # these two once the firmware has set the chip up
    "cycles_per_instruction": 1.8,
    "heap": 482_688,
    "mailbox": 0x2000_0000,
    "flash_blocks": 16384,
    "flash_usable": 8_368_128,
    "flash_cluster": 4096,
    "has_rng": True,
    "pins": "A0-12 A15-15 B0-15 C0-13 D0-15 E0-15",
    "pin_names": {"KEY_1": "C13", "LED_BLUE": "E3", "SD_SW": "D4"},
    "spi": {2: ("B13", "B14", "B15")},  # the others belong to the board's flash chips and LCD
    "timers": (1, 2, 3, 4, 5, 6, 7, 8, 12, 13, 14, 15, 16, 17),
    # These two are for the diagram.
    "card_slot": ("C12", "C8", "D2", "C11"),  # SCK, MISO, MOSI, CS
    "header": {
        **{"D14": "P1-34", "D9": "P1-39", "D8": "P1-40"},
        **{"B15": "P1-41", "B13": "P1-43", "B12": "P1-44"},
        **{"A0": "P2-17", "A1": "P2-18", "A2": "P2-19", "A3": "P2-20", "A4": "P2-21"},
        **{"C4": "P2-25", "B0": "P2-27", "E7": "P2-30", "E8": "P2-31"},
        **{"3V3": "P2-41", "5V": "P2-42", "GND": "P2-43"},
    },
}
