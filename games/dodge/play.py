"""The game itself: the rules that tie the crab, the junk and the powers together."""

import random
from collections.abc import Callable

import tuning
from pillbox import assets, buttons, pause, saved, scene, screen, sound
from pillbox.effect import Effects
from pillbox.screen import PAPER
from pillbox.timers import Timer
from things import FAST, SHIELD, SLOW, SWAY, Bubble, Crab, Junk, Laser

BACKDROP = assets.sprite("backdrop")
HUD = assets.sprite("hud")
PUFF = assets.sprite("sprites/puff")
BURST = assets.sprite("sprites/burst")
THEME = assets.tune("sounds/theme")
ZAP = assets.tune("sounds/laser")
SMASH = assets.tune("sounds/smash")
OUCH = assets.tune("sounds/hurt")
BOUNCE = assets.tune("sounds/bounce")
MORE = assets.tune("sounds/more")
POWER_UP = assets.tune("sounds/power")
WARNING = assets.tune("sounds/warning")
SPENT = assets.tune("sounds/spent")
WIN = assets.tune("sounds/win")
LOSE = assets.tune("sounds/lose")

BLINK_FRAMES = 24


class Play:
    def __init__(self, on_end: Callable[["Play"], None]) -> None:
        self.on_end = on_end
        self.dodges = 0
        self.crab = Crab()
        self.junk = [Junk()]
        self.laser: Laser | None = None
        self.reload = Timer()
        self.bubble: Bubble | None = None
        self.next_bubble = Timer(random.randint(*tuning.BUBBLE_WAIT))
        self.power: str | None = None
        self.power_time = Timer()
        self.effects = Effects()
        self.last_look = Timer()  # runs once the game is decided

    def enter(self) -> None:
        sound.play_music(THEME)

    def keep(self) -> None:
        saved.record(self.dodges)

    def update(self) -> None:
        self.effects.update()
        if self.last_look.left:
            if self.last_look.tick():
                self.on_end(self)
        elif not pause.check():
            self.update_power()
            self.crab.update(fast=self.power == FAST)
            self.update_laser()
            if scene.frame() >= tuning.TIP_FRAMES:
                self.update_bubble()
                self.update_junk()

    def update_power(self) -> None:
        time = self.power_time
        if time.tick():
            self.power = None
            sound.play_effect(SPENT)
        elif 0 < time.left <= tuning.WARNING_FRAMES and time.left % BLINK_FRAMES == 0:
            sound.play_effect(WARNING)

    def update_laser(self) -> None:
        self.reload.tick()
        if self.laser:
            self.laser.tip -= tuning.LASER_SPEED
            if self.laser.tip < tuning.SURFACE_Y:
                self.laser = None
        if buttons.pressed(buttons.KEY1) and not self.reload.left:
            self.laser = Laser(self.crab.x)
            self.reload.start(tuning.RELOAD_FRAMES)
            sound.play_effect(ZAP)

    def update_bubble(self) -> None:
        if self.next_bubble.tick():
            self.bubble = Bubble()
        bubble = self.bubble
        if not bubble:
            return
        bubble.y += tuning.BUBBLE_SPEED
        if self.crab.touches(bubble, tuning.CATCH_REACH):
            self.power = bubble.power
            self.power_time.start(tuning.POWER_FRAMES[bubble.power])
            self.show(BURST, bubble)
            sound.play_effect(POWER_UP)
        elif bubble.y >= tuning.SEABED_Y:
            self.show(PUFF, bubble)
        else:
            return
        self.bubble = None
        self.next_bubble.start(random.randint(*tuning.BUBBLE_WAIT))

    def update_junk(self) -> None:
        for junk in self.junk:
            junk.y += junk.speed * (tuning.SLOWING if self.power == SLOW else 1)
            if self.laser and self.laser.hits(junk):
                self.laser = None
                self.smash(junk, SMASH)
            elif self.crab.touches(junk, tuning.HIT_REACH):
                self.hit(junk)
            elif junk.y >= tuning.SEABED_Y:
                self.dodge(junk)
            if self.last_look.left:
                break

    def smash(self, junk: Junk, tune: sound.Tune) -> None:
        self.show(BURST, junk)
        sound.play_effect(tune)
        junk.return_to_top()

    def hit(self, junk: Junk) -> None:
        if self.power == SHIELD:
            self.smash(junk, BOUNCE)
            return
        self.smash(junk, OUCH)
        self.crab.health -= 1
        self.crab.hurt.start(tuning.HURT_FRAMES)
        if self.crab.health == 0:
            self.finish(LOSE)

    def dodge(self, junk: Junk) -> None:
        self.show(PUFF, junk)
        junk.return_to_top()
        self.dodges += 1
        if self.dodges == tuning.GOAL:
            self.finish(WIN)
        elif self.dodges - 1 in tuning.MORE_JUNK_AFTER:
            self.junk.append(Junk())
            sound.play_effect(MORE)

    def show(self, effect: screen.Sprite, thing: Junk | Bubble) -> None:
        self.effects.start(effect, thing.x, thing.y - effect.height // 2)

    def finish(self, tune: sound.Tune) -> None:
        sound.stop()
        sound.play_effect(tune)
        self.last_look.start(tuning.LAST_LOOK_FRAMES)

    def power_shows(self) -> bool:
        """Its signs blink when it is about to end."""
        left = self.power_time.left
        return left > tuning.WARNING_FRAMES or left % BLINK_FRAMES > BLINK_FRAMES // 3

    def draw(self) -> None:
        screen.sprite(BACKDROP, 0, 0, SWAY.frame())
        if scene.frame() < tuning.TIP_FRAMES:
            screen.text("Dodge the junk,\ncatch the bubbles!", 64, 22, align="center")
        if self.laser:
            self.laser.draw()
        self.crab.draw(
            firing=bool(self.laser), shielded=self.power == SHIELD and self.power_shows()
        )
        for junk in self.junk:
            junk.draw()
        if self.bubble:
            self.bubble.draw()
        self.effects.draw()
        self.draw_hud()  # last: things come out from behind it

    def draw_hud(self) -> None:
        screen.sprite(HUD, 0, 0)
        screen.number(self.dodges, 104, 1, color=PAPER, align="right")
        # The picture has a full meter, so paint over the lost steps. The latest flickers first.
        steps = self.crab.health + self.crab.hurt.left // 6 % 2
        screen.fill_rect(9 + 3 * steps, 1, 3 * (tuning.HEALTH - steps), 6)
        if self.power:
            time = self.power_time
            screen.fill_rect(46, 9, 1 + 34 * time.left / time.frames, 1, color=PAPER)
            if self.power_shows():
                screen.text(self.power, 46, 1, color=PAPER)
