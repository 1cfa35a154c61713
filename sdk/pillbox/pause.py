"""The pause screen. Key 2 opens it and closes it; up and down switch the music and the effects.

The console remembers both switches for each game.

Example:
    def update():
        if pause.check():
            return

    def draw():
        screen.clear()
        screen.text("Score 12", 0, 0)

    # Pressed: key2
"""

from pillbox import buttons, scene, screen, sound, ui
from pillbox._draw import canvas
from pillbox.buttons import DOWN, KEY1, KEY2, UP


def check(switches: bool = True) -> bool:
    """Pause if key 2 was just pressed, and return whether it was. Call it first in `update`.

    The game's scene and its sound stand still until the player goes on, with either key.

    Args:
        switches: Whether to offer the music and effects switches.
    """
    if buttons.pressed(KEY2):
        scene.push(_Paused(switches))
        return True
    return False


class _Paused:
    def __init__(self, switches: bool) -> None:
        self.switches = switches

    def enter(self) -> None:
        sound.pause()
        self.backdrop = canvas.copy()  # a menu item may push a scene that draws over it

    def leave(self) -> None:
        sound.resume()

    def update(self) -> None:
        if buttons.pressed(KEY1 | KEY2):
            scene.pop()
        elif self.switches and buttons.pressed(UP):
            sound.music_muted = not sound.music_muted
        elif self.switches and buttons.pressed(DOWN):
            sound.effects_muted = not sound.effects_muted

    def draw(self) -> None:
        canvas.restore(self.backdrop)
        y = ui.message("PAUSED", (), 30 if self.switches else 10)
        if self.switches:
            _switch(UP, "Music", sound.music_muted, y)
            _switch(DOWN, "Effects", sound.effects_muted, y + 10)
            y += 20
        ui.hint(KEY2, "Resume", 27, y)


def _switch(button: int, label: str, muted: bool, y: int) -> None:
    ui.hint(button, label, 27, y)
    screen.text("off" if muted else "on", 84, y)
