"""The game itself: the rules that tie the crab, the junk and the powers together."""

import art
import hud
import sounds
import tuning
from crab import Crab
from ending import Ending
from junk import Junk
from pillbox import pause, saved, scene, screen, sound
from pillbox.effect import Effect
from pillbox.timers import Timer
from powers import FAST, SHIELD, SLOW, Bubble, Power
from tuning import CRAB_TOP, GOAL, HIT_REACH, SEABED_Y

RADIUS = art.BURST.height // 2
PUFF_Y = SEABED_Y - art.PUFF.height // 2


class Play:
    def __init__(self, theme: sound.Tune) -> None:
        self.theme = theme

    def enter(self) -> None:
        """Start a new game. The end screen comes back here too."""
        self.crab = Crab()
        self.junk = [Junk()]
        self.junk_to_come = [Junk() for _ in tuning.MORE_JUNK_AFTER]  # slow to make in mid-game
        self.bubble = Bubble()
        self.power = Power()
        self.puff = Effect(tuning.EFFECT_FRAMES)
        self.burst = Effect(tuning.EFFECT_FRAMES)
        self.last_look = Timer()  # runs once the game is decided
        self.dodges = 0
        sound.play_music(self.theme)

    def leave(self) -> None:
        self.earlier_best = saved.record(self.dodges)  # here, so that quitting keeps a record too

    def update(self) -> None:
        self.puff.update()
        self.burst.update()
        if self.last_look.left:
            if self.last_look.tick():
                scene.switch(Ending(self))
        elif not pause.check():
            self.advance()

    def advance(self) -> None:
        self.power.update()
        self.crab.update(tuning.FAST_CRAB_SPEED if self.power.kind == FAST else tuning.CRAB_SPEED)
        if scene.frame() >= tuning.TIP_FRAMES:
            self.update_bubble()
            if self.crab.laser.flying:
                self.update_laser()
            self.update_junk()

    def update_bubble(self) -> None:
        bubble = self.bubble
        bubble.update()
        if bubble.y > CRAB_TOP and self.crab.reaches(bubble.x, tuning.CATCH_REACH):
            self.power.start(bubble.kind)
            self.burst.start(art.BURST, bubble.x, bubble.y - RADIUS)
            sound.play_effect(sounds.POWER)
            bubble.return_to_top()
        elif bubble.y >= SEABED_Y:
            self.puff.start(art.PUFF, bubble.x, PUFF_Y)
            bubble.return_to_top()

    def update_junk(self) -> None:
        percent = tuning.SLOW_PERCENT if self.power.kind == SLOW else 100
        for junk in self.junk:
            junk.update(percent)
            if junk.y > CRAB_TOP and not self.last_look.left:
                self.hit_or_miss(junk)

    def update_laser(self) -> None:
        for junk in self.junk:
            if self.crab.laser.hits(junk.x, junk.y):
                self.shoot(junk)
                return

    def shoot(self, junk: Junk) -> None:
        self.crab.laser.flying = False
        self.smash(junk)
        sound.play_effect(sounds.SMASH)

    def hit_or_miss(self, junk: Junk) -> None:
        if self.crab.reaches(junk.x, HIT_REACH):
            self.hit(junk)
        elif junk.y >= SEABED_Y:
            self.dodge(junk)

    def hit(self, junk: Junk) -> None:
        self.smash(junk)
        if self.power.kind == SHIELD:
            sound.play_effect(sounds.BOUNCE)
            return
        self.crab.health -= 1
        self.crab.hurt.start(tuning.HURT_FRAMES)
        sound.play_effect(sounds.HURT)
        if self.crab.health == 0:
            self.finish(sounds.LOSE)

    def smash(self, junk: Junk) -> None:
        self.burst.start(art.BURST, junk.x, junk.y - RADIUS)
        junk.return_to_top()

    def dodge(self, junk: Junk) -> None:
        self.puff.start(art.PUFF, junk.x, PUFF_Y)
        junk.return_to_top()
        self.dodges += 1
        if self.dodges == GOAL:
            self.finish(sounds.WIN)
        elif self.dodges - 1 in tuning.MORE_JUNK_AFTER:
            self.junk.append(self.junk_to_come.pop())
            sound.play_effect(sounds.MORE)

    def finish(self, tune: sound.Tune) -> None:
        sound.stop()
        sound.play_effect(tune)
        self.last_look.start(tuning.LAST_LOOK_FRAMES)

    def draw(self) -> None:
        now = scene.frame()
        if not now:
            return  # this frame has had its work in `enter`
        screen.sprite(art.BACKDROP, 0, 0, now // tuning.BEAT_FRAMES)
        if now < tuning.TIP_FRAMES:
            self.draw_tip()
        self.puff.draw()
        self.crab.draw(now, self.power.kind == SHIELD and self.power.shows())
        self.draw_junk()
        self.bubble.draw()
        self.burst.draw()
        hud.draw(self.crab, self.power, self.dodges)  # last: things come out from behind it

    def draw_junk(self) -> None:
        for junk in self.junk:
            junk.draw()

    def draw_tip(self) -> None:
        screen.text("Dodge the junk,\ncatch the bubbles!", 64, 22, align="center")
