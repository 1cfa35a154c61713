"""How a dog is drawn: its breed's body and head, then a face, then a costume that fits them all."""

from pillbox import assets
from pillbox.screen import sprite

NAMES = ("BISCUIT", "PEPPER", "NOODLE")
CALM, PANTING, BARKING, HAPPY, DIZZY, SAD = range(6)
STANDING, RUNNING = 0, 2  # each pose has two frames
PLAIN, FRENCH, SPIDER = range(3)

BODIES = assets.sprite("dogs/bodies")
HEADS = assets.sprite("dogs/heads")
FACES = assets.sprite("dogs/faces")
COSTUMES = assets.sprite("dogs/costumes")


class Look:
    def __init__(self, breed: int) -> None:
        self.breed = breed
        self.costume = PLAIN
        self.face = CALM
        self.pose = STANDING
        self.left = False

    def draw(self, x: int, feet: int) -> None:
        """Draw the dog with its middle at `x`."""
        sprite(BODIES, x - 11, feet - 11, self.breed * 4 + self.pose, self.left)
        head = x - 3 if self.left else x + 3
        sprite(HEADS, head - 8, feet - 21, self.breed, self.left)
        sprite(FACES, head - 4, feet - 15, self.face)
        if self.costume:
            sprite(COSTUMES, x - 11, feet - 23, self.costume - 1, self.left)

    def idle(self, frame: int, face: int) -> None:
        """Stand and wag, and show `face` half of the time."""
        self.pose = STANDING + frame // 10 % 2
        self.face = CALM if frame // 40 % 2 else face
