"""The scarecrow and the crow, who act out what the rules have already decided."""

from micropython import const

import art
from pillbox import assets, scene, screen

_FIELD = assets.sprite("sprites/field")
_STRAW = assets.sprite("sprites/straw")
_SPARKLE = assets.sprite("sprites/sparkle")

# A picture, its place and whether it is mirrored, in the order in which the crow takes them.
_PARTS = (
    (assets.sprite("sprites/hat"), 12, 13, False),
    (assets.sprite("sprites/arm"), 29, 31, True),
    (assets.sprite("sprites/arm"), 2, 31, False),
    (assets.sprite("sprites/leg"), 23, 43, True),
    (assets.sprite("sprites/leg"), 14, 43, False),
    (assets.sprite("sprites/shirt"), 15, 31, False),
    (assets.sprite("sprites/head"), 15, 19, False),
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
_CHEER = const(24)
_FAR_X = const(76)


class Stage:
    def __init__(self, whole: int = 1, hit_points: int = 1) -> None:
        self.whole = whole
        self.x = _HOVER_X  # the crow's
        self.y = _HOVER_Y
        self.disturbs_board = False  # by flying over it, or by taking a heart
        self.reset(hit_points)

    def reset(self, hit_points: int) -> None:
        self.diving = self.fleeing = 0  # frames since it began, or 0
        self.cheering = 0  # frames to go
        self.mend(hit_points)

    def mend(self, hit_points: int) -> None:
        self.hit_points = self.after_dive = hit_points
        # The parts before `falling` are gone, and those from there to `lost` are in the air.
        self.lost = self.falling = (self.whole - hit_points) * _PART_COUNT // self.whole

    def cheer(self, hit_points: int) -> None:
        self.cheering = _CHEER
        self.mend(hit_points)

    def dive(self, hit_points: int) -> None:
        self.diving = 1
        self.after_dive = hit_points

    def update(self) -> None:
        was_astray = self.x > _HOVER_X
        if self.cheering:
            self.cheering -= 1
        if self.diving:
            self.swoop()
        elif self.fleeing:
            self.flee()
        else:
            self.x = max(self.x - 3, _HOVER_X)
            self.y = min(self.y + 1, _HOVER_Y + (scene.frame() >> 4 & 1))
        self.disturbs_board = was_astray or self.x > _HOVER_X or self.diving == _STRUCK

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

    def fly(self, x: int, y: int, end: int) -> None:
        end -= self.diving - 1
        self.x += (x - self.x) // end
        self.y += (y - self.y) // end

    def strike(self) -> None:
        first = self.lost
        self.mend(self.after_dive)
        self.falling = first

    def flee(self) -> None:
        self.fleeing += 1
        if self.fleeing > _GAPE:
            self.x = min(self.x + 2, _FAR_X)
            self.y = max(self.y - (self.fleeing & 1), -art.CROW.height)

    def draw(self) -> None:
        screen.fill_rect(0, 0, _FIELD.width, screen.HEIGHT, screen.PAPER)
        screen.sprite(_FIELD, 0, 12)
        if self.diving < _STRUCK:
            self.draw_body()
            return
        if self.diving < _STRUCK + 8:
            screen.camera(-1 if self.diving & 2 else 2, 0)  # the scarecrow reels
        self.draw_body()
        screen.camera()
        self.draw_falling(self.diving - _STRUCK)

    def draw_body(self) -> None:
        if self.lost == _PART_COUNT:
            return
        glad = self.cheering or self.fleeing
        sway = scene.frame() >> (3 if glad else 5)
        _draw_item(_PARTS[-1], self.face(), 0)
        for part in range(self.lost or 1, _PART_COUNT - 1):
            _draw_item(_PARTS[part], sway, 0)
        if not self.lost:
            _draw_item(_PARTS[0], 0, -1 - 2 * (sway & 1) if glad else 0)  # the hat hops

    def draw_falling(self, age: int) -> None:
        for part in range(self.falling, self.lost):
            _draw_item(_PARTS[part], _OUCH, age * (age - 6) // 5)
        screen.fill_rect(0, 55, 46, 9, screen.PAPER)  # they go behind the ground
        if age < 15:
            screen.sprite(
                _STRAW, _PARTS[self.falling][1] - 2, _PARTS[self.falling][2] - 5, age // 5
            )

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
        screen.sprite(art.CROW, self.x, self.y, frame, self.fleeing >= _GAPE)

    def draw_charm(self) -> None:
        screen.sprite(_SPARKLE, 2, 20, scene.frame() >> 3)


def _draw_item(part: "tuple[screen.Sprite, int, int, bool]", frame: int, y: int) -> None:
    screen.sprite(part[0], part[1], part[2] + y, frame, part[3])
