"""The scenes that lie over the map: someone talking, a new item, and the bag."""

from collections.abc import Callable

from keys import Keys
from pillbox import assets, buttons, scene, screen, sound, ui
from pillbox.buttons import KEY1, KEY2
from pillbox.menu import Menu
from story import Item, Progress
from world import draw_figure, tally

ICONS = assets.sprite("items")  # in the order of Item
LINES = 3

Backdrop = Callable[[], None]  # draws what lies behind a panel


class Talk:
    """Spells out a text, a page at a time. Key 1 finishes a page, and then turns it."""

    def __init__(
        self, behind: Backdrop, text: str, speaker: str = "", prize: "Prize | None" = None
    ) -> None:
        self.behind = behind
        self.pages = text.split("|")
        self.speaker = speaker
        self.prize = prize
        self.turn_page()

    def turn_page(self) -> None:
        lines = screen.wrap(self.pages.pop(0), 104).split("\n")
        if lines[LINES:]:
            self.pages.insert(0, " ".join(lines[LINES:]))
        self.page = "\n".join(lines[:LINES])
        self.shown = 0

    def update(self) -> None:
        pressed = buttons.pressed(KEY1)
        if self.shown < len(self.page):
            self.shown = len(self.page) if pressed else self.shown + 1
            if self.shown % 4 == 1:
                sound.tone(600 + 4 * ord(self.page[self.shown - 1]), 17)
        elif pressed and self.pages:
            self.turn_page()
        elif pressed and self.prize:
            scene.switch(self.prize)
        elif pressed:
            scene.pop()

    def draw(self) -> None:
        self.behind()
        ui.box(1, 31, 125, 31)
        if self.speaker:
            draw_figure(self.speaker, 6, 38)
        screen.text(self.page[: self.shown], 19, 33)
        if self.shown == len(self.page) and ui.blink(30):
            ui.hint(KEY1, "", 6, 52)


class Prize:
    JINGLE = assets.tune("sounds/prize")

    def __init__(self, behind: Backdrop, item: Item, bag: "Bag") -> None:
        self.behind = behind
        self.item = item
        self.bag = bag

    def enter(self) -> None:
        sound.play_effect(self.JINGLE)

    def update(self) -> None:
        if buttons.pressed(KEY1):
            scene.pop()
        elif buttons.pressed(KEY2):
            scene.switch(self.bag)

    def draw(self) -> None:
        self.behind()
        ui.box(1, 31, 125, 31)
        draw_icon(self.item, 20, 46)
        screen.text(f"Got the {self.item.value.lower()}!", 36, 37)
        ui.hint(KEY2, "Bag", ui.hint(KEY1, "OK", 36, 49), 49)


class Bag:
    def __init__(self, behind: Backdrop, progress: Progress, use: Callable[[Item], None]) -> None:
        self.behind = behind
        self.progress = progress
        self.use = use
        self.menu = Menu([item.value for item in progress.bag] or ["Nothing"], rows=3)
        self.keys = Keys()

    def update(self) -> None:
        self.menu.update()
        key = self.keys.tapped()
        if key == KEY2:
            scene.pop()
        elif key == KEY1 and self.progress.bag:
            scene.pop()
            self.use(self.progress.bag[self.menu.index])

    def draw(self) -> None:
        self.behind()
        ui.box(14, 3, 99, 57)
        screen.fill_rect(14, 3, 99, 11)
        screen.text("BAG", 18, 5, screen.PAPER)
        screen.text(tally(self.progress), 110, 5, screen.PAPER, align="right")
        self.menu.draw(18, 17, 58)
        if self.progress.bag:
            draw_icon(self.progress.bag[self.menu.index], 94, 31)
            ui.hint(KEY1, "Use", 20, 50)
        ui.hint(KEY2, "Close", 70, 50)


def draw_icon(item: Item, x: int, y: int) -> None:
    screen.turned_sprite(ICONS, x, y, scale=2, frame=list(Item).index(item))
