"""Sprites that play once: a puff, a spark or an explosion."""

from pillbox._arguments import NUMBER, check
from pillbox._draw.sprites import SPRITE, sprite

TYPE_CHECKING = False
if TYPE_CHECKING:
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
        _check_period(period)
        self.period = period
        self.left = 0
        self.x: float = 0
        self.y: float = 0

    def start(self, picture: "Sprite", x: float, y: float) -> None:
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

    def draw(self) -> None:
        """Draw its current frame, if it is showing."""
        if self.left:
            picture = self.picture
            x = self.x - picture.width // 2
            y = self.y - picture.height // 2
            sprite(picture, x, y, -self.left // self.period)  # frames wrap, so this counts up


class Effects:
    """Any number of effects at once. Each is forgotten when it has played.

    Args:
        period: How many updates each frame of a sprite lasts.

    Attributes:
        playing: The list of those that are showing, each an `Effect`, the oldest first.

    Example:
        star = screen.make_sprite("...\\n.#.\\n...", ".#.\\n#.#\\n.#.")
        sparks = effect.Effects(period=20)

        def update():
            sparks.update()
            if scene.frame() % 5 == 0:
                sparks.start(star, 2 * scene.frame(), 32)

        def draw():
            screen.clear()
            sparks.draw()
    """

    def __init__(self, period: int = 5) -> None:
        _check_period(period)
        self.period = period
        self.playing: list[Effect] = []

    def start(self, picture: "Sprite", x: float, y: float) -> None:
        """Play `picture` once, with its middle at `x`, `y`, over those that are playing."""
        effect = Effect(self.period)
        effect.start(picture, x, y)
        self.playing.append(effect)

    def update(self) -> None:
        """Count one frame. Call it once in each update."""
        for effect in self.playing:
            effect.update()
        self.playing = [effect for effect in self.playing if effect.left]

    def draw(self) -> None:
        """Draw the current frame of each."""
        for effect in self.playing:
            effect.draw()


def _check_period(period: int) -> None:
    check(NUMBER, "period", period)
    if period < 1:
        raise ValueError("an effect needs a period of 1 or more")
