"""Stay In, after the game that Sadale made for the 4th Alakajam. These are the screens round it."""

import tuning
from hero import HERO, HURT, JUMPING, STANDING
from pillbox import assets, buttons, maths, saved, scene, screen, sound, ui
from pillbox.buttons import DOWN, KEY1, KEY2
from pillbox.screen import PAPER
from platforms import CLOUD
from play import THEME, Play

TITLE = assets.sprite("title")
HELP = assets.sprite("help")
FACTORS = assets.sprite("sprites/factors")
FANFARE = assets.tune("sounds/record")
BOB = screen.Animation((0, 1), period=20)


def start_game(best: int) -> None:
    scene.switch(Play(on_end=lambda game: scene.switch(Ending(game, best))))


class Title:
    def enter(self) -> None:
        self.best = saved.best()
        sound.play_music(THEME)

    def update(self) -> None:
        if buttons.pressed(KEY1):
            start_game(self.best)
        elif buttons.pressed(DOWN):
            scene.push(Help())

    def draw(self) -> None:
        screen.sprite(TITLE, 0, 0)
        hop = max(maths.sin(scene.frame() * 4, 10), 0)
        screen.sprite(CLOUD, 98, 21, frame=scene.frame() // 30)
        screen.sprite(HERO, 105, 11 - hop, frame=JUMPING if hop else STANDING, flip_x=True)
        screen.number(self.best, 98, 54)
        if ui.blink():
            ui.hint(KEY1, "Start", 6, 54)


class Help:
    def update(self) -> None:
        if buttons.pressed(KEY1 | KEY2):
            scene.pop()

    def draw(self) -> None:
        screen.sprite(HELP, 0, 0)


class Ending:
    def __init__(self, game: Play, best: int) -> None:
        self.game = game
        self.best = best  # from before this game
        self.beaten = game.score > best

    def enter(self) -> None:
        if self.beaten:
            sound.play_effect(FANFARE)

    def leave(self) -> None:
        sound.stop(music=False)  # or the fanfare would clash with the theme

    def update(self) -> None:
        if scene.frame() >= tuning.END_DEAF_FRAMES and buttons.pressed(KEY2):
            start_game(max(self.game.score, self.best))

    def draw(self) -> None:
        screen.clear(screen.INK)
        screen.fill_rect(0, 0, screen.WIDTH, 11, color=PAPER)
        screen.text(self.game.cause, 64, 2, align="center")
        phase = BOB.frame()
        screen.sprite(CLOUD, 4, 30, frame=phase)
        if self.beaten:
            screen.sprite(HERO, 11, 19 - 4 * phase, frame=JUMPING if phase else STANDING)
        else:
            screen.sprite(HERO, 11, 19, frame=HURT, flip_x=phase == 1)
        draw_score("New record!" if self.beaten and ui.blink() else "Score", self.game.score, y=18)
        draw_score("Old record" if self.beaten else "Record", self.best, y=29)
        for index, factor in enumerate(self.game.factors):
            screen.sprite(FACTORS, 3 + 25 * index, 43, frame=index)
            screen.number(factor.level, 12 + 25 * index, 43, color=PAPER)
        if scene.frame() >= tuning.END_DEAF_FRAMES:
            ui.prompt(KEY2, "Play again", 55, color=PAPER)


def draw_score(label: str, score: int, y: int) -> None:
    screen.text(label, 38, y, color=PAPER)
    screen.number(score, 126, y, color=PAPER, align="right")


scene.switch(Title())
