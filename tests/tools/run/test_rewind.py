import pytest

from pillbox_emulator.devices.buttons import KEY1, KEY2, LEFT, RIGHT
from pillbox_emulator.saves import read_save, save_names
from pillbox_emulator.window.exchange import Link
from pillbox_emulator.window.graph import describe_time
from pillbox_tools.rom import load_game
from pillbox_tools.run import player as player_module
from pillbox_tools.run.options import Options
from pillbox_tools.run.outputs import Outputs
from pillbox_tools.run.player import Player
from pillbox_tools.run.playthrough import Playthrough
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
    """The window's end of a Player, with no window and no waiting."""

    def __init__(self, game, card, core):
        options = Options(board="blackpill", panel="st7565r", card=card)
        self.link = Link()
        self.playthrough = Playthrough(game, options, Trust(core, card))
        self.player = Player(self.playthrough, self.link, Outputs(options), lambda: None)
        self.player.boot()

    def play(self, ticks, button=0):
        self.link.taps.set(button, True)
        for _ in range(ticks):
            self.player.tick(last_frame=False)
        self.link.taps.set(button, False)
        return self.link.frame

    def rewind(self, ticks):
        self.link.hold_rewind(True)
        self.play(ticks)
        self.link.hold_rewind(False)
        return self.link.frame


@pytest.fixture
def waits(monkeypatch):
    seconds = []
    monkeypatch.setattr(player_module.Player, "_wait", lambda _, wait: seconds.append(wait))
    return seconds


@pytest.fixture
def deck(make_project, tmp_path, waits):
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
    expected = game.link.frame.picture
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
    assert "undo a save" in game.link.notice
    game.play(2)
    assert stored(tmp_path / "card") == {"saves": 1}
    game.play(4, KEY2)
    assert stored(tmp_path / "card") == {"saves": 2}
    assert game.rewind(30).number == 9
    game.play(1)
    game.play(1, KEY2)
    assert stored(tmp_path / "card") == {"saves": 3}


def test_a_game_that_draws_over_its_last_picture_can_be_rewound(deck):
    game = deck(TRAIL)
    expected = game.play(31).picture
    game.play(9)
    game.rewind(5)
    assert game.play(1)[:2] == (31, expected)


def test_a_game_that_cannot_be_repeated_goes_on_from_where_it_was(deck, tmp_path):
    (tmp_path / "card").mkdir()
    (tmp_path / "card" / "extra").touch()  # a stand-in card holds only saves and ROMs
    source = "import os\n" + TRAIL.replace("5)", 'int("extra" in os.listdir("/sd")))')
    game = deck(source)
    game.play(20)
    game.rewind(5)
    assert game.play(1).number == 21
    assert "Cannot rewind" in game.link.notice


def test_fast_forward_cancels_a_rewind(deck):
    game = deck(WALKER)
    game.play(20)
    game.rewind(5)
    game.link.fast_forward = True
    assert game.play(1).number == 21


def test_while_paused_a_step_and_a_rewind_move_one_frame(deck):
    game = deck(WALKER)
    game.play(10)
    game.link.paused = True
    assert game.play(5).number == 10
    game.link.ask_for_step()
    stepped = game.play(5)
    assert (stepped.number, game.rewind(5).number) == (11, 10)
    game.link.ask_for_step()
    assert game.play(5)[:2] == stepped[:2]


def test_frames_take_console_time_unless_fast_forwarded(deck, waits):
    game = deck(WALKER)
    game.play(60)
    game.link.fast_forward = True
    game.play(60)
    assert (sum(waits[:60]), sum(waits[60:])) == pytest.approx((1, 0.2), rel=0.02)


def test_the_chip_core_shows_load_heap_and_slowdown(deck, waits):
    frame = deck(HEAVY, "chip").play(6)
    hoarding = deck("hoard = [bytearray(200) for _ in range(20)]" + HEAVY, "chip").play(6)
    assert frame.load > 1.5
    assert frame.seconds == waits[5] == pytest.approx(frame.load / 60, rel=0.1)
    assert hoarding.heap_used - frame.heap_used == pytest.approx(4500, rel=0.2)
    at_30 = deck({"main.py": HEAVY, "rom.toml": AT_30}, "chip").play(6)
    assert at_30.load == pytest.approx(frame.load / 2, rel=0.05)
    assert "Slowed" in describe_time([frame]) and "Slowed" not in describe_time([at_30])


def test_at_30_play_fast_forward_and_rewind_keep_their_speeds(deck, waits):
    game = deck({"main.py": WALKER, "rom.toml": AT_30})
    game.play(30)
    game.link.fast_forward = True
    game.play(30)
    game.link.fast_forward = False
    assert game.rewind(15).number == 30
    seconds = [sum(waits[:30]), sum(waits[30:60]), sum(waits[60:])]
    assert seconds == pytest.approx([1, 0.2, 0.5], rel=0.02)


def test_closing_while_rewound_saves_what_is_shown(deck, core, tmp_path):
    game = deck(KEEPER, core)
    for _ in range(6):
        game.play(1, KEY1)
        game.play(1)
    assert game.rewind(3).number == 6
    game.player.keep_progress()
    game.playthrough.keep_saves()
    assert stored(tmp_path / "card") == {"level": 4}
