"""Dodge: a ship drops its junk on a crab. These are the screens before and after the game."""

import tuning
from pillbox import assets, buttons, saved, scene, screen, sound, ui
from pillbox.buttons import KEY1, KEY2, LEFT, RIGHT
from pillbox.screen import PAPER
from play import THEME, Play
from things import SWAY

TITLE = assets.sprite("title")
WON = assets.sprite("endings/won")
LOST = assets.sprite("endings/lost")


def start_game(best: int) -> None:
    scene.switch(Play(on_end=lambda game: scene.switch(Ending(game.dodges, best))))


class Title:
    def enter(self) -> None:
        self.best = saved.best()
        sound.play_music(THEME)

    def update(self) -> None:
        if buttons.pressed(KEY1):
            start_game(self.best)

    def draw(self) -> None:
        screen.sprite(TITLE, 0, 0, SWAY.frame())
        ui.hint(LEFT | RIGHT, "Move", 72, 27)
        ui.hint(KEY1, "Laser", 80, 36)
        ui.hint(KEY2, "Pause", 80, 45)
        if ui.blink():
            ui.hint(KEY1, "Start", 8, 56, color=PAPER)
        screen.text(f"Best {self.best}", 80, 56, color=PAPER)


class Ending:
    def __init__(self, dodges: int, best: int) -> None:
        self.dodges = dodges
        self.best = best  # from before this game
        self.won = dodges == tuning.GOAL

    def leave(self) -> None:
        sound.stop(music=False)  # or the fanfare would clash with the theme

    def update(self) -> None:
        if scene.frame() >= tuning.END_DEAF_FRAMES and buttons.pressed(KEY2):
            start_game(max(self.dodges, self.best))

    def draw(self) -> None:
        screen.sprite(WON if self.won else LOST, 0, 0, SWAY.frame())
        message = "You win! Clear seas!" if self.won else "Game over: shell shock!"
        screen.text(message, 64, 2, color=PAPER, align="center")
        beaten = self.dodges > self.best
        draw_score("Dodges", self.dodges, y=17)
        draw_score("Old best" if beaten else "Best", self.best, y=27)
        if beaten:
            screen.text("New best!", 60, 37)
        if scene.frame() >= tuning.END_DEAF_FRAMES:
            ui.prompt(KEY2, "Play again", 56, color=PAPER)


def draw_score(label: str, score: int, y: int) -> None:
    screen.text(label, 60, y)
    screen.number(score, 126, y, align="right")


scene.switch(Title())
