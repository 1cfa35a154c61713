import dataclasses
import re
from collections import Counter
from itertools import cycle, product, repeat
from xml.etree import ElementTree

import pytest

from pillbox_base import paths
from pillbox_base.board import board_names, load_board
from pillbox_base.errors import PillboxError
from pillbox_emulator.console import Console
from pillbox_emulator.mailbox import Status
from pillbox_tools.wiring import documents
from pillbox_tools.wiring.circuits import draw_console
from pillbox_tools.wiring.pins import check_wiring
from tests.support.served import small_rom

CONTROLLERS = ("st7565r", "st7567", "ssd1306", "ssd1309", "sh1106")
CORNERS = """
from pillbox import screen
def update(): pass
def draw():
    screen.fill_rect(0, 0, 1, 2)
    screen.fill_rect(127, 63, 1, 1)
"""


@pytest.mark.parametrize(
    ("core", "board", "panel"),
    [
        *product(["host"], board_names(), CONTROLLERS),
        # The cores share the models, so on this one each board and each panel need come only once.
        *zip(repeat("chip"), cycle(board_names()), CONTROLLERS),
    ],
)
def test_the_firmware_runs_a_game_on_each_board_and_panel(core, board, panel):
    with Console(small_rom(main=CORNERS), core=core, board=board, panel=panel) as console:
        console.step(frames=2)
        assert console.status == Status.GAME
        assert console.picture().pages == b"\x03" + bytes(1022) + b"\x80"


@pytest.mark.parametrize("board", board_names())
def test_the_diagram_and_parts_list_are_fresh(board):
    for name, content in documents(load_board(board)).items():
        stored = (paths.BOARDS / name).read_text(encoding="utf-8")
        assert stored == content.decode(), "run `python -m pillbox_tools.wiring`"


@pytest.mark.parametrize("name", board_names())
def test_the_diagram_shows_each_wired_pin_once(name):
    board = load_board(name)
    texts = ElementTree.parse(paths.BOARDS / f"{name}.svg").getroot().itertext()
    labels = Counter(text.strip() for text in texts)
    labels -= Counter(part.reference for part in draw_console(board).parts)  # C4 can be either
    values = [
        v for value in board.wiring.values() for v in (value if type(value) is tuple else [value])
    ]
    pins = [value for value in values if isinstance(value, str)]
    slot = board.chip.get("card_slot", ())
    assert [labels[pin] for pin in pins] == [int(pin not in slot) for pin in pins]


def test_the_h743s_card_is_in_its_own_slot_unless_it_is_rewired():
    board = load_board("h743")
    page = documents(board)["h743.md"].decode()
    assert "breakout" not in page
    assert "| Display SCK | B13 | P1-43 |" in page
    rewired = dataclasses.replace(board, wiring=board.wiring | {"card_cs": "E9"})
    assert "breakout" in documents(rewired)["h743.md"].decode()


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"panel_cs": "PA15"}, "not a pin"),
        ({"panel_dc": "B4"}, "pin B4 is both"),
        ({"card_sck": "B3"}, "is both"),
        ({"panel_spi": 4}, "not one of its SPI buses"),
        ({"buttons": ("A3", "B6", "A1", "A2", "B7", "A6")}, "share interrupt line 6"),
        ({"buttons": ("A3",)}, "six pins"),
        ({"battery": "A9"}, "no analogue input"),
        ({"backlight": ("B9", 4, 4)}, "timers"),
        ({"jack": ("A5", 2)}, "the DAC's pin is A4"),
        ({"panel_cs": "A4"}, "pin A4 is both"),
        ({"jack": ("A4", 4)}, "a timer of its own"),
        ({"jack": ("A4", 6)}, "a timer of its own"),
    ],
)
def test_impossible_wiring_is_refused(change, words):
    board = load_board("blackpill")
    with pytest.raises(PillboxError, match=rf"boards/blackpill\.py: .*{words}"):
        check_wiring(dataclasses.replace(board, wiring=board.wiring | change))


def test_a_board_file_with_no_jack_plays_and_feeds_its_headphones_from_the_buzzer(
    tmp_path, monkeypatch, request
):
    text = (paths.BOARDS / "blackpill.py").read_text(encoding="utf-8")
    (tmp_path / "mine.py").write_text(re.sub(r' *"jack".*\n', "", text), encoding="utf-8")
    monkeypatch.setattr(paths, "BOARDS", tmp_path)
    request.addfinalizer(load_board.cache_clear)
    page = documents(load_board("mine"))["mine.md"].decode()
    assert "Headphone volume" in page and "op-amp" not in page and "| A4 |" not in page
    beeping = small_rom(main=f"{CORNERS}from pillbox import sound\nsound.tone(440, 500)")
    with Console(beeping, board="mine", listening=True) as console:
        console.step(frames=10)
        assert console.hardware.buzzer.tone.hz == pytest.approx(440, abs=1)
        assert set(console.hardware.dac.take()) == {2048}


def test_a_board_file_that_lacks_a_key_is_refused(tmp_path, monkeypatch):
    text = (paths.BOARDS / "blackpill.py").read_text(encoding="utf-8")
    (tmp_path / "older.py").write_text(text.replace("card_sck", "card_spi"), encoding="utf-8")
    monkeypatch.setattr(paths, "BOARDS", tmp_path)
    with pytest.raises(PillboxError, match=r"boards/older\.py: WIRING lacks card_sck\."):
        load_board("older")
