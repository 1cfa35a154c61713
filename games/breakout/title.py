"""The title screen, where a level that has been reached can be chosen to start from."""

import levels
import paddle
import stages
import tuning
from pillbox import assets, buttons, lazy, maths, saved, scene, screen, sound, ui
from pillbox.buttons import DOWN, KEY1, KEY2, LEFT, RIGHT, UP

PICTURE = assets.sprite("pictures/title")
BALL = assets.sprite("sprites/ball")

JUGGLE_FRAMES = 45


class Title:
    def __init__(self, level: int) -> None:
        self.level = level
        self.best = saved.best()
        self.open = min(max(saved.get("reached", 1), tuning.OPEN_LEVELS), levels.LAST)
        sound.play_music(assets.tune("sounds/theme"))

    def update(self) -> None:
        step = buttons.repeated(UP) - buttons.repeated(DOWN)
        if step and self.open > 1:
            self.level = (self.level + step - 1) % self.open + 1
            sound.tone(1047, 17)
        if buttons.pressed(KEY1):
            lazy.switch(stages.game, self.level)

    def draw(self) -> None:
        screen.clear()
        screen.sprite(PICTURE, 0, 0)
        self.draw_juggler()
        ui.hint(LEFT | RIGHT, "Move", 3, 47)
        if self.open > 1:
            x = ui.hint(UP | DOWN, "Level", 66, 47)
            screen.number(self.level, x - 4, 47)
        else:
            ui.hint(KEY2, "Pause", 67, 47)
        if ui.blink():
            ui.hint(KEY1, "Start", 4, 56)
        screen.text("Best", 67, 56)
        screen.number(self.best, 93, 56)

    def draw_juggler(self) -> None:
        x = 64 + maths.sin(scene.frame() * 2 % 360, 16)
        height = maths.sin(scene.frame() % JUGGLE_FRAMES * 180 // JUGGLE_FRAMES, 12)
        face = paddle.LOOKING_LEFT if x > 64 else paddle.LOOKING_RIGHT
        paddle.draw_robot(paddle.PADDLE, x, 37, face if height > 4 else paddle.HAPPY)
        screen.sprite(BALL, x - 2, 33 - height, scene.frame() // 6)
