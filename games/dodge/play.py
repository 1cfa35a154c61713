"""The game itself: the rules that tie the crab, the junk and the powers together."""

import art
import hud
import tuning
from crab import Crab
from ending import Ending
from junk import Junk
from pillbox import assets, pause, saved, scene, screen, shake, sound
from pillbox.timers import Timer
from powers import FAST, SHIELD, SLOW, Bubble, Power
from tuning import GOAL, HIT_REACH, SEABED_Y

POWER_UP = assets.tune("sounds/power")
WIN = assets.tune("sounds/win")
LOSE = assets.tune("sounds/lose")


class Play:
    def __init__(self, theme: sound.Tune) -> None:
        self.theme = theme

    def enter(self) -> None:
        """Start a new game. The end screen comes back here too."""
        self.crab = Crab()
        self.junk = [Junk()]
        self.bubble = Bubble()
        self.power = Power()
        self.puff = art.Effect(art.PUFF)
        self.burst = art.Effect(art.BURST)
        self.last_look = Timer()  # runs once the game is decided
        self.dodges = 0
        sound.play_music(self.theme)

    def leave(self) -> None:
        self.earlier_best = saved.record(self.dodges)  # here, so that quitting keeps a record too

    def update(self) -> None:
        if self.last_look.left:
            if self.last_look.tick():
                scene.switch(Ending(self))
        elif not pause.check():
            self.power.update()
            fast = self.power.kind == FAST
            self.crab.update(tuning.FAST_CRAB_SPEED if fast else tuning.CRAB_SPEED)
            self.update_bubble()
            self.update_junk()
        self.puff.update()
        self.burst.update()
        shake.update()

    def update_bubble(self) -> None:
        bubble = self.bubble
        bubble.update()
        if self.crab.touches(bubble.x, bubble.y, tuning.CATCH_REACH):
            self.power.start(bubble.kind)
            self.burst.start(bubble.x, bubble.y)
            sound.play_effect(POWER_UP)
            bubble.return_to_top()
        elif bubble.y >= SEABED_Y:
            self.puff.start(bubble.x, SEABED_Y)
            bubble.return_to_top()

    def update_junk(self) -> None:
        percent = tuning.SLOW_PERCENT if self.power.kind == SLOW else 100
        for junk in self.junk:
            junk.update(percent)
            if self.crab.laser.hits(junk.x, junk.y):
                self.shoot(junk)
            elif self.crab.touches(junk.x, junk.y, HIT_REACH):
                self.hit(junk)
            elif junk.y >= SEABED_Y:
                self.dodge(junk)
            if self.last_look.left:
                return

    def shoot(self, junk: Junk) -> None:
        self.crab.laser.flying = False
        self.smash(junk)
        sound.tone(3000, 120, 1200, True)

    def hit(self, junk: Junk) -> None:
        self.smash(junk)
        if self.power.kind == SHIELD:
            sound.tone(900, 90, 2400)
            return
        self.crab.health -= 1
        self.crab.hurt.start(tuning.HURT_FRAMES)
        shake.start()
        sound.tone(900, 250, 200, True)
        if self.crab.health == 0:
            self.finish(LOSE)

    def smash(self, junk: Junk) -> None:
        self.burst.start(junk.x, junk.y)
        junk.return_to_top()

    def dodge(self, junk: Junk) -> None:
        self.puff.start(junk.x, SEABED_Y)
        junk.return_to_top()
        self.dodges += 1
        if self.dodges == GOAL:
            self.finish(WIN)
        elif self.dodges - 1 in tuning.MORE_JUNK_AFTER:
            self.junk.append(Junk())
            sound.tone(700, 160, 1400)

    def finish(self, tune: sound.Tune) -> None:
        sound.stop()
        sound.play_effect(tune)
        self.last_look.start(tuning.LAST_LOOK_FRAMES)

    def draw(self) -> None:
        screen.clear()
        shake.camera()
        screen.sprite(art.SEABED, -4, 48, scene.frame() // tuning.BEAT_FRAMES)
        if scene.frame() < tuning.TIP_FRAMES:
            self.draw_tip()
        self.puff.draw()
        self.crab.draw(self.power.kind == SHIELD and self.power.shows())
        self.bubble.draw()
        self.draw_junk()
        self.burst.draw()
        screen.camera(0, 0)
        hud.draw(self.crab.health, self.power, self.dodges)

    def draw_junk(self) -> None:
        for junk in self.junk:
            junk.draw()

    def draw_tip(self) -> None:
        screen.text("Dodge the junk,\ncatch the bubbles!", 64, 22, align="center")
