"""Timers that count a game's own updates, so that they stand still while it is paused."""

from pillbox import scene
from pillbox._arguments import NUMBER, check


class Timer:
    """Counts frames down; `scene.fps()` make a second. Call `tick` once in each update.

    Args:
        frames: How long it runs. With 0 it waits for `start`.
        repeat: Whether it starts again each time that it runs out.

    Attributes:
        frames: Its whole length. A change takes effect when it next starts or repeats.
        left: The frames still to go; 0 when it is not running, so `if shield.left:` reads well.

    Example:
        spawn = timers.Timer(20, repeat=True)

        def update():
            if spawn.tick():
                print("spawn in frame", scene.frame())
    """

    def __init__(self, frames: int = 0, repeat: bool = False) -> None:
        self.repeat = repeat
        self.frames = frames
        self.start()

    def start(self, frames: "int | None" = None) -> None:
        """Start from the top, with a new length or the same one again."""
        try:
            if frames is not None:
                self.frames = frames
            self.left = self.frames if self.frames > 0 else 0
        except Exception:
            check(NUMBER, "frames", self.frames)
            raise

    def stop(self) -> None:
        """Stop without running out: `tick` will not report it."""
        self.left = 0

    def tick(self) -> bool:
        """Count one frame. True in the one frame when the time runs out."""
        if self.left > 1:
            self.left -= 1
        elif self.left:
            self.left = max(self.frames, 1) if self.repeat else 0
            return True
        return False

    def seconds(self) -> int:
        """The time left in whole seconds, rounded up as a countdown shows it."""
        return -(-self.left // scene.fps())
