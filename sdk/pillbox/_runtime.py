"""Runs the scenes. `scene` asks it for changes, and the firmware drives it. Games do not."""

from pillbox import buttons, sound
from pillbox._draw.canvas import reset as reset_drawing
from pillbox.buttons import _feed as feed_buttons

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from pillbox.scene import Scene

attach_sound = sound._attach
tick_sound = sound._tick
mix_sound = sound._mix
beep = sound._beep
suspend_sound = sound._suspend


class _Running:
    def __init__(self, scene: "Scene") -> None:
        self.scene = scene
        self.updates = 0


running_scenes: "list[_Running]" = []  # the current one is last
scene_changes: "list[Any]" = []  # each is a scene to enter, or how many to leave (-1 for all)
menu_items: "list[tuple[str, Callable[[], object]]]" = []
fps = 60


def current_scene() -> "Scene | None":
    return running_scenes[-1].scene if running_scenes else None


def is_scene(scene: object) -> bool:
    return hasattr(scene, "update") and hasattr(scene, "draw")


def enter_first_scene(main: "Any") -> None:
    scene_changes.insert(0, main)  # it may do nothing but switch to another, so check afterwards
    apply_scene_changes()
    if running_scenes and not is_scene(current_scene()):
        raise TypeError("a scene needs update() and draw()")


def update_scene(down: int, ticks: int) -> None:
    """For a frame of this many sixtieths of a second, with these buttons down."""
    feed_buttons(down, ticks)
    if running_scenes:
        running = running_scenes[-1]
        running.scene.update()
        running.updates += 1
    if scene_changes:
        apply_scene_changes()


def draw_scene() -> None:
    reset_drawing()
    if running_scenes:
        running_scenes[-1].scene.draw()


def keep_scenes() -> None:
    """Have every scene save, in the order in which quitting would. They all stay."""
    for running in running_scenes[::-1]:
        _keep(running.scene)


def _keep(scene: "Scene") -> None:
    keep = getattr(scene, "keep", None)
    if callable(keep):  # a game may have a castle of that name
        keep()


def apply_scene_changes() -> None:
    """Make the changes asked for, and any that `enter()` and `leave()` ask for in turn."""
    ignore_buttons(0)
    while scene_changes:
        change = scene_changes.pop(0)
        if type(change) is not int:
            running_scenes.append(_Running(change))
            if hasattr(change, "enter"):
                change.enter()
            continue
        while change and running_scenes:
            change -= 1
            try:
                leaving = running_scenes[-1].scene
                _keep(leaving)
                if hasattr(leaving, "leave"):
                    leaving.leave()
            finally:
                running_scenes.pop()
        if change < 0:
            scene_changes.clear()


def ignore_buttons(down: int) -> None:
    """Keep earlier presses from the scene, and have these buttons count as up until let go."""
    buttons._forget(down)


def buttons_down() -> int:
    """Ignored or not."""
    return buttons._held | buttons._ignored
