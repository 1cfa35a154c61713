"""The system menu, over a game or the launcher. It has to fit in what heap a game leaves.

It has few globals, because a nearly full heap has no gap for a large table of them.
"""

from micropython import const

from firmware import header, parts, settings, shell
from pillbox import buttons, scene, screen, sound
from pillbox._draw import canvas

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_LAUNCH = const(0)
_CONTROL = const(2)
_LAST_GAME = const(9)
_MENU_REQUEST = const(8)
_GAME = const(2)
_SYSTEM = const(3)
_INVERT = const(2)
_BEEP_FRAMES = const(5)


def show(_: None) -> None:
    scene.push(Menu())
    scene._apply()


class Menu:
    def enter(self) -> None:
        self.status = shell.status
        in_game = self.status == _GAME
        self.labels = (("Resume", "Restart") if in_game else ("Back",)) + (
            "Volume",
            "Contrast",
            "Backlight",
            "Quit" if in_game else "Self-test",
        )
        sliders = (None, None, settings.VOLUME, settings.CONTRAST, settings.BACKLIGHT, None)
        self.sliders = sliders if in_game else sliders[1:]
        self.choice = self.beep = self.changed = 0
        self.picture: Any = None
        if in_game:
            shell.status = _SYSTEM
        parts.registers[_CONTROL] &= ~_MENU_REQUEST
        sound._suspend(True)
        buttons._forget(buttons._held)
        try:
            self.picture = canvas.copy()  # a pause screen draws over what was there before
        except MemoryError:
            pass

    def leave(self) -> None:
        shell.status = self.status
        parts.registers[_CONTROL] &= ~_MENU_REQUEST
        parts.buzzer.play(0)
        sound._suspend(False)
        buttons._forget(buttons._held)
        if self.picture:
            canvas.restore(self.picture)
            self.picture = None
        else:
            screen.clear()
            for under in scene._stack[:-2]:
                under[0].draw()
                canvas.reset()
        try:
            if self.changed:
                from firmware.transient import load

                load("kept").store()
        except MemoryError:
            pass  # the launcher will do it

    def update(self) -> None:
        self.beep -= 1
        if not self.beep:
            parts.buzzer.play(0)
        choice = self.choice + buttons.repeated(buttons.DOWN) - buttons.repeated(buttons.UP)
        self.choice = choice = choice % len(self.labels)
        step = buttons.repeated(buttons.RIGHT) - buttons.repeated(buttons.LEFT)
        slider = self.sliders[choice]
        if parts.registers[_CONTROL] & _MENU_REQUEST or buttons.pressed(buttons.KEY2):
            scene.pop()
        elif slider and step:
            settings.put(slider, settings.get(slider) + step)
            self.changed = self.beep = _BEEP_FRAMES
            parts.buzzer.play(1320)
        elif not slider and buttons.pressed(buttons.KEY1):
            scene.pop()
            if choice and self.status == _GAME:
                parts.registers[_LAUNCH] = parts.registers[_LAST_GAME] if choice == 1 else 0
                scene.exit()
            elif choice:
                from firmware.transient import load

                scene.push(load("selftest"))

    def draw(self) -> None:
        header.draw("Menu", True)
        for row in range(len(self.labels)):
            y = 10 + 9 * row
            screen.text(self.labels[row], 5, y + 1)
            slider = self.sliders[row]
            if slider:
                screen.rect(69, y + 2, 50, 5)
                screen.fill_rect(70, y + 3, 48 * settings.get(slider) // slider[1], 3)
            if row == self.choice:
                screen.fill_rect(2, y, 58 if slider else 124, 9, _INVERT)
                if slider:
                    screen.text("<", 63, y + 1)
                    screen.text(">", 122, y + 1)
