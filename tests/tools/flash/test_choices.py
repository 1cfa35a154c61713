"""Which board and panel a flash is for."""

import pytest

from pillbox_base.board import load_board
from pillbox_base.errors import PillboxError
from pillbox_tools.flash import flashing
from pillbox_tools.flash.identify import Identity, boards_for
from pillbox_tools.flash.release import Choices, read_record

BLACK_PILL = load_board("blackpill")
MPY = 7 << 10 | 3 << 8 | 6


def test_overrides_belong_to_their_panel():
    before = Choices("blackpill", "st7567", {"bias": 9})

    def choose(panel):
        return flashing._choose(flashing.Request(None, panel, {}), [BLACK_PILL], before)

    assert choose(None) == choose("st7567") == before
    assert choose("ssd1306") == Choices("blackpill", "ssd1306")


def test_the_record_of_an_earlier_flash_is_read():
    text = b"""{"version": 1, "board": "h743", "panel": "st7567", "glass": {"rotate": true},
        "files": {"main.py": "0123456789abcdef"}}"""
    assert read_record(text).choices == Choices("h743", "st7567", {"rotate": True})


def test_wiring_is_never_guessed():
    request, both = flashing.Request(None, None, {}), [BLACK_PILL, load_board("h743")]
    with pytest.raises(PillboxError, match="--board: blackpill, h743"):
        flashing._choose(request, both, None)
    assert flashing._choose(request, both, Choices("h743")).board == "h743"
    with pytest.raises(PillboxError, match="was flashed as 'rewired'"):
        flashing._choose(request, [BLACK_PILL], Choices("rewired"))


@pytest.mark.parametrize(
    ("version", "mpy", "words"),
    [
        ((1, 27, 0), MPY, "1.27.0 is too old"),
        ((2, 0, 0), MPY + 1, "another .mpy format"),
        ((1, 29, 0), MPY & 1023, "cannot load the firmware's native code"),
    ],
)
def test_an_unfit_micropython_gets_the_steps(version, mpy, words):
    with pytest.raises(PillboxError, match=words) as caught:
        boards_for(Identity(BLACK_PILL.chip["machine"], version, mpy), None)
    assert "micropython.org/download/WEACTSTUDIO_MINI_STM32U585/" in str(caught.value)
    assert "dfu-util --alt 0 -D" in str(caught.value)


def test_an_unknown_board_is_refused():
    with pytest.raises(PillboxError, match="adding-a-board"):
        boards_for(Identity("Raspberry Pi Pico with RP2040", (1, 28, 0), MPY), None)
