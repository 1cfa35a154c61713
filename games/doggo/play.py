"""The game itself: the rules for all that is caught, barked at or let through."""

import looks
import sounds
import stages
import tuning
from dog import Bark, Dog
from hud import Hud
from pillbox import lazy, pause, saved, screen, sound
from things import LANDING, Sky, Thing
from tuning import BEE, BOMB, BONE, CAT, SQUIRREL, STEAK
from wardrobe import Wardrobe

TIPS = (
    "Catch the steaks!",
    "Faster!",
    "Squirrel storm!",
    "Bark at bombs!",
    "Bones: zoomies!",
    "Cats: bark twice!",
    "Dodge the bees!",
    "Everything at once!",
)
GREETINGS = ("Woof!", "Bonjour!", "Spider-Pup!")  # for each costume
STEAK_LABEL = "+%d" % tuning.STEAK_POINTS
SQUIRREL_LABEL = "+%d" % tuning.SQUIRREL_POINTS
CAT_LABEL = "+%d" % tuning.CAT_POINTS
LANDED_LABEL = str(tuning.LANDED_POINTS)
CHEW_FRAMES = 20
FOOD = (STEAK, BONE)
INTRUDERS = (SQUIRREL, CAT)


class Play:
    def __init__(self, look: looks.Look) -> None:
        self.dog = Dog(look)
        self.sky = Sky()
        self.hud = Hud()
        self.wardrobe = Wardrobe()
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
        self.keep_time()
        self.hud.update()
        self.dog.update()
        self.dress(self.wardrobe.update())
        self.sky.update(self.level)
        for bark in self.dog.barks:
            if bark.flying:
                self.follow(bark)
        for thing in self.sky.things:
            if thing.falling and self.fall(thing):
                lazy.switch(stages.defeat, self, thing)
                return

    def keep_time(self) -> None:
        self.frames += 1
        if self.frames % tuning.LEVEL_FRAMES == 0:
            self.level += 1
            self.hud.announce(TIPS[self.level - 1] if self.level <= len(TIPS) else "Keep going!")
            sound.play_effect(sounds.FANFARE)

    def dress(self, costume: int) -> None:
        if costume:
            look = self.dog.look
            look.costume = looks.PLAIN if costume == look.costume else costume
            self.hud.announce(GREETINGS[look.costume])
            self.hud.pop("", self.dog.x, tuning.DOG_TOP)
            sound.play_effect(sounds.FANFARE)

    def follow(self, bark: Bark) -> None:
        thing = self.sky.first_in_way(bark.x, bark.y)
        if thing:
            bark.flying = False
            sound.play_effect(sounds.POP)
            self.bark_at(thing)

    def bark_at(self, thing: Thing) -> None:
        thing.barks_taken += 1
        if thing.kind == SQUIRREL:
            self.remove(thing, tuning.SQUIRREL_POINTS, SQUIRREL_LABEL)
        elif thing.kind == BOMB:
            self.remove(thing, 0, "Phew!")
        elif thing.barks_taken == tuning.CAT_BARKS:
            self.remove(thing, tuning.CAT_POINTS, CAT_LABEL)
        else:
            thing.fine_y -= tuning.CAT_BOUNCE * tuning.FINE
            thing.heading = -thing.heading

    def fall(self, thing: Thing) -> bool:
        """Move a thing on, and return whether it has ended the game."""
        thing.update(self.dog.x)
        if thing.y + tuning.THING_RADIUS < tuning.DOG_TOP:
            return False
        kind = thing.kind
        distance = abs(thing.x - self.dog.x)
        if kind in FOOD and distance <= tuning.CATCH_REACH:
            self.eat(thing)
        elif kind == SQUIRREL and distance <= tuning.HURT_REACH:
            return True
        elif kind == BEE and distance <= tuning.HURT_REACH:
            self.dog.stung = tuning.STUNG_FRAMES
            self.remove(thing, 0, "Ouch!")
            sound.play_effect(sounds.WHINE)
        elif thing.y >= LANDING:
            self.land(thing)
            return kind == BOMB
        return False

    def eat(self, thing: Thing) -> None:
        if thing.kind == BONE:
            self.dog.zooming = tuning.ZOOM_FRAMES
            self.remove(thing, 0, "Zoom!")
        else:
            self.remove(thing, tuning.STEAK_POINTS, STEAK_LABEL)
        self.dog.chewing = CHEW_FRAMES
        sound.play_effect(sounds.GULP)

    def land(self, thing: Thing) -> None:
        thing.falling = False
        if thing.kind in INTRUDERS:
            self.remove(thing, tuning.LANDED_POINTS, LANDED_LABEL)
            sound.play_effect(sounds.OOPS)

    def remove(self, thing: Thing, points: int, label: str) -> None:
        thing.falling = False
        self.score += points
        self.hud.pop(label, thing.x, min(thing.y, tuning.DOG_TOP - 8) if points > 0 else thing.y)

    def draw(self) -> None:
        screen.clear()
        self.hud.draw_yard()
        self.dog.draw()
        self.hud.draw_pops()
        self.sky.draw()
        self.hud.draw_board(self.score, self.level, self.frames)
