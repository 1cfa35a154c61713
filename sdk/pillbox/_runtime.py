"""The firmware's only door into the SDK. Games have no use for it."""

from pillbox import _savedata, buttons, scene, sound
from pillbox._draw import canvas

feed_buttons = buttons._feed
forget_buttons = buttons._forget
buttons_down = buttons._down

current_scene = scene._current
running_scenes = scene._stack  # each has a `scene`, and the current one is last
enter_first_scene = scene._enter_first
update_scene = scene._update
apply_scene_changes = scene._apply
cancel_scene_changes = scene._changes.clear
keep_scenes = scene._keep
drop_scenes = running_scenes.clear  # with no `leave()`
menu_items = scene._menu_items

attach_sound = sound._attach
tick_sound = sound._tick
mix_sound = sound._mix
beep = sound._beep
suspend_sound = sound._suspend

picture = canvas.words
reset_drawing = canvas.reset
copy_picture = canvas.copy
restore_picture = canvas.restore
to_pages = canvas.to_pages

SaveData = _savedata.SaveData


def attach_game(save: _savedata.SaveData, fps: int) -> None:
    scene._fps = fps
    _savedata.attach(save)


def draw_scene() -> None:
    reset_drawing()
    if running_scenes:
        running_scenes[-1].scene.draw()
