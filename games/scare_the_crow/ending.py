"""The end screen: the last word, a picture and the run's statistics."""

import art
import progress
import screens
import sounds
import tuning
from pillbox import assets, buttons, scene, screen, sound, ui
from pillbox.buttons import KEY1, KEY2
from pillbox.screen import PAPER
from play import Play
from run import Run
from stage import Stage


class Ending:
    def __init__(self, run: Run) -> None:
        self.run = run
        self.grave = assets.sprite("grave")
        self.survivor = Stage() if run.lives else None  # who has outlasted the whole list
        self.beaten = run.score > run.earlier_best
        self.deaf_time = tuning.DEAF_TIME
        self.labels = "Score\n%s\nWords\nRight\nTime" % ("Old best" if self.beaten else "Best")
        self.figures = "%d\n%d\n%d\n%d/%d\n%d:%02d" % (
            run.score,
            run.earlier_best,
            run.solved,
            run.guesses - run.misses,
            run.guesses,
            run.frames // 3600,
            run.frames // 60 % 60,
        )
        if self.beaten:
            sound.play_effect(sounds.VICTORY)

    def update(self) -> None:
        if self.deaf_time:
            # Key 1 is what a player may still be hammering, so wait until it rests.
            self.deaf_time = tuning.DEAF_TIME if buttons.pressed(KEY1) else self.deaf_time - 1
        elif buttons.pressed(KEY2):
            self.restart(self.run)
        elif buttons.pressed(KEY1):
            sound.play_music(sounds.THEME)
            screens.show("Lobby")

    def restart(self, run: Run) -> None:
        scene.switch(Play(progress.begin(run.difficulty, run.letter_clock, run.word_clock)))

    def draw(self) -> None:
        screen.clear()
        self.draw_picture()
        self.draw_heading()
        screen.text(self.labels, 48, 14)
        screen.text(self.figures, 128, 14, align="right")
        if self.beaten and ui.blink():
            screen.text("★", 79, 14)
        screen.fill_rect(0, 55, screen.WIDTH, 9)
        if not self.deaf_time:
            ui.hint(KEY2, "Again", 18, 56, PAPER)
            ui.hint(KEY1, "Menu", 76, 56, PAPER)

    def draw_picture(self) -> None:
        if self.survivor:
            self.survivor.draw()
        else:
            screen.sprite(self.grave, 0, 12)
            screen.sprite(art.CROW, 16, 13, scene.frame() // 12 % 3)

    def draw_heading(self) -> None:
        screen.fill_rect(0, 0, screen.WIDTH, 12)
        if self.survivor:
            screen.text("NO WORDS LEFT!", 8, 1, PAPER, art.SPOOKY)
        else:
            screen.text("It was", 4, 2, PAPER)
            screen.text(self.run.word, 48, 1, PAPER, art.SPOOKY)
