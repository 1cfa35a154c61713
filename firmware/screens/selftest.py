"""Walks a builder through the panel, the buttons, the sound and the card, and sums them up."""

from time import ticks_us

from micropython import const

from firmware import settings
from firmware.screens import widgets
from firmware.screens.system_screen import SystemScreen
from firmware.storage.errors import CardError
from pillbox import buttons, scene, screen, sound, ui
from pillbox.buttons import DOWN, KEY1, KEY2, LEFT, RIGHT, UP

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.interface import Parts

_PATIENCE = const(600)  # frames without a new button, after which the rest count as dead
_BLACK_FRAMES = const(60)
_VOICE_FRAMES = const(30)  # half a second
_ROUND_FRAMES = const(180)
# They start in turn and end together: an arpeggio on the buzzer, and a chord on the jack.
_VOICES = ("@square c6:2500", "@triangle e6:2000", "@saw g6:1500", "@pulse c7:1000")
_BUTTONS = (
    (LEFT, "←", 18, 33),
    (RIGHT, "→", 42, 33),
    (UP, "↑", 30, 21),
    (DOWN, "↓", 30, 45),
    (KEY1, "1", 78, 38),
    (KEY2, "2", 98, 28),
)


class SelfTest(SystemScreen):
    def __init__(self, parts: "Parts") -> None:
        super().__init__(parts)
        self._steps = (
            ("Screen", self._await_answer, self._draw_pattern),
            ("Buttons", self._await_buttons, self._draw_buttons),
            ("Sound", self._play_voices, self._draw_voice),
            ("Card", self._try_card, lambda: None),
            ("Result", self._await_end, self._draw_result),
        )
        self._faults: list[str] = []  # for each finished step, what is wrong, or ""
        self._frames = 0  # since the step began, or since its latest news
        self._pressed = 0
        self._voices = [sound.tune(text) for text in _VOICES]
        self._voice = 0  # the number of the latest to start
        self._battery_icon = widgets.BatteryIcon(parts)

    def enter(self) -> None:
        settings.set_volume(self.parts, settings.VOLUME.highest)

    def leave(self) -> None:
        sound.stop()
        settings.set_volume(self.parts, settings.VOLUME.get())

    def update(self) -> None:
        self._frames += 1
        _, update, _ = self._steps[len(self._faults)]
        update()

    def draw(self) -> None:
        name, _, draw = self._steps[len(self._faults)]
        widgets.header("Self-test: " + name)
        draw()

    def _finish(self, fault: str) -> None:
        sound.stop()
        self._frames = 0
        self._faults.append(fault)

    def _await_answer(self) -> None:
        if buttons.pressed(KEY1 | KEY2):
            self._finish("" if buttons.pressed(KEY1) else "Check its wires")

    def _await_buttons(self) -> None:
        for button, _, _, _ in _BUTTONS:
            if buttons.pressed(button & ~self._pressed):
                self._pressed |= button
                self._frames = 0
                sound.tone(1320, 30)
        dead = " ".join(name for button, name, _, _ in _BUTTONS if not self._pressed & button)
        if self._frames == (_PATIENCE if dead else 30):
            self._finish(dead and "Dead: " + dead)

    def _play_voices(self) -> None:
        index, frames_since = divmod((self._frames - 1) % _ROUND_FRAMES, _VOICE_FRAMES)
        if index < len(_VOICES) and not frames_since:
            sound.play_effect(self._voices[index])
            self._voice = index + 1
        self._await_answer()

    def _try_card(self) -> None:
        data = str(ticks_us()).encode() * 64
        store = self.parts.store("selftest")
        try:
            store.write(data)
            self._finish("" if store.read() == data else "Reads back wrong")
        except CardError as error:
            self._finish(widgets.fitted(str(error), 82, 2, screen.TINY))

    def _await_end(self) -> None:
        if buttons.pressed(KEY1 | KEY2):
            scene.pop()

    def _draw_pattern(self) -> None:
        if self._frames < _BLACK_FRAMES:
            screen.clear(screen.INK)
            return
        screen.rect(0, 0, screen.WIDTH, screen.HEIGHT)
        for x in range(screen.WIDTH):
            screen.pixel(x, 10 + x % 2)
        for x in range(0, screen.WIDTH, 4):
            screen.fill_rect(x, 12 + x % 8, 4, 4)
        _ask("Can you see all", "four edges?")

    def _draw_buttons(self) -> None:
        screen.text("Press every button", 64, 11, align="center")
        for button, name, x, y in _BUTTONS:
            screen.rect(x, y, 11, 11)
            screen.text(name, x + 3, y + 2)
            if self._pressed & button:
                screen.fill_rect(x + 1, y + 1, 9, 9, screen.INVERT)

    def _draw_voice(self) -> None:
        if self._voice:
            screen.text("Voice " + str(self._voice), 64, 13, align="center")
        _ask("Can you hear", "four notes?")

    def _draw_result(self) -> None:
        self._battery_icon.draw()
        for index, fault in enumerate(self._faults):
            y = 11 + 11 * index
            screen.text(self._steps[index][0], 2, y)
            if screen.text_width(fault) > 82 or "\n" in fault:
                screen.text(fault, 46, y + 1, font=screen.TINY)
            else:
                screen.text(fault or "OK", 46, y)
        ui.hint(KEY1, "Done", 2, 56)


def _ask(first: str, second: str) -> None:
    screen.text(first, 64, 26, align="center")
    screen.text(second, 64, 36, align="center")
    ui.hint(KEY1, "Yes", 30, 52)
    ui.hint(KEY2, "No", 76, 52)
