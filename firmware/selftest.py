"""Walks a builder through the panel, the buttons, the buzzer and the card, and sums them up."""

from time import ticks_us

from micropython import const

from firmware import header, settings, widgets
from firmware.parts import buzzer, card
from firmware.widgets import TINY
from pillbox import buttons, scene, screen, sound
from pillbox.buttons import KEY1, KEY2
from pillbox.screen import INK, INVERT

_PANEL = const(0)
_BUTTONS = const(1)
_BUZZER = const(2)
_CARD = const(3)
_SUMMARY = const(4)
_PARTS = const(("Screen", "Buttons", "Buzzer", "Card", "Result"))
_ALL_BUTTONS = const(63)
_PATIENCE = const(600)  # frames without a new button, after which the rest count as dead
_BLACK_FRAMES = const(60)
_NAMES = const("<>^v12")
_PLACES = const(((18, 33), (42, 33), (30, 21), (30, 45), (78, 38), (98, 28)))

_faults: "list[str]" = []  # for each finished part, what is wrong with it, or ""
_frames = _seen = 0


def enter() -> None:
    buzzer.set_volume(4)


def leave() -> None:
    sound.stop()
    buzzer.set_volume(settings.get(settings.VOLUME))


def update() -> None:
    global _frames, _seen
    _frames += 1
    part = len(_faults)
    if part == _BUTTONS:
        if buttons._pressed & ~_seen:
            _seen |= buttons._pressed
            _frames = 0
            sound.tone(1320, 30)
        if _frames == (30 if _seen == _ALL_BUTTONS else _PATIENCE):
            dead = " ".join(_NAMES[bit] for bit in range(6) if not _seen >> bit & 1)
            _finish(dead and "Dead: " + dead)
    elif part == _CARD:
        _finish(_try_card())
    elif buttons.pressed(KEY1 | KEY2):
        if part == _SUMMARY:
            scene.pop()
        else:
            _finish("" if buttons.pressed(KEY1) else "Check its wires")
    elif part == _BUZZER and _frames % 20 == 1:
        sound.tone(1047 + 262 * (_frames // 20 % 5), 200)


def draw() -> None:
    part = len(_faults)
    header.draw("Self-test: " + _PARTS[part], part == _SUMMARY)
    if part == _PANEL:
        screen.rect(0, 0, 128, 64)
        for x in range(128):
            screen.fill_rect(x, 10 + x % 2, 1, 1)
            screen.fill_rect(x, 12 + x // 4 % 2 * 4, 1, 4)
        _ask("Can you see all", "four edges?")
        if _frames < _BLACK_FRAMES:
            screen.clear(INK)
    elif part == _BUTTONS:
        screen.text("Press every button", 64, 11, INK, None, 1, "center")
        for bit in range(6):
            x, y = _PLACES[bit]
            screen.rect(x, y, 11, 11)
            screen.text(_NAMES[bit], x + 3, y + 2)
            if _seen >> bit & 1:
                screen.fill_rect(x + 1, y + 1, 9, 9, INVERT)
    elif part == _BUZZER:
        _ask("Can you hear", "the notes?")
    elif part == _SUMMARY:
        _draw_summary()


def _ask(first: str, second: str) -> None:
    screen.text(first, 64, 26, INK, None, 1, "center")
    screen.text(second, 64, 36, INK, None, 1, "center")
    widgets.hint("1", "YES", 30, 53)
    widgets.hint("2", "NO", 76, 53)


def _draw_summary() -> None:
    for part in range(4):
        y = 11 + 11 * part
        screen.text(_PARTS[part], 2, y)
        if _faults[part]:
            widgets.paragraph(widgets.wrap(_faults[part], 82, 2, TINY), 46, y + 1, TINY)
        else:
            screen.text("OK", 46, y)
    widgets.hint("1", "DONE", 2)


def _finish(fault: str) -> None:
    global _frames
    _frames = 0
    _faults.append(fault)


def _try_card() -> str:
    data = str(ticks_us()).encode() * 64
    store = card.store("selftest")
    store.read()
    sound_card = store.write(data) and store.read() == data
    fault = "" if sound_card else card.problem or "Reads back wrong"
    card.problem = None  # the summary shows it
    return fault
