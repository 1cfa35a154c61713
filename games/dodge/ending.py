"""The end screen, for a win or a loss."""

import tuning
from pillbox import assets, buttons, scene, screen, ui
from pillbox.buttons import KEY2
from pillbox.screen import PAPER

TYPE_CHECKING = False
if TYPE_CHECKING:
    from play import Play


class Ending:
    def __init__(self, game: "Play") -> None:
        self.game = game
        self.won = game.dodges == tuning.GOAL
        self.picture = assets.sprite("endings/won" if self.won else "endings/lost")

    def update(self) -> None:
        if scene.frame() >= tuning.END_DEAF_FRAMES and buttons.pressed(KEY2):
            scene.switch(self.game)

    def draw(self) -> None:
        screen.sprite(self.picture, 0, 0, scene.frame() // tuning.BEAT_FRAMES)
        screen.text(
            "You win! Clear seas!" if self.won else "Game over. Shell shock!",
            64,
            2,
            PAPER,
            align="center",
        )
        draw_score("Dodges", self.game.dodges, 20)
        if self.game.dodges <= self.game.earlier_best:
            draw_score("Best", self.game.earlier_best, 32)
        elif ui.blink():
            screen.text("New best!", 64, 32)
        if scene.frame() >= tuning.END_DEAF_FRAMES:
            ui.prompt(KEY2, "Play again", 56, PAPER)


def draw_score(label: str, score: int, y: int) -> None:
    screen.text(label, 64, y)
    screen.number(score, 124, y, align="right")
