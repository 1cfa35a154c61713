"""Crypt: find the gems and get back to the door, while two ghosts look for you.

Places are in cells of the map, and angles are in degrees, as `raycast` has them.
"""

import math
import random

import micropython

from pillbox import assets, buttons, maths, pause, pixels, raycast, saved, scene, screen, sound, ui
from pillbox.buttons import DOWN, KEY1, KEY2, LEFT, RIGHT, UP
from pillbox.pixels import ptr32, uint
from pillbox.screen import INVERT, PAPER, TINY
from pillbox.timers import Timer

CRYPT = assets.tilemap("crypt")
GHOST = assets.sprite("sprites/ghost")
GEM = assets.sprite("sprites/gem")
ICONS = assets.sprite("sprites/icons")
THEME = assets.tune("theme")
CHIME = assets.tune("chime")
WIN = assets.tune("win")

WALK_SPEED = 0.04  # cells a frame
TURN_SPEED = 3
ELBOW_ROOM = 0.25  # how near to a wall the player can come
SHOULDER = 0.15  # and to a corner
GHOST_SPEED = 0.014
GHOST_SPEED_PER_GEM = 0.002
REACH = 0.55
DREAD = 3  # a ghost within this many cells can be felt, even through a wall
FLASH_RANGE = 4
RECHARGE_FRAMES = 8 * 60
FRIGHT_FRAMES = 5 * 60
PAR_SECONDS = 300  # each one that is left after an escape is a point
GEM_POINTS = 50
OPEN_DOOR = 5  # a tile

Place = tuple[float, float]


def places(kind: str) -> list[Place]:
    """The middle of each cell that the map marks as this kind."""
    size = CRYPT.tile_width
    return [(o["x"] / size + 0.5, o["y"] / size + 0.5) for o in CRYPT.objects if o["type"] == kind]


[START] = places("player")
[DOOR] = places("door")
GEMS = places("gem")


class Player:
    def __init__(self) -> None:
        self.x, self.y = START
        self.angle = 0
        self.stride = 0.0

    def update(self) -> None:
        self.angle += TURN_SPEED * (buttons.held(RIGHT) - buttons.held(LEFT))
        step = WALK_SPEED * (buttons.held(UP) - buttons.held(DOWN))
        dx = step * math.cos(math.radians(self.angle))
        dy = step * math.sin(math.radians(self.angle))
        # One axis at a time, so that the player slides along a wall.
        x = self.x + dx + math.copysign(ELBOW_ROOM, dx)
        if not (CRYPT.get(x, self.y - SHOULDER) or CRYPT.get(x, self.y + SHOULDER)):
            self.x += dx
        y = self.y + dy + math.copysign(ELBOW_ROOM, dy)
        if not (CRYPT.get(self.x - SHOULDER, y) or CRYPT.get(self.x + SHOULDER, y)):
            self.y += dy
        self.stride += step

    def distance(self, place: Place) -> float:
        return math.dist((self.x, self.y), place)

    def sees(self, place: Place) -> bool:
        bearing = maths.angle(place[0] - self.x, place[1] - self.y)
        if abs((bearing - self.angle + 180) % 360 - 180) > 45:
            return False
        wall = raycast.cast(CRYPT, self.x, self.y, bearing)
        return wall is None or wall[0] > self.distance(place)


class Ghost:
    """It floats from cell to cell and does not turn back, so it can be led round a pillar."""

    def __init__(self, place: Place) -> None:
        self.place = self.came_from = self.goal = place
        self.fright = Timer()

    def update(self, player: Player, speed: float) -> None:
        self.fright.tick()
        if self.place == self.goal:
            self.came_from, self.goal = self.goal, self.choose_way(player)
        x, y = self.place
        self.place = maths.approach(x, self.goal[0], speed), maths.approach(y, self.goal[1], speed)

    def choose_way(self, player: Player) -> Place:
        x, y = self.place
        around = [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)]
        ways = [way for way in around if not CRYPT.get(*way) and way != self.came_from]
        if not ways:
            return self.came_from
        if self.fright.left:
            return max(ways, key=player.distance)
        return random.choice(ways) if maths.chance(20) else min(ways, key=player.distance)

    def scare(self, player: Player) -> None:
        self.fright.start(FRIGHT_FRAMES)
        if player.distance(self.goal) < player.distance(self.came_from):
            self.goal, self.came_from = self.came_from, self.goal


