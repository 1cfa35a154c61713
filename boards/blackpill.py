"""The default console: a WeAct Black Pill with an STM32U585, and a card slot wired to it."""

TITLE = "WeAct Black Pill STM32U585"

# Where the parts are soldered. The firmware gets this table.
WIRING = {
    "panel_spi": 3,
    "panel_cs": "A15",
    "panel_dc": "A8",
    "panel_reset": "B1",
    "card_sck": "B13",
    "card_miso": "B14",
    "card_mosi": "B15",
    "card_cs": "B12",
    "buttons": ("A3", "B6", "A1", "A2", "B7", "B10"),  # left, right, up, down, key 1, key 2
    "buzzer": ("B8", 4, 3),  # pin, timer, channel
    "jack": ("A4", 2),  # the DAC's pin, and a timer to spare. None if it is not wired
    "backlight": ("B9", 17, 1),
    "battery": "B0",
}

# What stock MicroPython offers on this board. The emulator and the flasher read this table.
CHIP = {
    "firmware": "u585",  # in firmware/chips/
    "machine": "WEACTSTUDIO_MINI_STM32U585 with STM32U585CI",
    "micropython": "WEACTSTUDIO_MINI_STM32U585",
    "version": "1.28.0",  # what the emulator reports
    "floats": "single",
    "cpu_hz": 150_000_000,  # these two once the firmware has set the chip up
    "cycles_per_instruction": 1.8,
    "heap": 743_040,
    "mailbox": 0x2800_2000,
    "flash_blocks": 2048,
    "flash_usable": 1_028_096,
    "flash_cluster": 512,
    "has_rng": False,
    "pins": "A0-15 B0-10 B12-15 C13-15",
    "pin_names": {"SW": "A0", "LED_BLUE": "C13"},
    "spi": {1: ("A5", "A6", "A7"), 2: ("B10", "B14", "B15"), 3: ("B3", "B4", "B5")},
    "timers": (2, 3, 4, 5, 6, 7, 8, 15, 16, 17),
}
