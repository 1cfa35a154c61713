"""The scene in which an idle console saves its battery. Any button wakes it."""

from micropython import const

from firmware import mailbox, settings
from firmware.screens.interruption import Interruption
from pillbox import _runtime, scene

# Long enough for the jack to fall silent, and for the press that ended a doze to be read.
_WAKEFUL_FRAMES = const(6)


class Sleep(Interruption):
    status = mailbox.ASLEEP

    def enter(self) -> None:
        super().enter()
        self.parts.backlight.set_level(0)
        self.parts.panel.sleep(True)

    def leave(self) -> None:
        self.parts.panel.sleep(False)
        self.parts.backlight.set_level(settings.BACKLIGHT.get())
        super().leave()

    def update(self) -> None:
        if _runtime.buttons_down():
            scene.pop()
        elif scene.frame() % _WAKEFUL_FRAMES == _WAKEFUL_FRAMES - 1:
            self.parts.doze()

    def draw(self) -> None:
        pass
