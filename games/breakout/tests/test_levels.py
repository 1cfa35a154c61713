"""The level files: those that come with the game, and those that players write."""

import shutil
from pathlib import Path

import pytest

from pillbox_base.errors import PillboxError
from pillbox_tools.testing import DOWN, KEY1

from .bot import EXPERT, NEWCOMER, Bot
from .stage import BRICK, CELLS, STEEL, TOUGH

pytestmark = pytest.mark.pillbox(draw=False)

GAME = Path(__file__).parents[1]
LEVEL = "; Mine\n..........\n.ox#......\n"


@pytest.fixture
def with_level(make_console, tmp_path):
    """Starts a copy of the game, at a level that has been added to it."""

    def start(text, name="13.map"):
        game = shutil.copytree(GAME, tmp_path / "game", ignore=shutil.ignore_patterns("tests"))
        (game / "assets" / "levels" / name).write_bytes(text.encode())
        console = make_console(game, save={"reached": 13})
        console.step()
        console.press(DOWN)
        console.press(KEY1)
        return console.scene

    return start


def test_there_are_twelve_levels_with_every_kind_of_block_and_none_shut_in(console):
    wall = console.module("wall")
    kinds = set()
    for tiles in wall.LEVELS:
        blocks = [tiles.get(*cell) for cell in CELLS if tiles.get(*cell)]
        assert wall.count_breakable(tiles) == len(blocks) - blocks.count(STEEL) > 0
        kinds.update(blocks)
    assert len(wall.LEVELS) == 12 and kinds == {BRICK, TOUGH, STEEL}


def test_the_expert_clears_every_level_in_one_game(console):
    bot = Bot(console, EXPERT).start()
    bot.play()
    wall = console.module("wall")
    blocks = sum(map(wall.count_breakable, wall.LEVELS))
    assert bot.game.lives and console.save == {"best": blocks, "reached": 12}


def test_the_newcomer_clears_some_blocks_and_loses(console):
    bot = Bot(console, NEWCOMER).start()
    bot.play()
    assert not bot.game.lives and 10 < bot.game.cleared < 150


@pytest.mark.parametrize(
    "text",
    [
        LEVEL,
        "\ufeff" + LEVEL.replace("\n", "\r\n"),
        "\n\n" + LEVEL.replace("\n", "   \t \n") + "\n\n",
        ".\n ox# ; short rows, spaces and no last line end",
    ],
    ids=["clean", "windows", "trailing", "short"],
)
def test_an_added_level_is_played_however_it_was_saved(with_level, text):
    game = with_level(text)
    blocks = {cell: tile for cell in CELLS if (tile := game.wall.tiles.get(*cell))}
    assert blocks == {(1, 1): BRICK, (2, 1): TOUGH, (3, 1): STEEL}
    assert (game.level, game.wall.left) == (13, 2)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (LEVEL + "oo0o", r", line 4: '0' in column 3 .* Use one of: \. o \* x #"),
        (LEVEL + "o" * 11, ", line 4: this row has 11 cells"),
        (LEVEL + "o\n" * 6, ", line 9: there is room for 7 rows"),
        ("; to do\n", ": there is no map here"),
    ],
    ids=["sign", "wide", "tall", "empty"],
)
def test_a_mistake_is_refused_with_its_file_and_line(with_level, text, message):
    with pytest.raises(PillboxError, match=r"levels.13\.map" + message):
        with_level(text)


@pytest.mark.parametrize("name", ["14.map", "level13.map", "013.map", "13.map.txt", "13.txt"])
def test_a_level_that_would_not_be_played_is_refused(with_level, name):
    with pytest.raises(PillboxError, match=f"{name}: .* first free name is 13.map"):
        with_level(LEVEL, name)


def test_the_case_of_a_levels_name_does_not_count(with_level):
    assert with_level(LEVEL, "13.MAP").level == 13


@pytest.mark.parametrize("text", ["##", "o#\n#"])
def test_a_level_with_nothing_to_break_says_so(with_level, text):
    game = with_level(text)
    assert (game.message, game.balls) == ("Nothing to break!", [])


def test_blocks_shut_in_by_steel_need_not_be_broken(with_level):
    assert with_level("o#o\n#").wall.left == 1
