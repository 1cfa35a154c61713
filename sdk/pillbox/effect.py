"""Sprites that play once: a puff, a spark or an explosion."""

from pillbox._arguments import NUMBER, check
from pillbox._draw.sprites import SPRITE, sprite

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pillbox._viper import micropython
    from pillbox.screen import Sprite


class Effect:
    """Shows each frame of a sprite in turn, and then nothing. Make it once, and start it often.

    Args:
        period: How many updates each frame of the sprite lasts.

    Attributes:
        left: The updates still to go; 0 when it is not showing.
        x: Where its middle is, with `y`.

    Example:
        star = screen.make_sprite("...\\n.#.\\n...", ".#.\\n#.#\\n.#.")
        spark = effect.Effect(period=20)

        def update():
            spark.update()
            if not spark.left:
                spark.start(star, 64, 32)

        def draw():
            screen.clear()
            spark.draw()
    """

    def __init__(self, period: int = 5) -> None:
        check(NUMBER, "period", period)
        if period < 1:
            raise ValueError("an effect needs a period of 1 or more")
        self.period = period
        self.left = self.x = self.y = 0

    def start(self, picture: "Sprite", x: int, y: int) -> None:
        """Play `picture` from its first frame, with its middle at `x`, `y`."""
        check(SPRITE, "picture", picture)
        check(NUMBER, "x y", x, y)
        self.picture = picture
        self.x = x
        self.y = y
        self.left = picture.frames * self.period

    def update(self) -> None:
        """Count one frame. Call it once in each update."""
        if self.left:
            self.left -= 1

    @micropython.native
    def draw(self) -> None:
        """Draw its current frame, if it is showing."""
        if self.left:
            picture = self.picture
            x = self.x - picture.width // 2
            y = self.y - picture.height // 2
            sprite(picture, x, y, -self.left // self.period)  # frames wrap, so this counts up
