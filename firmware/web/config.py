"""It takes the place of firmware/config.py."""


class chip:
    MAILBOX = 0


PANEL = "st7565r"  # a canvas has no controller, but the settings name one
