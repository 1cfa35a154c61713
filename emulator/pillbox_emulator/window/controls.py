"""Turns keys, gamepads and the mouse into actions that are held."""

from collections.abc import Callable, Hashable

import pygame
from pygame._sdl2 import controller

_PAD_BUTTONS = {
    pygame.CONTROLLER_BUTTON_DPAD_LEFT: "left",
    pygame.CONTROLLER_BUTTON_DPAD_RIGHT: "right",
    pygame.CONTROLLER_BUTTON_DPAD_UP: "up",
    pygame.CONTROLLER_BUTTON_DPAD_DOWN: "down",
    pygame.CONTROLLER_BUTTON_A: "key1",
    pygame.CONTROLLER_BUTTON_Y: "key1",
    pygame.CONTROLLER_BUTTON_B: "key2",
    pygame.CONTROLLER_BUTTON_X: "key2",
    pygame.CONTROLLER_BUTTON_START: "menu",
    pygame.CONTROLLER_BUTTON_BACK: "pause",
    pygame.CONTROLLER_BUTTON_LEFTSHOULDER: "rewind",
    pygame.CONTROLLER_BUTTON_RIGHTSHOULDER: "fast_forward",
}
_AXES = (("left", "right"), ("up", "down"))
_PUSHED = 0.5
_RELEASED = 0.35  # lower, so that a stick resting at the edge does not chatter


class Controls:
    """An action is held while anything holds it. `on_change` hears when that starts and ends."""

    def __init__(self, on_change: Callable[[str, bool], None]) -> None:
        self._on_change = on_change
        self._holders: dict[tuple[Hashable, Hashable], str] = {}  # (device, control) -> action
        self._pads: dict[int, object] = {}  # SDL sends events only while these are open

    @property
    def held(self) -> frozenset[str]:
        return frozenset(self._holders.values())

    def hold(self, device: Hashable, control: Hashable, action: str | None) -> None:
        """From now on this control holds that action, or nothing."""
        before = self.held
        self._holders.pop((device, control), None)
        if action:
            self._holders[device, control] = action
        for changed in before ^ self.held:
            self._on_change(changed, changed not in before)

    def release(self, device: Hashable) -> None:
        for its_device, control in list(self._holders):
            if its_device == device:
                self.hold(device, control, None)

    def handle_gamepad(self, event: pygame.Event) -> None:
        match event.type:
            case pygame.JOYDEVICEADDED:
                self._plug_in(event.device_index)
            case pygame.JOYDEVICEREMOVED:
                self._pads.pop(event.instance_id, None)
                self.release(event.instance_id)
            case pygame.CONTROLLERBUTTONDOWN:
                self.hold(event.instance_id, event.button, _PAD_BUTTONS.get(event.button))
            case pygame.CONTROLLERBUTTONUP:
                self.hold(event.instance_id, event.button, None)
            case pygame.CONTROLLERAXISMOTION:
                self._tilt(event.instance_id, "stick", event.axis, event.value / 32768)
            case _ if self._is_plain_joystick(event):
                self._handle_joystick(event)

    def _plug_in(self, index: int) -> None:
        try:
            joystick = pygame.Joystick(index)
            known = controller.is_controller(index)
            self._pads[joystick.get_instance_id()] = (
                controller.Controller(index) if known else joystick
            )
        except pygame.error:
            pass  # it has been unplugged again

    def _is_plain_joystick(self, event: pygame.Event) -> bool:
        """One whose layout SDL does not know. The others send both kinds of event."""
        pad = self._pads.get(getattr(event, "instance_id", -1))
        return pad is not None and not isinstance(pad, controller.Controller)

    def _handle_joystick(self, event: pygame.Event) -> None:
        pad = event.instance_id
        match event.type:
            case pygame.JOYBUTTONDOWN:
                self.hold(pad, event.button, "key2" if event.button % 2 else "key1")
            case pygame.JOYBUTTONUP:
                self.hold(pad, event.button, None)
            case pygame.JOYAXISMOTION:
                self._tilt(pad, "stick", event.axis, event.value)
            case pygame.JOYHATMOTION:
                self._tilt(pad, "hat", 0, event.value[0])
                self._tilt(pad, "hat", 1, -event.value[1])

    def _tilt(self, pad: int, part: str, axis: int, value: float) -> None:
        if axis < len(_AXES):
            action = _AXES[axis][value > 0]
            threshold = _RELEASED if self._holders.get((pad, (part, axis))) == action else _PUSHED
            self.hold(pad, (part, axis), action if abs(value) > threshold else None)
