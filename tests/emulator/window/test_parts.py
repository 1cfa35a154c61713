import pygame
import pytest
from hypothesis import given
from hypothesis import strategies as st

from pillbox_base.errors import PillboxError
from pillbox_emulator.picture import BLANK, Picture
from pillbox_emulator.window import controls, shapes
from pillbox_emulator.window.exchange import Button, Exchange, Frame
from pillbox_emulator.window.keymap import Keymap
from pillbox_emulator.window.layout import Layout
from pillbox_emulator.window.lcd import Lcd
from pillbox_tools.run.inputs import Inputs


@pytest.fixture
def keys(tmp_path):
    def load(text):
        (tmp_path / "keys.toml").write_bytes(text.encode())
        return Keymap.load(tmp_path / "keys.toml")

    pygame.display.init()
    yield load
    pygame.quit()


def test_a_key_file_changes_only_what_it_names(keys, tmp_path):
    keymap = keys(
        '\ufeff# mine\r\nKEY1 = ["P", " Left Ctrl", "é", "\\\\"]\r\nmute = []\r\nup = "i"'
    )
    assert keymap.names("key1") == ["P", "Left Ctrl", "é", "\\"]
    assert [keymap.label(name) for name in ("pause", "mute", "up", "down")] == ["", "", "I", "Down"]
    keymap.save(tmp_path / "again.toml")
    assert Keymap.load(tmp_path / "again.toml") == keymap


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('jump = "j"', ":2: there is no action 'jump'"),
        ('left = "hyperspace"', ":2: there is no key called 'hyperspace'"),
        ('left = "i"', ":2: the key 'i' is given to both up and left"),
        ("left = 4", ":2: keys are named in quotes"),
        ("format = 2", ":2: this Pillbox reads only `format = 1`"),
        ("left = j", "line 2"),
        ("left = " + "[" * 5000, "nested too deeply"),
    ],
    ids=lambda value: value[:20],
)
def test_a_mistake_in_the_key_file_is_named(keys, line, cause):
    with pytest.raises(PillboxError, match=r"keys\.toml") as error:
        keys(f'up = "i"\n{line}\n')
    assert cause in str(error.value)


@given(st.lists(st.sampled_from(["down", "up", "frame"]), max_size=30))
def test_every_press_is_seen_exactly_once(events):
    exchange = Exchange()
    inputs, seen, presses, down = Inputs(exchange), [0], 0, False
    for event in [*events, *["frame"] * 30]:
        if event == "frame":
            inputs.read()
            seen.append(inputs.take_buttons())
        else:
            presses += event == "down" and not down
            down = event == "down"
            exchange.send(Button(1, down))
    assert "".join(map(str, seen)).count("01") == presses
    assert seen[-1] == down


class Pad:
    def __init__(self, index):
        self.index = index

    def get_instance_id(self):
        return self.index + 100


@pytest.fixture
def pads(monkeypatch):
    """Pad 100 has a layout that SDL knows, and pad 101 has not."""
    monkeypatch.setattr(pygame, "Joystick", Pad)
    monkeypatch.setattr(controls.controller, "Controller", type("Controller", (Pad,), {}))
    monkeypatch.setattr(controls.controller, "is_controller", lambda index: index == 0)
    state = controls.Controls(lambda action, down: None)

    def send(kind, **details):
        state.handle_gamepad(pygame.Event(kind, details))
        return set(state.held)

    for index in (0, 1):
        send(pygame.JOYDEVICEADDED, device_index=index)
    return send


def test_gamepads_hold_buttons_until_they_are_unplugged(pads):
    assert pads(pygame.JOYBUTTONDOWN, instance_id=100, button=1) == set()
    assert pads(pygame.CONTROLLERBUTTONDOWN, instance_id=100, button=0) == {"key1"}
    assert pads(pygame.JOYBUTTONDOWN, instance_id=101, button=0) == {"key1"}
    assert pads(pygame.JOYHATMOTION, instance_id=101, value=(-1, 1)) == {"key1", "left", "up"}
    assert pads(pygame.JOYDEVICEREMOVED, instance_id=101) == {"key1"}
    assert pads(pygame.JOYDEVICEREMOVED, instance_id=100) == set()


def test_a_stick_at_the_edge_does_not_chatter(pads):
    held = [
        pads(pygame.CONTROLLERAXISMOTION, instance_id=100, axis=0, value=share * 32767)
        for share in (0.45, 0.55, 0.45, 0.2, -0.9)
    ]
    assert held == [set(), {"right"}, {"right"}, set(), {"left"}]


@given(st.integers(128, 4000), st.integers(64, 2400), st.booleans(), st.booleans())
def test_the_lcd_fits_the_window_at_a_whole_scale(width, height, with_graph, bare):
    layout = Layout.fit((width, height), with_graph=with_graph, bare=bare)
    assert pygame.Rect(0, 0, width, height).contains(layout.lcd)
    assert layout.lcd.size == (128 * layout.scale, 64 * layout.scale)


@pytest.mark.parametrize("smear", [False, True])
def test_ink_is_dark_and_lingers_only_with_smear(smear):
    surface = pygame.Surface((512, 256))
    lcd = Lcd(Layout.fit(surface.size, with_graph=False, bare=True))

    def brightness(picture, seconds):
        lcd.follow(Frame(1, picture), seconds, smear)
        lcd.draw(surface)
        return surface.get_at((4 * 3 + 1, 4 * 9 + 1)).g

    ink = brightness(Picture((bytes(128 + 3) + b"\x02").ljust(1024, b"\0")), 1)
    just_after, paper = brightness(BLANK, 1 / 60), brightness(BLANK, 1)
    assert ink < paper / 3
    assert ink < just_after < paper if smear else just_after == paper


def test_small_lettering_keeps_the_spacing_of_large():
    pygame.font.init()
    words = "Paused after frame 236. F5 starts again."
    large = shapes.lettering(words, 160, shapes.TEXT).width
    for size in (13, 16):
        assert shapes.lettering(words, size, shapes.TEXT).width == pytest.approx(
            large * size / 160, rel=0.025
        )
    shapes.font.cache_clear()
