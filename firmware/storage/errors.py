"""What can go wrong with the card or a ROM. Each message is in plain words, for the player."""

CARD_FAILING = "Card error. Put it in again"
NO_CARD = "No card"
DAMAGED = "This game's file is damaged. Copy it again"


class CardError(Exception):
    pass


class RomError(ValueError):
    pass
