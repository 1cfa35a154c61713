"""A character that runs and jumps on a tile map."""

from micropython import const

from pillbox import compiled
from pillbox._arguments import FINITE, check
from pillbox.body import Body
from pillbox.maths import approach

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pillbox.screen import TileMap

_GRACE = const(6)  # frames by which a jump may be early for the ground, or late for a ledge


class Platformer(Body):
    """A `body.Body` with gravity and forgiving controls.

    A jump still works just after leaving a ledge or just before landing, and is lower if the
    button is let go early.

    Args:
        speed: Its top running speed, in pixels a frame.
        jump: How many pixels high a full jump goes.
        gravity: What each frame adds to its downward speed.
        grip: What each frame can add to its running speed, or take away.
        max_fall: Its top falling speed.

    Attributes:
        vx, vy: Its speed in 256ths of a pixel a frame. Set them for a knock.
        on_ground: Whether it is standing on something.
        facing: -1 or 1, as it last ran left or right.
        jumped: True in the frame when it takes off, which is the time for a sound.

    Example:
        level = assets.tilemap("level")
        picture = assets.sprite("hero")
        hero = platformer.Platformer(16, 8, picture.width, picture.height)

        def update():
            hero.drop = buttons.held(DOWN)
            hero.update(level, buttons.held(RIGHT) - buttons.held(LEFT), buttons.held(KEY1))

        def draw():
            screen.clear()
            screen.tilemap(level, 0, 0)
            screen.sprite(picture, hero.x, hero.y, flip_x=hero.facing < 0)
    """

    def __init__(
        self,
        x: float,
        y: float,
        w: int,
        h: int,
        speed: float = 1.25,
        jump: float = 20,
        gravity: float = 0.1875,
        grip: float = 0.25,
        max_fall: float = 3,
    ) -> None:
        super().__init__(x, y, w, h)
        check(FINITE, "speed jump gravity grip max_fall", speed, jump, gravity, grip, max_fall)
        self._speed = round(speed * 256)
        self._gravity = max(round(gravity * 256), 1)
        self._grip = round(grip * 256)
        self._max_fall = round(max_fall * 256)
        self._take_off = _take_off(round(jump * 256), self._gravity)
        self.vx = self.vy = self._early = self._late = 0
        self.facing = 1
        self.on_ground = self.jumped = self._rising = False
        self._held: object = True  # the press that started the level is not a jump

    @compiled
    def update(self, level: "TileMap", direction: int, jump: object) -> None:
        """Run one frame.

        Args:
            direction: -1 to run left, 1 to run right, 0 to stop.
            jump: Whether the jump button is held (not just pressed).
        """
        self.facing = direction or self.facing
        self.vx = approach(self.vx, direction * self._speed, self._grip)
        self.vy = min(self.vy + self._gravity, self._max_fall)
        self._jump(jump)
        self.move_fine(level, self.vx, self.vy)
        self.on_ground = self.hit_y > 0
        if self.hit_x:
            self.vx = 0
        if self.hit_y:
            self.vy = 0
            self._part_y = 128  # so that every jump reaches the same height

    def bounce(self, height: float) -> None:
        """Throw it `height` pixels up, as a spring does. The jump button cannot cut that short."""
        check(FINITE, "height", height)
        self.vy = -_take_off(round(height * 256), self._gravity) - self._gravity
        self.on_ground = self._rising = False
        self._late = 0

    def _jump(self, held: object) -> None:
        self._early = _GRACE if held and not self._held else self._early and self._early - 1
        self._late = _GRACE if self.on_ground else self._late and self._late - 1
        self._held = held
        self.jumped = self._early > 0 and self._late > 0
        if self.jumped:
            self._early = self._late = 0
            self.vy = -self._take_off
            self._rising = True
        elif self._rising and (self.vy >= 0 or not held):
            self._rising = False
            self.vy = max(self.vy, self.vy // 2)


def _take_off(height: int, gravity: int) -> int:
    """The least speed that rises that far, when gravity is applied a frame at a time."""
    frames = 1
    while gravity * frames * (frames + 1) // 2 < height:
        frames += 1
    return (height + gravity * frames * (frames - 1) // 2 + frames - 1) // frames
