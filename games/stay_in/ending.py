"""The end screen."""

import art
import sounds
import tuning
from hero import HURT, JUMPING, STANDING
from pillbox import buttons, scene, screen, sound, ui
from pillbox.buttons import KEY2
from pillbox.screen import PAPER

TYPE_CHECKING = False
if TYPE_CHECKING:
    from play import Play


class Ending:
    def __init__(self, game: "Play") -> None:
        self.game = game
        self.beaten = False

    def enter(self) -> None:
        self.beaten = self.game.score > self.game.earlier
        if self.beaten:
            sound.play_effect(sounds.RECORD)

    def update(self) -> None:
        if scene.frame() >= tuning.END_DEAF_FRAMES and buttons.pressed(KEY2):
            scene.switch(self.game)

    def draw(self) -> None:
        screen.clear(screen.INK)
        screen.fill_rect(0, 0, screen.WIDTH, 11, PAPER)
        screen.text(self.game.cause, 64, 2, align="center")
        self.draw_hero()
        self.draw_scores()
        for factor in range(art.FACTORS.frames):
            self.draw_level(factor)
        if scene.frame() >= tuning.END_DEAF_FRAMES:
            ui.prompt(KEY2, "Play again", 55, PAPER)

    def draw_hero(self) -> None:
        beat = scene.frame() // 20 % 2
        screen.sprite(art.CLOUD, 4, 30, beat)
        if self.beaten:
            screen.sprite(art.HERO, 11, 19 - 4 * beat, JUMPING if beat else STANDING)
        else:
            screen.sprite(art.HERO, 11, 19, HURT, beat == 1)

    def draw_scores(self) -> None:
        screen.text("New record!" if self.beaten and ui.blink() else "Score", 38, 18, PAPER)
        screen.number(self.game.score, 126, 18, PAPER, align="right")
        screen.text("Old record" if self.beaten else "Record", 38, 29, PAPER)
        screen.number(self.game.earlier, 126, 29, PAPER, align="right")

    def draw_level(self, factor: int) -> None:
        x = 3 + 25 * factor
        screen.sprite(art.FACTORS, x, 43, factor)
        screen.number(self.game.factors.levels[factor], x + 9, 43, PAPER)
