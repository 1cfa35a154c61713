"""A score that is kept while its game goes on."""

import pytest

from tests.sdk.helpers.scripts import values

TABLE = """
from pillbox import saved
from pillbox.leaderboard import Leaderboard

def show():
    print((Leaderboard(2).entries, saved.best()))

table = Leaderboard(2)
table.add("A", 20)
table.add("B", 10)
"""
EARLIER = [("A", 20), ("B", 10)]


@pytest.fixture
def printed(play, core, tmp_path):
    def run(*lines):
        idle = "def update(): pass", "def draw(): pass"
        return values(play("\n".join((TABLE, *lines, *idle)), core=core, card=tmp_path).output)

    return run


def test_a_kept_score_is_saved_once_and_is_not_shown(printed):
    assert printed(
        "table.keep('C', 30); table.keep('C', 30); show()",
        "print((table.entries, table.latest, table.place(25)))",
    ) == [([("C", 30), ("A", 20)], 30), (EARLIER, 1, 0)]


def test_a_kept_score_that_falls_gives_back_the_place_and_the_record(printed):
    assert printed(
        "for score in 30, 25, 15, 5: table.keep('C', score); show()",
        "table.keep('C', 30); table.add('D', 5); show()",
        "table.keep('E', 30); table.add('F', 25); table.add('G', 22); show()",
    ) == [
        ([("C", 30), ("A", 20)], 30),
        ([("C", 25), ("A", 20)], 25),
        ([("A", 20), ("C", 15)], 20),
        (EARLIER, 20),
        (EARLIER, 20),
        ([("F", 25), ("G", 22)], 25),
    ]


def test_a_game_that_has_not_scored_is_not_kept(printed):
    assert printed(
        "empty = Leaderboard(key='empty'); empty.keep('C', 3); empty.keep('C', 0)",
        "print(saved.get('empty', None))",
    ) == [[]]


def test_what_was_saved_by_other_means_stays(printed):
    assert printed(
        "Leaderboard(2).add('C', 15); table.keep('D', 30); saved.record(99)",
        "table.add('D', 12); show()",
    ) == [([("A", 20), ("C", 15)], 99)]
