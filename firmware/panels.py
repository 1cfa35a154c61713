"""The display controllers and the glasses that come bonded to them, as plain data."""

# name: (columns of RAM, ms for the reset pulse and again after it, commands).
# The supply needs 50 ms after each group of commands but the last.
CONTROLLERS = {
    "st7565r": (132, 1, (b"\xe2\xae\xa6\xf8\x00\x2f",)),
    "st7567": (132, 1, (b"\xe2\xae\xa6\x2c", b"\x2e", b"\x2f", b"\xe3")),
    "ssd1306": (
        128,
        100,
        (b"\xae\xd5\x80\xa8\x3f\xd3\x00\x8d\x14\x20\x02\xda\x12\xd9\xf1\xdb\x40\x2e\xa6",),
    ),
    "ssd1309": (128, 100, (b"\xae\xd5\xa0\x20\x02\xda\x12\xd9\xd3\xdb\x20\x2e\xa6",)),
    "sh1106": (132, 100, (b"\xae\xad\x8b\xa8\x3f\xd3\x00\xda\x12\xa6",)),
}

# name: (controller, column order, row order, start line, column offset, bias, ratio, contrast).
# The bias is 7 for 1/7 or 9 for 1/9. An OLED has neither bias nor ratio.
GLASSES = {
    "st7565r": ("st7565r", 0xA0, 0xC8, 0, 0, 7, 7, 0x18),  # ERC12864
    "st7567": ("st7567", 0xA1, 0xC0, 0, 4, 7, 3, 0x0A),  # JLX12864
    "ssd1306": ("ssd1306", 0xA1, 0xC8, 0, 0, 0, 0, 0xCF),
    "ssd1309": ("ssd1309", 0xA1, 0xC8, 0, 0, 0, 0, 0x6F),
    "sh1106": ("sh1106", 0xA1, 0xC8, 0, 2, 0, 0, 0x80),
    "dogm128": ("st7565r", 0xA1, 0xC0, 0, 0, 9, 7, 0x18),
    "lm6059": ("st7565r", 0xA0, 0xC8, 32, 1, 7, 7, 0x18),
}

ROTATED = "-rotated"  # ends the name of a preset that is mounted upside down

PRESETS = tuple(name + turn for turn in ("", ROTATED) for name in sorted(GLASSES))
