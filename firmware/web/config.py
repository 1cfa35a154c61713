"""It takes the place of firmware/config.py."""


class chip:
    MAILBOX = 0


HEAP = 384 * 1024  # the browser's grows as needed, so this only paces collections
PANEL = "st7565r"  # a canvas has no controller, but the settings name one
