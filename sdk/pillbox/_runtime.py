"""The firmware's only door into the SDK. Games have no use for it."""

from pillbox import _savedata, buttons, save, scene, sound
from pillbox._draw import canvas

feed_buttons = buttons._feed
forget_buttons = buttons._forget
buttons_down = buttons._down

current_scene = scene._current
enter_first_scene = scene._enter_first
update_scene = scene._update
apply_scene_changes = scene._apply
cancel_scene_changes = scene._changes.clear
drop_scenes = scene._stack.clear  # with no `leave()`
menu_items = scene._menu_items

attach_buzzer = sound._attach
tick_sound = sound._tick
suspend_sound = sound._suspend

reset_drawing = canvas.reset
copy_picture = canvas.copy
restore_picture = canvas.restore
to_pages = canvas.to_pages

decode_save = _savedata.decode


def attach_game(store: "save.Store", fps: int) -> None:
    scene._fps = fps
    save._attach(store)


def keep_scenes() -> None:
    music = sound._music.data
    scene._keep()
    sound._music.data = sound._music.data or music  # a `leave()` may stop it, yet play goes on


def draw_scene() -> None:
    canvas.reset()
    if scene._stack:
        scene._stack[-1].scene.draw()
