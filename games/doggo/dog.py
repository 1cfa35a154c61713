"""The player's dog, its barks, and the hidden sequences that dress it up."""

import art
import looks
import sounds
import tuning
from pillbox import buttons, scene, sound
from pillbox.buttons import DOWN, KEY1, LEFT, RIGHT, UP
from pillbox.screen import sprite
from tuning import FINE

LEFTMOST = tuning.DOG_MARGIN * FINE
RIGHTMOST = (tuning.YARD_WIDTH - tuning.DOG_MARGIN) * FINE
BUTTONS = (UP, LEFT, RIGHT, DOWN, KEY1)


class Bark:
    def __init__(self) -> None:
        self.flying = False
        self.x = self.y = 0


class Dog:
    def __init__(self, look: looks.Look) -> None:
        self.look = look
        self.x = tuning.YARD_WIDTH // 2
        self.fine_x = self.x * FINE
        self.barks = [Bark() for _ in range(tuning.MOST_BARKS)]
        self.resting = self.chewing = self.zooming = self.stung = 0  # frames left of each
        self.presses = [0] * len(tuning.FRENCH_CODE)  # the latest, oldest first

    def update(self) -> None:
        if self.resting:
            self.resting -= 1
        if self.chewing:
            self.chewing -= 1
        if self.zooming:
            self.zooming -= 1
        if self.stung:
            self.stung -= 1
        self.run(buttons.held(RIGHT) - buttons.held(LEFT))
        for bark in self.barks:
            if bark.flying:
                bark.y -= tuning.BARK_SPEED
                bark.flying = bark.y > 0
        if buttons.pressed(UP) and not self.resting and not self.stung:
            self.bark()
        self.look.face = self.face()

    def dress(self) -> bool:
        """Put a costume on or take it off if its sequence has just been finished, and say so."""
        if not buttons.pressed(LEFT | RIGHT | UP | DOWN | KEY1):
            return False
        for button in BUTTONS:
            if buttons.pressed(button):
                self.presses.pop(0)
                self.presses.append(button)
                break
        if self.presses == tuning.FRENCH_CODE:
            costume = looks.FRENCH
        elif self.presses == tuning.SPIDER_CODE:
            costume = looks.SPIDER
        else:
            return False
        self.look.costume = looks.PLAIN if costume == self.look.costume else costume
        return True

    def run(self, direction: int) -> None:
        if direction:
            x = self.fine_x + direction * (tuning.ZOOM_SPEED if self.zooming else tuning.DOG_SPEED)
            self.fine_x = LEFTMOST if x < LEFTMOST else RIGHTMOST if x > RIGHTMOST else x
            self.x = self.fine_x // FINE
            self.look.left = direction < 0
            self.look.pose = looks.RUNNING + scene.frame() // 6 % 2
        else:
            self.look.pose = looks.STANDING + scene.frame() // 12 % 2

    def bark(self) -> None:
        for bark in self.barks:
            if not bark.flying:
                bark.flying = True
                bark.x = self.x
                bark.y = tuning.DOG_TOP - 2
                self.resting = tuning.BARK_REST
                sound.play_effect(sounds.BARK)
                return

    def face(self) -> int:
        if self.stung:
            return looks.DIZZY
        if self.resting:
            return looks.BARKING
        if self.chewing:
            return looks.HAPPY
        return looks.PANTING if self.look.pose >= looks.RUNNING else looks.CALM

    def draw(self) -> None:
        if self.zooming:
            dust_x = self.x + 10 if self.look.left else self.x - 22
            sprite(art.PUFF, dust_x, tuning.GROUND - 12, 1 + self.zooming // 6 % 2)
        hop = 2 if self.resting > tuning.BARK_REST // 2 else self.look.pose == looks.RUNNING
        self.look.draw(self.x, tuning.GROUND - hop)

    def draw_barks(self) -> None:
        for bark in self.barks:
            if bark.flying:
                sprite(art.BARK, bark.x - 6, bark.y - 4, self.look.costume)
