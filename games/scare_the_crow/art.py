"""The lettering, pictures and tunes that several screens share. Others load their own."""

from pillbox import assets, screen

SPOOKY = assets.font("spooky")
KEYS = assets.font("keys")  # plain capitals, and the icons ? ☼ ⚗ ★ • ✗ ☺ ◷
CROW = assets.sprite("sprites/crow")

THEME = assets.tune("sounds/theme")
RIGHT = assets.tune("sounds/right")
WRONG = assets.tune("sounds/wrong")
MAGIC = assets.tune("sounds/magic")
VICTORY = assets.tune("sounds/victory")
DEFEAT = assets.tune("sounds/defeat")


def heading(text: str) -> None:
    """Start a page: clear the screen, and write `text` in a bar at the top."""
    screen.clear()
    screen.fill_rect(0, 0, screen.WIDTH, 12)
    screen.text(text, 64 - 4 * len(text), 1, screen.PAPER, SPOOKY)
