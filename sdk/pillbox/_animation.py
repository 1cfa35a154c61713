"""Animations, whose frame follows from the scene's clock, so that drawing changes nothing."""

from pillbox import scene

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence


class Animation:
    """Says which of a sprite's `frames` to show: each in turn, for `period` updates.

    It needs no stepping, because it goes by `scene.frame()`, and so it stands still under a pause
    screen. Unless it is to `loop`, it stays on its last frame. It starts with its scene, or at
    `restart()`.

    Example:
        bird = screen.make_sprite("#...#\\n.#.#.\\n..#..", ".....\\n#####\\n..#..")
        flap = screen.Animation((0, 1), period=10)
        screen.sprite(bird, 62, 30, flap.frame())
    """

    def __init__(self, frames: "Sequence[int]", period: int = 8, loop: bool = True) -> None:
        if not frames or period < 1:
            raise ValueError("an animation needs frames, and a period of 1 or more")
        self._frames = frames
        self._period = int(period)
        self._loop = loop
        self._start = 0

    def restart(self) -> None:
        """Go back to the first frame. Call it in `update()` or `enter()`, not in `draw()`."""
        self._start = scene.frame()

    def frame(self, age: "int | None" = None) -> int:
        """The frame for now, or for `age` updates after the start, for a thing with its own age."""
        if age is None:
            age = scene.frame() - self._start
        step = age // self._period
        count = len(self._frames)
        return self._frames[step % count if self._loop or 0 <= step < count else -1]

    def done(self) -> bool:
        """Whether every frame has had its time since the start."""
        return not 0 <= scene.frame() - self._start < len(self._frames) * self._period
