"""The end screen, for winning and for losing."""

import paddle
import stages
import tuning
from pillbox import assets, buttons, lazy, maths, scene, screen, sound, ui
from pillbox.buttons import KEY1, KEY2

TYPE_CHECKING = False
if TYPE_CHECKING:
    from play import Play


class Ending:
    def __init__(self, game: "Play") -> None:
        self.game = game
        self.won = game.lives > 0
        self.picture = assets.sprite("pictures/free" if self.won else "pictures/jail")
        sound.play_music(assets.tune("sounds/win" if self.won else "sounds/lose"), False)

    def update(self) -> None:
        if scene.frame() < tuning.END_DEAF_FRAMES:
            return
        if buttons.pressed(KEY2):
            scene.switch(self.game)
        elif buttons.pressed(KEY1):
            lazy.switch(stages.title, self.game.first_level)

    def draw(self) -> None:
        screen.clear()
        draw_heading("YOU WIN! Free at last" if self.won else "GAME OVER")
        screen.sprite(self.picture, 2, 13, scene.frame() // 30)
        if self.won:
            draw_leaping_robot()
        beaten = self.game.cleared > self.game.record
        draw_line("Level", self.game.level, 16)
        draw_line("Blocks", self.game.cleared, 27)
        if beaten and ui.blink():
            screen.text("New record!", 54, 38)
        elif not beaten:
            draw_line("Best", self.game.record, 38)
        if scene.frame() >= tuning.END_DEAF_FRAMES:
            ui.hint(KEY2, "Again", 20, 55)
            ui.hint(KEY1, "Title", 72, 55)


def draw_leaping_robot() -> None:
    hop = maths.sin(scene.frame() * 6 % 180, 8)
    paddle.draw_robot(paddle.PADDLE, 32, 41 - hop, paddle.HAPPY)


def draw_heading(text: str) -> None:
    screen.fill_rect(0, 0, screen.WIDTH, 11)
    screen.text(text, 64, 2, screen.PAPER, align="center")


def draw_line(label: str, value: int, y: int) -> None:
    screen.text(label, 54, y)
    screen.number(value, 124, y, align="right")
