"""Breakout: a robot knocks its way out of jail. These are the screens before and after the game."""

import tuning
from pillbox import assets, buttons, maths, saved, scene, screen, sound, ui
from pillbox.buttons import DOWN, KEY1, KEY2, LEFT, RIGHT, UP
from play import THEME, Play
from things import BALL, HAPPY, LOOKING_LEFT, LOOKING_RIGHT, draw_robot
from wall import LEVELS

TITLE = assets.sprite("pictures/title")
FREE = assets.sprite("pictures/free")
JAIL = assets.sprite("pictures/jail")
WIN = assets.tune("sounds/win")
LOSE = assets.tune("sounds/lose")


class Title:
    """Any level that has been reached can be chosen to start from."""

    def __init__(self) -> None:
        self.best = saved.best()
        self.open_levels = maths.clamp(saved.get("reached", 1), tuning.OPEN_LEVELS, len(LEVELS))
        self.level = 1

    def enter(self) -> None:
        sound.play_music(THEME)

    def update(self) -> None:
        step = buttons.repeated(UP) - buttons.repeated(DOWN)
        if step and self.open_levels > 1:
            self.level = (self.level + step - 1) % self.open_levels + 1
            sound.tone(1047, 17)
        if buttons.pressed(KEY1):
            self.start_game()

    def start_game(self) -> None:
        scene.switch(Play(self.level, on_end=self.end_game))

    def end_game(self, game: Play) -> None:
        scene.switch(Ending(game, self.best, title=self))
        self.best = max(self.best, game.cleared)
        self.open_levels = max(self.open_levels, game.level)

    def draw(self) -> None:
        screen.clear()
        screen.sprite(TITLE, 0, 0)
        self.draw_juggler()
        ui.hint(LEFT | RIGHT, "Move", 3, 47)
        if self.open_levels > 1:
            ui.hint(UP | DOWN, f"Level {self.level}", 66, 47)
        else:
            ui.hint(KEY2, "Pause", 67, 47)
        if ui.blink():
            ui.hint(KEY1, "Start", 4, 56)
        screen.text(f"Best {self.best}", 67, 56)

    def draw_juggler(self) -> None:
        x = 64 + maths.sin(scene.frame() * 2, 16)
        height = maths.sin(scene.frame() * 4 % 180, 12)
        draw_robot(x, 37, HAPPY if height <= 4 else LOOKING_LEFT if x > 64 else LOOKING_RIGHT)
        screen.sprite(BALL, x - 2, 33 - height, frame=scene.frame() // 6)


class Ending:
    def __init__(self, game: Play, best: int, title: Title) -> None:
        self.game = game
        self.best = best  # from before this game
        self.title = title
        self.won = game.lives > 0

    def enter(self) -> None:
        sound.play_music(WIN if self.won else LOSE, loop=False)

    def update(self) -> None:
        if scene.frame() < tuning.END_DEAF_FRAMES:
            return
        if buttons.pressed(KEY2):
            self.title.start_game()
        elif buttons.pressed(KEY1):
            scene.switch(self.title)

    def draw(self) -> None:
        screen.clear()
        screen.fill_rect(0, 0, screen.WIDTH, 11)
        heading = "YOU WIN! Free at last" if self.won else "GAME OVER"
        screen.text(heading, 64, 2, color=screen.PAPER, align="center")
        screen.sprite(FREE if self.won else JAIL, 2, 13, frame=scene.frame() // 30)
        if self.won:
            draw_robot(32, 41 - maths.sin(scene.frame() * 6 % 180, 8), HAPPY)
        draw_score("Level", self.game.level, y=16)
        draw_score("Blocks", self.game.cleared, y=27)
        if self.game.cleared <= self.best:
            draw_score("Best", self.best, y=38)
        elif ui.blink():
            screen.text("New record!", 54, 38)
        if scene.frame() >= tuning.END_DEAF_FRAMES:
            ui.hint(KEY2, "Again", 20, 55)
            ui.hint(KEY1, "Title", 72, 55)


def draw_score(label: str, score: int, y: int) -> None:
    screen.text(label, 54, y)
    screen.number(score, 124, y, align="right")


scene.switch(Title())
