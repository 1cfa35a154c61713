"""Which screen of the game is running.

A scene is any module or object with `update()` and `draw()`, and optionally `enter()`, `keep()`
and `leave()`. A ROM's `main.py` is its first scene. Changes take effect after `update()` returns,
in the order asked for, and the new scene does not see the press that caused them.

`keep()` is where a scene saves. It runs just before the scene's `leave()`, and also whenever play
may end without warning: as the console falls asleep or runs flat, or the page is hidden. Then it
runs for the waiting scenes too, and play may go on afterwards, so it must be harmless to repeat.

Example:
    score = 0

    def keep():
        saved.record(score)

    def draw():
        screen.clear()
        screen.number(score, 0, 0)
"""

from pillbox import _runtime
from pillbox._arguments import TEXT, Kind, check
from pillbox._runtime import menu_items, running_scenes, scene_changes

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Protocol

    class Scene(Protocol):
        def update(self) -> None: ...
        def draw(self) -> None: ...


_SCENE = Kind("an object or module with update() and draw()", object, _runtime.is_scene)
_ACTION = Kind("a function", object, callable)


def switch(scene: "Scene") -> None:
    """Replace the current scene: its `keep()` and `leave()` run, then the new one's `enter()`.

    Example:
        class GameOver:
            def update(self):
                pass

            def draw(self):
                screen.clear()
                screen.text("Game over", 64, 28, align="center")

        def update():
            scene.switch(GameOver())
    """
    check(_SCENE, "scene", scene)
    pop()
    push(scene)


def push(scene: "Scene") -> None:
    """Put a scene on top of the current one, which waits without `leave()` until `pop()`.

    Only the top scene is drawn, over whatever the screen last showed.

    Example:
        class Paused:
            def update(self):
                if buttons.pressed(KEY2):
                    scene.pop()

            def draw(self):
                screen.text("Paused", 64, 28, align="center")

        def update():
            if buttons.pressed(KEY2):
                scene.push(Paused())

        # Pressed: key2
    """
    check(_SCENE, "scene", scene)
    scene_changes.append(scene)


def pop() -> None:
    """Leave the current scene, and go on with the one under it. With none, the game ends."""
    scene_changes.append(1)


def exit() -> None:
    """End the game and go back to the launcher. Every scene's `keep()` and `leave()` run first."""
    scene_changes.append(-1)


def frame() -> int:
    """How many updates the current scene has finished: 0 during its first.

    The count stands still while another scene is on top.

    Example:
        coin = assets.sprite("coin")

        def draw():
            screen.clear()
            screen.sprite(coin, 60, 28, scene.frame() // 8)
    """
    return running_scenes[-1].updates if running_scenes else 0


def fps() -> int:
    """How many updates make a second: 60, or 30 if rom.toml says `fps = 30`."""
    return _runtime.fps


def add_menu_item(label: str, action: "Callable[[], object]") -> None:
    """Put an item of the game's own in the system menu, in place of any with this label.

    Choosing it closes the menu and calls `action()`. It stays until `remove_menu_item`, whatever
    the scene, so one that suits a single scene is added in `enter()` and removed in `leave()`.

    Args:
        label: About 20 letters fit.

    Example:
        def give_up():
            print("gave up")

        scene.add_menu_item("Give up", give_up)
    """
    check(TEXT, "label", label)
    check(_ACTION, "action", action)
    remove_menu_item(label)
    menu_items.append((label, action))


def remove_menu_item(label: str) -> None:
    """Take the item with this label out of the system menu, if it is there."""
    menu_items[:] = [item for item in menu_items if item[0] != label]
