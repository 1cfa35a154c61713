"""The player's dog, its barks, and the hidden sequences that dress it up."""

import art
import tuning
from pillbox import buttons, maths, scene, screen, sound
from pillbox.buttons import DOWN, KEY1, LEFT, RIGHT, UP
from pillbox.timers import Timer

NAMES = ("BISCUIT", "PEPPER", "NOODLE")  # of each breed
CALM, PANTING, BARKING, HAPPY, DIZZY, SAD = range(6)  # the faces
PLAIN, FRENCH, SPIDER = range(3)  # the costumes
POSES = 4  # of each breed's body
WAG = screen.Animation((0, 1), period=12)
RUN = screen.Animation((2, 3), period=6)
DUST = screen.Animation((1, 2), period=6)


class Bark:
    def __init__(self, x: float) -> None:
        self.x = x
        self.y = tuning.DOG_TOP - 2


class Dog:
    def __init__(self, breed: int, costume: int = PLAIN) -> None:
        self.breed = breed
        self.costume = costume
        self.x: float = tuning.YARD_WIDTH // 2
        self.faces_left = self.running = self.knocked_out = False
        self.barks: list[Bark] = []
        self.presses: list[int] = []  # the latest, oldest first
        self.resting = Timer()
        self.chewing = Timer()
        self.zooming = Timer()
        self.stung = Timer()

    def update(self) -> None:
        for timer in (self.resting, self.chewing, self.zooming, self.stung):
            timer.tick()
        self.run(buttons.held(RIGHT) - buttons.held(LEFT))
        for bark in self.barks:
            bark.y -= tuning.BARK_SPEED
        self.barks = [bark for bark in self.barks if bark.y > 0]
        if buttons.pressed(UP) and not self.resting.left and not self.stung.left:
            self.barks.append(Bark(self.x))
            self.resting.start(tuning.BARK_REST)
            sound.play_effect(art.WOOF)

    def run(self, direction: int) -> None:
        self.running = direction != 0
        if self.running:
            self.faces_left = direction < 0
            self.x += direction * (tuning.ZOOM_SPEED if self.zooming.left else tuning.DOG_SPEED)
            self.x = maths.clamp(self.x, tuning.DOG_MARGIN, tuning.YARD_WIDTH - tuning.DOG_MARGIN)

    def dress(self) -> bool:
        """Put a costume on or take it off if its sequence has just been finished, and say so."""
        for button in (UP, LEFT, RIGHT, DOWN, KEY1):
            if buttons.pressed(button):
                self.presses.append(button)
                del self.presses[: -len(tuning.FRENCH_CODE)]
        for costume, code in ((FRENCH, tuning.FRENCH_CODE), (SPIDER, tuning.SPIDER_CODE)):
            if self.presses == code:
                self.presses.clear()
                self.costume = PLAIN if self.costume == costume else costume
                return True
        return False

    def face(self) -> int:
        if self.stung.left or self.knocked_out:
            return DIZZY
        if self.resting.left:
            return BARKING
        if self.chewing.left:
            return HAPPY
        return PANTING if self.running else CALM

    def draw(self) -> None:
        if self.zooming.left:
            behind = self.x + 10 if self.faces_left else self.x - 22
            screen.sprite(art.PUFF, behind, tuning.GROUND - 12, DUST.frame(self.zooming.left))
        pose = (RUN if self.running else WAG).frame(0 if self.knocked_out else None)
        hop = 2 if self.resting.left > tuning.BARK_REST // 2 else int(pose == RUN.frame(0))
        self.draw_figure(self.x, tuning.GROUND - hop, pose, self.face())
        for bark in self.barks:
            screen.sprite(art.BARKS, bark.x - 6, bark.y - 4, frame=self.costume)

    def draw_waiting(self, x: int, feet: int, mood: int) -> None:
        """Outside play it stands and wags, and shows its mood half of the time."""
        self.draw_figure(x, feet, WAG.frame(), CALM if scene.frame() // 40 % 2 else mood)

    def draw_figure(self, x: float, feet: int, pose: int, face: int) -> None:
        """The breed's body and head, then a face and a costume, which fit every breed."""
        flip = self.faces_left
        head = x - 3 if flip else x + 3
        screen.sprite(art.BODIES, x - 11, feet - 11, frame=self.breed * POSES + pose, flip_x=flip)
        screen.sprite(art.HEADS, head - 8, feet - 21, frame=self.breed, flip_x=flip)
        screen.sprite(art.FACES, head - 4, feet - 15, frame=face)
        if self.costume != PLAIN:
            screen.sprite(art.COSTUMES, x - 11, feet - 23, frame=self.costume - 1, flip_x=flip)
