"""Last Light: the lighthouse is dark, and the ferry is at sea. These are its title and ending."""

from pillbox import assets, buttons, lazy, maths, saved, scene, screen, sound, ui
from pillbox.buttons import KEY1, KEY2
from pillbox.menu import Menu
from pillbox.screen import INVERT, PAPER

NIGHT = assets.sprite("night")
FERRY = assets.sprite("ferry")
THEME = assets.tune("sounds/theme")
FANFARE = assets.tune("sounds/fanfare")

LAMP_X, LAMP_Y = 109, 14
VOYAGE_FRAMES = 240


def island(fresh: bool) -> "scene.Scene":
    """Imported only now, so that the title need not wait for the maps and the story."""
    from play import Play
    from story import Progress

    progress = Progress.load()
    if fresh:
        progress = Progress(best=progress.best)
    return Play(progress, on_win=lambda tally: scene.switch(Ending(tally)))


class Title:
    def enter(self) -> None:
        self.under_way = bool(saved.get("place", "")) and not saved.get("seen_ending", False)
        self.menu = Menu(["Continue", "New game"] if self.under_way else ["New game"])
        sound.play_music(THEME)

    def update(self) -> None:
        if self.menu.update():
            fresh = self.menu.items[self.menu.index] == "New game"
            if fresh and self.under_way:
                scene.push(Question())
            else:
                lazy.switch(island, fresh)

    def draw(self) -> None:
        screen.sprite(NIGHT, 0, 0, scene.frame() // 30)
        screen.text("Last Light", 2, 4, PAPER, scale=2)
        ui.box(16, 28, 62, 10 * len(self.menu.items) + 3)
        self.menu.draw(18, 30, 58)
        screen.fill_rect(0, 55, screen.WIDTH, 9)
        ui.hint(KEY2, "Bag, pause", ui.hint(KEY1, "Talk", 3, 56, PAPER), 56, PAPER)


class Question:
    """Lies over the title, and asks before a new game takes the place of the saved one."""

    def __init__(self) -> None:
        self.menu = Menu(("No, keep it", "Yes, start again"))

    def update(self) -> None:
        if buttons.pressed(KEY2):
            scene.pop()
        elif self.menu.update():
            scene.pop()
            if self.menu.index:
                lazy.switch(island, True)

    def draw(self) -> None:
        ui.box(4, 23, 119, 37)
        screen.text("Give up your game?", 64, 27, align="center")
        self.menu.draw(14, 38, 100)


class Ending:
    def __init__(self, tally: str) -> None:
        self.tally = tally

    def enter(self) -> None:
        sound.play_music(FANFARE, loop=False)

    def update(self) -> None:
        if buttons.pressed(KEY2):
            saved.put(seen_ending=True)  # until now, Continue leads back here
            scene.switch(Title())

    def draw(self) -> None:
        frame = scene.frame()
        screen.sprite(NIGHT, 0, 0, frame // 30)
        screen.sprite(FERRY, maths.between(-30, 52, frame, VOYAGE_FRAMES), 35 + frame // 30 % 2)
        if frame < VOYAGE_FRAMES:
            y = LAMP_Y + maths.sin(2 * frame, 14)
            screen.fill_triangle(LAMP_X - 5, LAMP_Y, 0, y - 10, 0, y + 10, INVERT)
        else:
            screen.fill_triangle(LAMP_X - 5, LAMP_Y, 0, -8, 0, 36, PAPER)
            screen.text("Safe home!", 3, 6)
            screen.text(self.tally, 3, 16)
            screen.fill_rect(0, 55, 44, 9)
            ui.hint(KEY2, "Title", 3, 56, PAPER)
        screen.fill_rect(LAMP_X - 3, LAMP_Y - 3, 7, 7, PAPER)


scene.switch(Title())
