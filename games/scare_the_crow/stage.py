"""The scarecrow and the crow, who act out what the rules have already decided."""

from micropython import const

import art
from pillbox import scene, screen, shake
from pillbox.particles import Particles

# A picture, its place and whether it is mirrored, in the order in which the crow takes them.
_PARTS = (
    (art.HAT, 12, 13, False),
    (art.ARM, 29, 31, True),
    (art.ARM, 2, 31, False),
    (art.LEG, 23, 43, True),
    (art.LEG, 14, 43, False),
    (art.SHIRT, 15, 31, False),
    (art.HEAD, 15, 19, False),
)
_PART_COUNT = const(7)

# The head's frames.
_CALM = const(0)
_BLINK = const(1)
_OUCH = const(2)
_FIERCE = const(3)

# The crow's frames, after three of flapping.
_DIVING = const(3)
_STARTLED = const(4)

# Where the crow hovers and where it dives from, and the frames at which a dive's stages end.
_HOVER_X = const(28)
_HOVER_Y = const(0)
_REAR_X = const(58)
_REAR_Y = const(-4)
_REARED = const(10)
_STRUCK = const(20)
_BACK = const(40)
_GAPE = const(20)  # how long fright holds it still
_FAR_X = const(130)


class Stage:
    def __init__(self, whole: int = 1, hit_points: int = 1) -> None:
        self.whole = whole
        self.straw = Particles(10, life=26, size=2)
        self.crow_x = _HOVER_X
        self.crow_y = _HOVER_Y
        self.reset(hit_points)

    def reset(self, hit_points: int) -> None:
        self.diving = self.fleeing = self.cheering = 0  # frames since, since, and left
        self.mend(hit_points)

    def mend(self, hit_points: int) -> None:
        self.hit_points = self.after_dive = hit_points
        self.lost = self.falling = (self.whole - hit_points) * _PART_COUNT // self.whole

    def dive(self, hit_points: int) -> None:
        self.diving = 1
        self.after_dive = hit_points

    def cheer(self) -> None:
        self.cheering = 24

    def update(self) -> None:
        shake.update()
        self.straw.update()
        if self.cheering:
            self.cheering -= 1
        if self.diving:
            self.swoop()
        elif self.fleeing:
            self.flee()
        else:
            self.crow_x = max(self.crow_x - 3, _HOVER_X)
            self.crow_y = _HOVER_Y + (scene.frame() >> 4 & 1)

    def swoop(self) -> None:
        self.diving += 1
        if self.diving <= _REARED:
            self.fly(_REAR_X, _REAR_Y, _REARED)
        elif self.diving <= _STRUCK:
            part = _PARTS[self.lost]
            self.fly(part[1] + 4, part[2] - 8, _STRUCK)
        elif self.diving <= _BACK:
            self.fly(_HOVER_X, _HOVER_Y, _BACK)
        else:
            self.diving = 0
            self.falling = self.lost
        if self.diving == _STRUCK:
            self.strike()

    def fly(self, x: int, y: int, arrival: int) -> None:
        arrival -= self.diving - 1
        self.crow_x += (x - self.crow_x) // arrival
        self.crow_y += (y - self.crow_y) // arrival

    def strike(self) -> None:
        first = self.lost
        self.mend(self.after_dive)
        self.falling = first
        self.straw.burst(self.crow_x + 2, self.crow_y + 12, 10)
        shake.start()

    def flee(self) -> None:
        self.fleeing += 1
        if self.fleeing == _GAPE:
            self.straw.burst(self.crow_x + 8, self.crow_y + 6, 6)
        elif self.fleeing > _GAPE:
            self.crow_x = min(self.crow_x + 2, _FAR_X)

    def draw(self) -> None:
        screen.sprite(art.FIELD, 0, 0)
        part = _PART_COUNT
        while part > self.falling:
            part -= 1
            self.draw_part(_PARTS[part], self.drop(part))

    def drop(self, part: int) -> int:
        """How far below its place a part is."""
        if part < self.lost:
            age = self.diving - _STRUCK
            return age * (age - 6) // 5
        if part == 0 and (self.cheering or self.fleeing):
            return -1 - (scene.frame() >> 3 & 1) * 2
        return 0

    def draw_part(self, part: "tuple[screen.Sprite, int, int, bool]", drop: int) -> None:
        frame = self.face() if part[0] is art.HEAD else self.sway()
        screen.sprite(part[0], part[1], part[2] + drop, frame, part[3])

    def sway(self) -> int:
        return scene.frame() >> (3 if self.cheering or self.fleeing else 5)

    def face(self) -> int:
        if self.diving:
            return _OUCH
        if self.cheering or self.fleeing:
            return _FIERCE
        return _BLINK if scene.frame() % 200 > 188 else _CALM

    def draw_crow(self) -> None:
        frame = scene.frame() // (4 if self.fleeing else 9) % 3
        if _REARED < self.diving <= _STRUCK + 2:
            frame = _DIVING
        elif 0 < self.fleeing < _GAPE:
            frame = _STARTLED
        screen.sprite(art.CROW, self.crow_x, self.crow_y, frame, self.fleeing >= _GAPE)
        self.straw.draw()

    def draw_charm(self) -> None:
        beat = scene.frame() >> 3
        screen.sprite(art.SPARKLE, 4, 20, beat)
        screen.sprite(art.SPARKLE, 35, 22, beat + 1)
        screen.sprite(art.SPARKLE, 7, 41, beat + 2)
        screen.sprite(art.SPARKLE, 32, 41, beat)
