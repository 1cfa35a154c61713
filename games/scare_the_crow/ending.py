"""The end screen: the last word, a picture and the run's statistics."""

import art
import progress
import screens
import tuning
from pillbox import assets, buttons, lazy, scene, screen, sound, ui
from pillbox.buttons import KEY1, KEY2
from pillbox.screen import PAPER
from run import Run


class Ending:
    def __init__(self, run: Run) -> None:
        self.run = run
        self.picture = assets.sprite("endings/dawn" if run.lives else "endings/grave")
        self.beaten = run.score > run.earlier_best
        self.heading = "NO WORDS LEFT!" if run.lives else "WORD: " + run.word
        self.deaf_time = tuning.DEAF_TIME
        self.text = "%d\n%d\n%d\n%d/%d\n%d:%02d" % (
            run.score,
            max(run.score, run.earlier_best),
            run.solved,
            run.guesses - run.misses,
            run.guesses,
            run.frames // 3600,
            run.frames // 60 % 60,
        )
        if self.beaten:
            sound.play_effect(art.VICTORY)

    def update(self) -> None:
        if self.deaf_time:
            # Key 1 is what a player may still be hammering, so wait until it rests.
            self.deaf_time = tuning.DEAF_TIME if buttons.pressed(KEY1) else self.deaf_time - 1
        elif buttons.pressed(KEY2):
            self.begin(self.run)
        elif buttons.pressed(KEY1):
            sound.play_music(art.THEME)
            lazy.switch(screens.lobby)

    def begin(self, run: Run) -> None:
        lazy.switch(screens.play, progress.begin(run.difficulty, run.letter_clock, run.word_clock))

    def draw(self) -> None:
        art.heading(self.heading)
        screen.sprite(self.picture, 0, 12)
        if not self.run.lives:
            screen.sprite(art.CROW, 16, 14, 0 if ui.blink(90) else scene.frame() // 5 % 3)
        screen.text("Score\nRecord\nWords\nRight\nTime", 48, 14)
        screen.text(self.text, 128, 14, align="right")
        if self.beaten and ui.blink():
            screen.text("★", 84, 22)
        screen.fill_rect(0, 55, screen.WIDTH, 9)
        if not self.deaf_time:
            ui.hint(KEY2, "Again", 18, 56, PAPER)
            ui.hint(KEY1, "Menu", 76, 56, PAPER)
