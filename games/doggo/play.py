"""The game itself: the rules for all that is caught, barked at or let through."""

from collections.abc import Callable

import art
import tuning
from dog import NAMES, Bark, Dog
from pillbox import collide, pause, saved, screen, sound
from pillbox.leaderboard import Leaderboard
from pillbox.timers import Timer
from things import Pop, Thing
from tuning import BEE, BOMB, BONE, CAT, SQUIRREL, STEAK

GREETINGS = ("Woof!", "Bonjour!", "Spider-Pup!")  # for each costume
WITHIN_REACH = tuning.DOG_TOP - tuning.THING_RADIUS
LANDED = tuning.GROUND - tuning.THING_RADIUS
ABOVE_THE_DOG = tuning.DOG_TOP - 8  # where a pop leaves its face clear

top_dogs = Leaderboard()


class Play:
    def __init__(self, dog: Dog, when_lost: "Callable[[Play, Thing], None]") -> None:
        self.dog = dog
        self.when_lost = when_lost
        self.score = self.level = self.frames = 0
        self.name = saved.get("name", "") or NAMES[dog.breed]
        self.earlier_best = saved.best()
        self.things: list[Thing] = []
        self.rates: dict[str, tuple[int, float]] = {}  # see tuning.LEVELS
        self.dropped_at = dict.fromkeys(tuning.KINDS, 0)
        self.pops: list[Pop] = []
        self.tip_time = Timer()
        self.level_up()

    def enter(self) -> None:
        sound.play_music(art.THEME)

    def keep(self) -> None:
        top_dogs.keep(self.name, self.score)

    def update(self) -> None:
        if pause.check():
            return
        self.frames += 1
        if self.frames % tuning.LEVEL_FRAMES == 0:
            self.level_up()
            sound.play_effect(art.FANFARE)
        self.tip_time.tick()
        self.update_pops()
        self.dog.update()
        if self.dog.dress():
            self.announce(GREETINGS[self.dog.costume])
            self.pop("", self.dog.x, tuning.DOG_TOP)
            sound.play_effect(art.FANFARE)
        self.drop_things()
        for bark in self.dog.barks[:]:
            self.follow(bark)
        for thing in self.things[:]:
            thing.update(self.dog.x)
            if thing.y >= WITHIN_REACH and self.arrive(thing):
                self.when_lost(self, thing)
                return

    def level_up(self) -> None:
        tip = "Keep going!"
        if self.level < len(tuning.LEVELS):
            tip, changes = tuning.LEVELS[self.level]
            self.rates.update(changes)
        self.level += 1
        self.announce(tip)

    def drop_things(self) -> None:
        for kind in tuning.KINDS:
            interval, speed = self.rates.get(kind, (0, 0))
            if 0 < interval <= self.frames - self.dropped_at[kind]:
                self.dropped_at[kind] = self.frames
                self.things.append(Thing(kind, speed))

    def follow(self, bark: Bark) -> None:
        in_the_way = [thing for thing in self.things if thing.hears(bark.x, bark.y)]
        if not in_the_way:
            return
        self.dog.barks.remove(bark)
        sound.play_effect(art.POP)
        first = max(in_the_way, key=lambda thing: thing.y)
        first.barks_taken += 1
        if first.kind == SQUIRREL:
            self.reward(first, tuning.SQUIRREL_POINTS, first.y)
        elif first.kind == BOMB:
            self.remove(first, "Phew!", first.y)
        elif first.barks_taken == tuning.CAT_BARKS:
            self.reward(first, tuning.CAT_POINTS, first.y)
        else:
            first.y -= tuning.CAT_BOUNCE
            first.heading = -first.heading

    def arrive(self, thing: Thing) -> bool:
        """Deal with a thing that is down by the dog, and return whether it ends the game."""
        distance = abs(thing.x - self.dog.x)
        if thing.kind in (STEAK, BONE) and distance <= tuning.CATCH_REACH:
            self.eat(thing)
        elif thing.kind == SQUIRREL and distance <= tuning.HURT_REACH:
            return True
        elif thing.kind == BEE and distance <= tuning.HURT_REACH:
            self.dog.stung.start(tuning.STUNG_FRAMES)
            self.remove(thing, "Ouch!", ABOVE_THE_DOG)
            sound.play_effect(art.WHINE)
        elif thing.y >= LANDED and thing.kind in (SQUIRREL, CAT):
            self.reward(thing, tuning.LANDED_POINTS, thing.y)
            sound.play_effect(art.OOPS)
        elif thing.y >= LANDED:
            self.things.remove(thing)
            return thing.kind == BOMB
        return False

    def eat(self, food: Thing) -> None:
        if food.kind == BONE:
            self.dog.zooming.start(tuning.ZOOM_FRAMES)
            self.remove(food, "Zoom!", ABOVE_THE_DOG)
        else:
            self.reward(food, tuning.STEAK_POINTS, ABOVE_THE_DOG)
        self.dog.chewing.start(tuning.CHEW_FRAMES)
        sound.play_effect(art.GULP)

    def reward(self, thing: Thing, points: int, y: float) -> None:
        self.score += points
        self.remove(thing, f"{points:+d}", y)

    def remove(self, thing: Thing, text: str, y: float) -> None:
        self.things.remove(thing)
        self.pop(text, thing.x, y)

    def pop(self, text: str, x: float, y: float) -> None:
        self.pops.append(Pop(text, x, y))

    def announce(self, tip: str) -> None:
        self.tip = tip
        self.tip_time.start(tuning.TIP_FRAMES)

    def update_pops(self) -> None:
        for pop in self.pops:
            pop.update()
        self.pops = [pop for pop in self.pops if pop.age < tuning.POP_FRAMES]

    def draw(self) -> None:
        screen.clear()
        screen.sprite(art.GRASS, 0, tuning.GROUND - 3)
        self.dog.draw()
        self.draw_pops()
        for thing in self.things:
            thing.draw()
        if self.tip_time.left:  # things come out from behind it
            screen.fill_rect(0, 0, tuning.YARD_WIDTH, 9)
            screen.text(self.tip, tuning.YARD_WIDTH // 2, 1, screen.PAPER, align="center")
        screen.sprite(art.BOARD, tuning.YARD_WIDTH, 0)
        screen.number(self.score, tuning.YARD_WIDTH + 14, 10, align="center")
        screen.number(self.level, tuning.YARD_WIDTH + 14, 31, align="center")

    def draw_pops(self) -> None:
        """One that would be printed over another waits until it is clear."""
        drawn: list[Pop] = []
        for pop in self.pops:
            if not any(collide.things(pop, other) for other in drawn):
                pop.draw()
                drawn.append(pop)
