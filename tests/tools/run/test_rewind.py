import numpy as np
import pytest

from pillbox_emulator.devices.buttons import KEY1, KEY2, LEFT, RIGHT
from pillbox_emulator.saves import read_save, save_names
from pillbox_emulator.window.exchange import Button, Exchange, FastForward, Pause, Rewind, Step
from pillbox_emulator.window.graph import describe_time
from pillbox_tools.rom import load_game
from pillbox_tools.run.hang_guard import HangGuard
from pillbox_tools.run.inputs import Inputs
from pillbox_tools.run.options import Options
from pillbox_tools.run.outputs import Outputs
from pillbox_tools.run.playthrough import Playthrough
from pillbox_tools.run.timeline import Timeline
from pillbox_tools.run.trust import Trust
from tests.tools.run.games import AT_30, KEEPER, WALKER

TRAIL = """
from pillbox import scene, screen

def update():
    pass

def draw():
    screen.pixel(scene.frame(), 5)
"""

HEAVY = """
def update():
    for _ in range(14000):
        pass

def draw():
    pass
"""


class Deck:
    """The window's end of a Timeline, with no window and no waiting."""

    def __init__(self, game, card, core):
        options = Options(board="blackpill", panel="st7565r", card=card)
        self.exchange = exchange = Exchange()
        self.send, self.waits = exchange.send, []
        self.playthrough = Playthrough(game, options, Trust(core, card))
        inputs, outputs = Inputs(exchange), Outputs(options)
        self.timeline = Timeline(self.playthrough, inputs, exchange, outputs, HangGuard())
        self.timeline.boot()

    def play(self, ticks, button=0):
        self.send(Button(button, True))
        self.waits += [self.timeline.tick() for _ in range(ticks)]
        self.send(Button(button, False))
        return self.timeline.shown

    def rewind(self, ticks):
        self.send(Rewind(True))
        self.play(ticks)
        self.send(Rewind(False))
        return self.timeline.shown


@pytest.fixture
def deck(make_project, tmp_path):
    made = []

    def start(source, core="host"):
        card = tmp_path / (f"card{len(made)}" if made else "card")
        made.append(Deck(load_game(make_project(source)), card, core))
        return made[-1]

    yield start
    for each in made:
        each.playthrough.close()


def stored(card):
    (name,) = set(save_names(card)) - {"settings"}
    return read_save(card, name)


def test_after_a_rewind_the_game_goes_on_from_the_picture_shown(deck, core, capsys):
    game = deck(WALKER, core)
    game.play(21, RIGHT)
    expected = game.timeline.shown.picture
    game.play(19, LEFT)
    assert game.rewind(10).number == 20
    assert game.play(1, RIGHT)[:2] == (21, expected)
    assert game.playthrough.recording.changes == [(0, RIGHT)]
    assert capsys.readouterr().out == "start 0\n"


def test_a_rewind_stops_at_a_save_and_later_saves_reach_the_card(deck, core, tmp_path):
    game = deck(WALKER, core)
    game.play(5)
    game.play(10, KEY2)
    assert game.rewind(30).number == 6
    assert "undo a save" in game.exchange.notice.text
    game.play(2)
    assert stored(tmp_path / "card") == {"saves": 1}
    game.play(4, KEY2)
    assert stored(tmp_path / "card") == {"saves": 2}
    assert game.rewind(30).number == 9
    game.play(1)
    game.play(1, KEY2)
    assert stored(tmp_path / "card") == {"saves": 3}


def test_a_rewind_mixes_only_its_last_frames_and_the_music_is_in_its_place(deck):
    source = """
        from pillbox import sound
        from pillbox._sound import mixer
        sound.play_music(sound.tune("t120 a4 a4 a4 e5"))
        levels = []
        def update(): levels.append(mixer.music[0].level)
        def draw(): pass
    """
    game = deck(source)
    game.play(100)
    game.rewind(10)
    game.play(1)
    levels = game.playthrough.console.core.module("main").levels
    assert not any(levels[:60]) and all(levels[70:])
    sound = np.concatenate([game.playthrough.step().sound for _ in range(24)])
    before, after = (np.abs(np.fft.rfft(part, 22_050)).argmax() for part in np.split(sound, [4446]))
    assert (before, after) == pytest.approx((440, 659), abs=3)


def test_a_game_that_draws_over_its_last_picture_can_be_rewound(deck):
    game = deck(TRAIL)
    expected = game.play(31).picture
    game.play(9)
    game.rewind(5)
    assert game.play(1)[:2] == (31, expected)


def test_a_game_that_cannot_be_repeated_goes_on_from_where_it_was(deck, tmp_path):
    (tmp_path / "card").mkdir()
    (tmp_path / "card" / "extra").touch()  # a copy of the card holds only saves and ROMs
    source = "import os\n" + TRAIL.replace("5)", 'int("extra" in os.listdir("/sd")))')
    game = deck(source)
    game.play(20)
    game.rewind(5)
    assert game.play(1).number == 21
    assert "Cannot rewind" in game.exchange.notice.text


def test_fast_forward_cancels_a_rewind(deck):
    game = deck(WALKER)
    game.play(20)
    game.rewind(5)
    game.send(FastForward(True))
    assert game.play(1).number == 21


def test_while_paused_a_step_and_a_rewind_move_one_frame(deck):
    game = deck(WALKER)
    game.play(10)
    game.send(Pause(True))
    assert game.play(5).number == 10
    game.send(Step())
    stepped = game.play(5)
    assert (stepped.number, game.rewind(5).number) == (11, 10)
    game.send(Step())
    assert game.play(5)[:2] == stepped[:2]


def test_frames_take_console_time_unless_fast_forwarded(deck):
    game = deck(WALKER)
    game.play(60)
    game.send(FastForward(True))
    game.play(60)
    assert (sum(game.waits[:60]), sum(game.waits[60:])) == pytest.approx((1, 0.2), rel=0.02)


def test_the_chip_core_shows_load_heap_and_slowdown(deck):
    game = deck(HEAVY, "chip")
    frame = game.play(6)
    hoarding = deck("hoard = [bytearray(200) for _ in range(20)]" + HEAVY, "chip").play(6)
    assert frame.load > 1.5
    assert frame.seconds == game.waits[5] == pytest.approx(frame.load / 60, rel=0.1)
    assert hoarding.heap_used - frame.heap_used == pytest.approx(4500, rel=0.2)
    at_30 = deck({"main.py": HEAVY, "rom.toml": AT_30}, "chip").play(6)
    assert at_30.load == pytest.approx(frame.load / 2, rel=0.05)
    assert "Slowed" in describe_time([frame]) and "Slowed" not in describe_time([at_30])


def test_at_30_play_fast_forward_and_rewind_keep_their_speeds(deck):
    game = deck({"main.py": WALKER, "rom.toml": AT_30})
    game.play(30)
    game.send(FastForward(True))
    game.play(30)
    game.send(FastForward(False))
    assert game.rewind(15).number == 30
    seconds = [sum(game.waits[:30]), sum(game.waits[30:60]), sum(game.waits[60:])]
    assert seconds == pytest.approx([1, 0.2, 0.5], rel=0.02)


def test_closing_while_rewound_saves_what_is_shown(deck, core, tmp_path):
    game = deck(KEEPER, core)
    for _ in range(6):
        game.play(1, KEY1)
        game.play(1)
    assert game.rewind(3).number == 6
    game.timeline.keep_progress()
    game.playthrough.keep_saves()
    assert stored(tmp_path / "card") == {"level": 4}
