"""The moment after a game is lost, which shows what went wrong."""

from micropython import const

import looks
import sounds
import stages
import tuning
from pillbox import assets, lazy, scene, screen, shake, sound, ui

TYPE_CHECKING = False
if TYPE_CHECKING:
    from play import Play
    from things import Thing

_CAPTION_DELAY = const(40)


class Defeat:
    def __init__(self, game: "Play", culprit: "Thing") -> None:
        self.game = game
        self.bombed = culprit.kind == tuning.BOMB
        self.picture = assets.sprite("things/blast" if self.bombed else "things/stars")
        self.x = (culprit.x if self.bombed else game.dog.x) - self.picture.width // 2
        self.y = (tuning.GROUND if self.bombed else tuning.DOG_TOP + 2) - self.picture.height

    def enter(self) -> None:
        self.game.dog.look.face = looks.DIZZY
        self.game.hud.tip_left = 0
        shake.start(_CAPTION_DELAY if self.bombed else 14, 3)
        sound.stop()
        sound.play_effect(sounds.BOMB if self.bombed else sounds.WHINE)

    def update(self) -> None:
        game = self.game
        shake.update()
        game.hud.update()
        if scene.frame() == tuning.DEFEAT_FRAMES:
            lazy.switch(stages.naming, game.dog.look, game.score, game.is_record)

    def draw(self) -> None:
        shake.camera()
        self.game.draw()
        screen.sprite(self.picture, self.x, self.y, scene.frame() // 10)
        if scene.frame() > _CAPTION_DELAY:
            ui.box(4, 5, 93, 15)
            screen.text(
                "A bomb landed!" if self.bombed else "Squirrel attack!", 51, 9, align="center"
            )