@micropython.viper
def shudder(picture: ptr32, phase: int, depth: int) -> object:
    """Push each column of the picture down by up to `depth` pixels, in a wave."""
    for x in range(128):
        step = (x + phase) & 31
        drop = (step if step < 16 else 32 - step) * depth >> 4
        if drop:
            upper = uint(picture[2 * x])
            picture[2 * x] = upper << drop | (1 << drop) - 1
            picture[2 * x + 1] = uint(picture[2 * x + 1]) << drop | upper >> 32 - drop
    return None


def draw_crypt(level: screen.TileMap, x: float, y: float, angle: float, bob: float = 0) -> None:
    screen.clear()
    screen.fill_rect(0, 0, 128, 32 + bob)
    screen.pattern(2)
    screen.fill_rect(0, 32, 128, 32)
    screen.pattern()
    raycast.walls(level, x, y, angle, horizon=32 + bob)


class Play:
    def __init__(self) -> None:
        self.level = CRYPT.copy()  # its door will open
        self.player = Player()
        self.gems = list(GEMS)
        self.ghosts = [Ghost(place) for place in places("ghost")]
        self.recharge = Timer()
        self.notice = Timer(120)
        self.dread = 0.0  # from 0 to 1, as a ghost comes near
        self.score = 0
        self.best = saved.best()  # from before this game: `keep` may save a new one at any time

    @property
    def found(self) -> int:
        return len(GEMS) - len(self.gems)

    def enter(self) -> None:
        sound.stop()

    def keep(self) -> None:
        saved.record(self.score)

    def update(self) -> None:
        if pause.check():
            return
        self.notice.tick()
        self.recharge.tick()
        self.player.update()
        if buttons.pressed(KEY1) and not self.recharge.left:
            self.flash()
        self.collect()
        for ghost in self.ghosts:
            ghost.update(self.player, GHOST_SPEED + GHOST_SPEED_PER_GEM * self.found)

        hunters = [ghost for ghost in self.ghosts if not ghost.fright.left]
        nearest = min((self.player.distance(ghost.place) for ghost in hunters), default=DREAD)
        self.dread = max(0, 1 - nearest / DREAD)
        if self.dread and scene.frame() % 20 == 0 and not sound.playing():
            sound.tone(200 + 400 * self.dread, 40)

        if nearest < REACH:
            scene.switch(Ending(self.score, self.best, escaped=False))
        elif not self.gems and self.player.distance(DOOR) < 1:
            self.score += max(0, PAR_SECONDS - scene.frame() // 60)
            scene.switch(Ending(self.score, self.best, escaped=True))

    def flash(self) -> None:
        self.recharge.start(RECHARGE_FRAMES)
        sound.tone(3000, 250, slide_to=400, noise=True)
        for ghost in self.ghosts:
            if self.player.distance(ghost.place) < FLASH_RANGE and self.player.sees(ghost.place):
                ghost.scare(self.player)

    def collect(self) -> None:
        for gem in self.gems:
            if self.player.distance(gem) < REACH:
                self.gems.remove(gem)
                self.score += GEM_POINTS
                sound.play_effect(CHIME)
                self.notice.start()
                if not self.gems:
                    self.level.set(*DOOR, OPEN_DOOR)
                return

    def draw(self) -> None:
        player = self.player
        draw_crypt(self.level, player.x, player.y, player.angle, bob=math.sin(6 * player.stride))
        self.draw_things()
        if self.dread:
            shudder(pixels.picture, scene.frame(), int(5 * self.dread))
        if self.recharge.left > RECHARGE_FRAMES - 6:
            screen.clear(INVERT)
        self.draw_hud()

    def draw_things(self) -> None:
        pose = scene.frame() // 10
        things = [(gem, GEM, pose, 0.35) for gem in self.gems]
        for ghost in self.ghosts:
            things.append((ghost.place, GHOST, 2 if ghost.fright.left else pose % 2, 0.75))
        things.sort(key=lambda thing: self.player.distance(thing[0]), reverse=True)
        lift = 0.12 + 0.04 * math.sin(scene.frame() / 12)
        for (x, y), picture, frame, size in things:
            raycast.sprite(picture, x, y, frame, size=size, lift=lift)

    def draw_hud(self) -> None:
        screen.fill_rect(0, 0, 128, 9)
        for number in range(len(GEMS)):
            screen.sprite(ICONS, 1 + 8 * number, 1, frame=number < self.found)
        screen.sprite(ICONS, 93, 1, frame=2)
        charge = 22 * (RECHARGE_FRAMES - self.recharge.left) // RECHARGE_FRAMES
        screen.rect(101, 1, 26, 7, PAPER)
        screen.fill_rect(103, 3, charge, 3, PAPER)

        # The compass points to the nearest gem, and at last to the door.
        x, y = min(self.gems, key=self.player.distance, default=DOOR)
        bearing = maths.angle(x - self.player.x, y - self.player.y) - self.player.angle
        screen.fill_circle(64, 6, 8)
        screen.fill_polygon([(6, 0), (-4, -4), (-2, 0), (-4, 4)], 64, 6, bearing - 90, color=PAPER)

        if self.notice.left:
            ui.box(24, 52, 80, 9)
            words = f"{len(self.gems)} TO FIND" if self.gems else "THE DOOR IS OPEN!"
            screen.text(words, 64, 54, font=TINY, align="center")


class Title:
    def enter(self) -> None:
        self.best = saved.best()
        sound.play_music(THEME)

    def update(self) -> None:
        if buttons.pressed(KEY1):
            scene.switch(Play())

    def draw(self) -> None:
        draw_crypt(CRYPT, 8.5, 7.5, scene.frame() / 4)
        screen.sprite(GHOST, 6, 20 + 3 * math.sin(scene.frame() / 15), scene.frame() // 10 % 2)
        screen.fill_rect(0, 0, 128, 18)
        screen.text("CRYPT", 4, 2, PAPER, scale=2)
        screen.text(f"BEST {self.best}", 126, 11, PAPER, font=TINY, align="right")
        ui.box(72, 18, 52, 36)
        ui.hint(UP | DOWN, "Walk", 76, 20)
        ui.hint(LEFT | RIGHT, "Turn", 76, 28)
        ui.hint(KEY1, "Flash", 76, 37)
        ui.hint(KEY2, "Pause", 76, 45)
        screen.fill_rect(0, 55, 128, 9)
        ui.prompt(KEY1, "Go down", 56, PAPER)


class Ending:
    def __init__(self, score: int, best: int, escaped: bool) -> None:
        self.score, self.best, self.escaped = score, best, escaped

    def enter(self) -> None:
        if self.escaped:
            sound.play_effect(WIN)
        else:
            sound.tone(1800, 1100, slide_to=300)

    def update(self) -> None:
        if buttons.pressed(KEY2):
            scene.switch(Play())

    def draw(self) -> None:
        screen.clear(screen.INK)
        if self.escaped:
            screen.turned_sprite(GEM, 27, 30, scale=3, frame=scene.frame() // 10)
        else:
            screen.turned_sprite(GHOST, 27, 30, scale=2, frame=scene.frame() // 10 % 2)
            shudder(pixels.picture, scene.frame(), 3)
        screen.text("FREE!" if self.escaped else "BOO!", 62, 6, PAPER, scale=2)
        screen.text(f"Score {self.score}", 62, 27, PAPER)
        screen.text("New best!" if self.score > self.best else f"Best {self.best}", 62, 37, PAPER)
        if ui.blink():
            ui.hint(KEY2, "Again", 62, 53, PAPER)


scene.switch(Title())
