"""The reference console: a WeAct Black Pill (STM32F411), with its card on an SPI bus."""

TITLE = "WeAct Black Pill"

# Where the parts are soldered. The firmware gets this table.
WIRING = {
    "panel_spi": 3,
    "panel_cs": "A15",
    "panel_dc": "B9",
    "panel_reset": "B1",
    "card_spi": 2,
    "card_cs": "B12",
    "buttons": ("A3", "B6", "A1", "A2", "B7", "B10"),  # left, right, up, down, key 1, key 2
    "buzzer": ("B8", 4, 3),  # pin, timer, channel
    "backlight": ("A8", 1, 1),
    "battery": "B0",
}

# What stock MicroPython offers on this board. The emulator and the flasher read this table.
CHIP = {
    "machine": "WEACT_F411_BLACKPILL with STM32F411CE",
    "micropython": "WEACT_F411_BLACKPILL",
    "cpu_hz": 96_000_000,
    "apb_hz": (24_000_000, 48_000_000),
    "heap": 743_040,
    "flash_blocks": 2048,
    "flash_usable": 1_028_096,
    "has_rng": False,
    "pins": "A0-15 B0-10 B12-15 C13-15",
    "pin_names": {"SW": "A0", "LED_BLUE": "C13"},
    "spi": {1: ("A5", "A6", "A7"), 2: ("B13", "B14", "B15"), 3: ("B3", "B4", "B5")},
    "timers": (1, 2, 3, 4, 5, 9, 10, 11),
    "pinless_timers": (9, 10, 11),  # ST's library lacks their alternate function on this chip
}
