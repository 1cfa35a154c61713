"""The title screen, where the first level is chosen."""

import art
import levels
import paddle
import sounds
from pillbox import assets, buttons, maths, saved, scene, screen, sound, ui
from pillbox.buttons import DOWN, KEY1, LEFT, RIGHT, UP
from play import Play

JUGGLE_FRAMES = 45


class Title:
    def __init__(self) -> None:
        self.level = levels.NUMBERS[0]
        self.game = Play(self)

    def enter(self) -> None:
        self.picture = assets.sprite("pictures/title")
        self.best = saved.best()
        sound.play_music(sounds.THEME)

    def leave(self) -> None:
        del self.picture  # the game needs the room

    def update(self) -> None:
        step = buttons.repeated(UP) - buttons.repeated(DOWN)
        if step:
            self.level = levels.following(self.level, step)
            sound.tone(1047, 17)
        if buttons.pressed(KEY1):
            scene.switch(self.game)

    def draw(self) -> None:
        screen.clear()
        screen.sprite(self.picture, 0, 0)
        self.draw_juggler()
        ui.hint(LEFT | RIGHT, "Move", 3, 47)
        x = ui.hint(UP | DOWN, "Level", 66, 47)
        screen.number(self.level, x - 4, 47)
        if ui.blink():
            ui.hint(KEY1, "Start", 4, 56)
        screen.text("Best", 67, 56)
        screen.number(self.best, 93, 56)

    def draw_juggler(self) -> None:
        x = 64 + maths.sin(scene.frame() * 2 % 360, 16)
        height = maths.sin(scene.frame() % JUGGLE_FRAMES * 180 // JUGGLE_FRAMES, 12)
        face = paddle.LOOKING_LEFT if x > 64 else paddle.LOOKING_RIGHT
        paddle.draw_robot(art.PADDLE, x, 37, face if height > 4 else paddle.HAPPY)
        screen.sprite(art.BALL, x - 2, 33 - height, scene.frame() // 6)
