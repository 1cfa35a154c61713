"""The end screen, for a win or a loss."""

import tuning
from pillbox import assets, buttons, scene, screen, ui
from pillbox.buttons import KEY2
from pillbox.screen import PAPER

TYPE_CHECKING = False
if TYPE_CHECKING:
    from play import Play

WON = "You win! Clear seas!"
LOST = "Game over: shell shock!"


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
        screen.text(WON if self.won else LOST, 64, 2, PAPER, align="center")
        beaten = self.game.dodges > self.game.earlier_best
        draw_score("Dodges", self.game.dodges, 17)
        draw_score("Old best" if beaten else "Best", self.game.earlier_best, 27)
        if beaten:
            screen.text("New best!", 60, 37)
        if scene.frame() >= tuning.END_DEAF_FRAMES:
            ui.prompt(KEY2, "Play again", 56, PAPER)


def draw_score(label: str, score: int, y: int) -> None:
    screen.text(label, 60, y)
    screen.number(score, 126, y, align="right")
