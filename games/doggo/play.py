"""The game itself: the rules for all that is caught, barked at or let through."""

import micropython
from micropython import const

import looks
import sounds
import stages
import tuning
from dog import Bark, Dog
from hud import Hud
from pillbox import lazy, pause, saved, screen, sound
from things import LANDING, Sky, Thing
from tuning import BEE, BOMB, BONE, CAT, FINE, SQUIRREL, STEAK

TIPS = (
    "Catch the steaks!",
    "Faster!",
    "Squirrel storm!",
    "Bark at bombs!",
    "Bones: zoomies!",
    "Cats: bark twice!",
    "Dodge the bees!",
    "Stampede!",
)
GREETINGS = ("Woof!", "Bonjour!", "Spider-Pup!")  # for each costume
POINTS = (tuning.STEAK_POINTS, tuning.SQUIRREL_POINTS, tuning.CAT_POINTS, tuning.LANDED_POINTS)
LABELS = {points: "%+d" % points for points in POINTS}  # made now, so that play allocates nothing
WITHIN_REACH = tuning.DOG_TOP - tuning.THING_RADIUS
_CHEW_FRAMES = const(20)
FOOD = (STEAK, BONE)
INTRUDERS = (SQUIRREL, CAT)


class Play:
    def __init__(self, look: looks.Look) -> None:
        self.dog = Dog(look)
        self.sky = Sky()
        self.hud = Hud()
        self.score = self.frames = 0
        self.level = 1

    def enter(self) -> None:
        self.hud.announce(TIPS[0])
        sound.play_music(sounds.THEME)

    def leave(self) -> None:
        """This also runs when the player quits through the system menu."""
        self.is_record = self.score > saved.record(self.score)

    def update(self) -> None:
        if pause.check():
            return
        self.frames += 1
        if self.frames % tuning.LEVEL_FRAMES == 0:
            self.level_up()
        self.hud.update()
        self.dog.update()
        if self.dog.dress():
            self.greet()
        self.sky.update(self.level, self.frames)
        bark = self.dog.barks[self.frames % tuning.MOST_BARKS]  # they take turns, to save time
        if bark.flying:
            self.follow(bark)
        culprit = self.move_things()
        if culprit:
            lazy.switch(stages.defeat, self, culprit)

    def level_up(self) -> None:
        self.level += 1
        self.hud.announce(TIPS[self.level - 1] if self.level <= len(TIPS) else "Keep going!")
        sound.play_effect(sounds.FANFARE)

    def greet(self) -> None:
        self.hud.announce(GREETINGS[self.dog.look.costume])
        self.hud.pop("", self.dog.x, tuning.DOG_TOP)
        sound.play_effect(sounds.FANFARE)

    def follow(self, bark: Bark) -> None:
        thing = self.sky.first_in_way(bark)
        if thing:
            bark.flying = False
            sound.play_effect(sounds.POP)
            self.bark_at(thing)

    def bark_at(self, thing: Thing) -> None:
        thing.barks_taken += 1
        if thing.kind == SQUIRREL:
            self.reward(thing, tuning.SQUIRREL_POINTS)
        elif thing.kind == BOMB:
            self.remove(thing, "Phew!")
        elif thing.barks_taken == tuning.CAT_BARKS:
            self.reward(thing, tuning.CAT_POINTS)
        else:
            thing.fine_y -= tuning.CAT_BOUNCE * FINE
            thing.heading = -thing.heading

    @micropython.native  # machine code, for the busiest loop
    def move_things(self) -> "Thing | None":
        """Returns the one that has ended the game, if any has."""
        for thing in self.sky.things:
            if thing.falling:
                thing.fine_y += thing.speed
                thing.y = thing.fine_y // FINE
                if thing.kind >= CAT:  # cats and bees
                    thing.steer(self.dog.x)
                if thing.y >= WITHIN_REACH and self.arrive(thing):
                    return thing
        return None

    def arrive(self, thing: Thing) -> bool:
        """Deal with a thing that is down by the dog, and return whether it ends the game."""
        kind = thing.kind
        distance = thing.x - self.dog.x if thing.x > self.dog.x else self.dog.x - thing.x
        if kind in FOOD and distance <= tuning.CATCH_REACH:
            self.eat(thing)
        elif kind == SQUIRREL and distance <= tuning.HURT_REACH:
            return True
        elif kind == BEE and distance <= tuning.HURT_REACH:
            self.dog.stung = tuning.STUNG_FRAMES
            self.remove(thing, "Ouch!")
            sound.play_effect(sounds.WHINE)
        elif thing.y >= LANDING:
            self.land(thing)
            return kind == BOMB
        return False

    def eat(self, thing: Thing) -> None:
        if thing.kind == BONE:
            self.dog.zooming = tuning.ZOOM_FRAMES
            self.remove(thing, "Zoom!")
        else:
            self.reward(thing, tuning.STEAK_POINTS)
        self.dog.chewing = _CHEW_FRAMES
        sound.play_effect(sounds.GULP)

    def land(self, thing: Thing) -> None:
        thing.falling = False
        if thing.kind in INTRUDERS:
            self.reward(thing, tuning.LANDED_POINTS)
            sound.play_effect(sounds.OOPS)

    def reward(self, thing: Thing, points: int) -> None:
        self.score += points
        self.remove(thing, LABELS[points])

    def remove(self, thing: Thing, label: str) -> None:
        caught = thing.falling and thing.y >= WITHIN_REACH  # then keep it off the dog's face
        self.hud.pop(label, thing.x, tuning.DOG_TOP - 8 if caught else thing.y)
        thing.falling = False

    def draw(self) -> None:
        screen.clear()
        self.hud.draw_yard()
        self.dog.draw()
        self.dog.draw_barks()
        self.hud.draw_pops()
        self.sky.draw()
        self.hud.draw_board(self.score, self.level)
