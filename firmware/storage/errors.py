"""What can go wrong with the card or a ROM. Each message is in plain words, for the player."""

CARD_FAILING = "Card error. Put it in again"
NO_CARD = "No card"
DAMAGED = "This game's file is damaged. Copy it again"

# MicroPython's errno lacks these.
ENOSPC = 28
EROFS = 30

FLAT_MILLIVOLTS = 2000  # below this a write might not finish, so it is refused


class CardError(Exception):
    pass


class RomError(ValueError):
    pass
