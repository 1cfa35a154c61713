"""The handheld with the running game, which has the keys when the user gives them to it."""

import platformdirs
import pygame
from pygame import Rect, Surface

from pillbox_base.errors import PillboxError
from pillbox_emulator.replay import BUTTON_BITS
from pillbox_emulator.window.controls import Controls
from pillbox_emulator.window.exchange import Button, Exchange, Restart
from pillbox_emulator.window.handheld import Handheld
from pillbox_emulator.window.keymap import Keymap
from pillbox_emulator.window.layout import Layout
from pillbox_emulator.window.lcd import Lcd
from pillbox_tools.edit.views import look
from pillbox_tools.edit.views.keys import CTRL, latin_key

WIDTH, HEIGHT = 244, 108  # in the LCD's pixels: the shell, without the hints below it


class GamePane:
    def __init__(self, exchange: Exchange) -> None:
        self.has_keys = False
        self.rect = Rect()
        self._exchange = exchange
        self._last_notice = ""
        self._drawn_held: frozenset[str] | None = None
        self._controls = Controls(self._act)
        try:
            self._keymap = Keymap.load(platformdirs.user_config_path("pillbox") / "keys.toml")
        except PillboxError as error:
            self._keymap = Keymap.default()
            exchange.notify(str(error), 10, is_warning=True)

    def arrange(self, corner: tuple[int, int], scale: int) -> None:
        rect = Rect(corner, (WIDTH * scale, HEIGHT * scale))
        if rect != self.rect:
            self.rect, self._image, self._drawn_held = rect, Surface(rect.size), None
            self.layout = Layout(rect.size, scale, (0, 0), bare=False, with_graph=False)
            self._handheld, self._lcd = Handheld(self.layout, self._keymap), Lcd(self.layout)

    def give_keys(self, given: bool) -> None:
        self.has_keys = given
        if not given:
            self._controls.release("keyboard")

    def restart(self) -> None:
        self._exchange.send(Restart())

    def handle(self, event: pygame.Event) -> bool:
        """Whether the event was the game's."""
        match event.type:
            case pygame.MOUSEBUTTONDOWN if event.button <= pygame.BUTTON_RIGHT:
                self.give_keys(self.rect.collidepoint(event.pos))
                position = (event.pos[0] - self.rect.left, event.pos[1] - self.rect.top)
                self._controls.hold("mouse", None, self._handheld.button_at(position))
                return self.has_keys
            case pygame.MOUSEBUTTONUP:
                self._controls.release("mouse")
            case pygame.WINDOWFOCUSLOST:
                self._controls.release("keyboard")
            case pygame.KEYDOWN if event.key == pygame.K_TAB:
                self.give_keys(not self.has_keys)
                return True
            case pygame.KEYDOWN if self.has_keys:
                action = self._keymap.actions.get(event.key) or self._keymap.actions.get(
                    latin_key(event)
                )
                if event.mod & CTRL or action in (
                    "help",
                    "restart",
                ):
                    return False
                self._controls.hold("keyboard", event.key, action)
                return True
            case pygame.KEYUP:
                self._controls.hold("keyboard", event.key, None)
            case _:
                self._controls.handle_gamepad(event)
        return False

    def draw(self, surface: Surface, problem: str) -> None:
        changed = self._lcd.follow(self._exchange.snapshot.frame, 0, smear=False)
        if self._controls.held != self._drawn_held:
            self._drawn_held, changed = self._controls.held, True
            self._handheld.draw(self._image, self._controls.held)
        if changed:
            self._lcd.draw(self._image)
        surface.blit(self._image, self.rect)
        if problem:
            panel = self.rect.inflate(-48, -32)
            look.card(surface, panel, look.WELL, 12)
            surface.set_clip(panel.inflate(-16, -16))
            x, y = panel.left + 16, panel.top + 12
            look.write(surface, "The game has stopped", look.ACCENT, 15, "bold", topleft=(x, y))
            last_lines = "\n".join(problem.splitlines()[-4:])
            look.write(surface, last_lines, size=13, wrap=panel.w - 32, topleft=(x, y + 28))
            surface.set_clip(None)
        notice = self._exchange.notice
        self._last_notice = notice.text or self._last_notice
        words = "The game has the keys. Tab gives them back" if self.has_keys else ""
        color = look.GOOD if self.has_keys or notice.text else look.DIM
        if notice.is_warning:
            color = look.WARNING
        words = notice.text or words or "Click the console or press Tab to play"
        look.write(surface, words, color, 13, room=self.rect.width, midtop=self.rect.midbottom)

    def hint(self, mouse: tuple[int, int]) -> str:
        """The line below the console may have had no room for all of a notice."""
        over = self.rect.union(self.rect.move(0, 20)).collidepoint(mouse)
        if not over:
            return ""
        return self._last_notice or "The game starts again at each save, and at F5"

    def _act(self, action: str, down: bool) -> None:
        if action in BUTTON_BITS:
            self._exchange.send(Button(BUTTON_BITS[action], down))
