import textwrap

import pytest

from tests.sdk.helpers.scripts import values

CARD = """
from pillbox import _savedata, saved
from pillbox.leaderboard import Leaderboard

class Card(_savedata.SaveData):
    present = True
    writes = 0
    def write(self):
        self.writes += self.present
        self.is_changed = not self.present
        return self.present

card = Card()
_savedata.current = card
"""


@pytest.fixture
def printed(run_code, core):
    return lambda script: values(run_code(CARD + textwrap.dedent(script), core))


def test_a_record_keeps_the_other_fields_and_is_written_only_when_beaten(printed):
    assert printed("""
        saved.put(level=3)
        print([saved.record(n) for n in (10, 5, 10, 20)])
        print((card.fields(), card.writes))
    """) == [[0, 10, 10, 10], ({"level": 3, "best": 20}, 3)]


def test_without_a_card_the_best_lasts_for_the_game_and_is_written_later(printed):
    assert printed("""
        card.present = False
        saved.record(10)
        print((saved.best(), saved.put(best=10)))
        card.present = True
        print((saved.put(best=10), saved.put(best=10), card.writes))
    """) == [(10, False), (True, True, 1)]


def test_renaming_changes_the_latest_entry_and_no_other(printed):
    assert printed("""
        table = Leaderboard(2)
        for name, score, new_name in ("A", 5, "B"), ("B", 5, "C"), ("LOW", 1, "D"):
            table.add(name, score)
            table.rename(new_name)
        print(card.fields()["scores"])
    """) == [[("B", 5), ("C", 5)]]


def test_a_leaderboard_keeps_the_highest_with_ties_to_the_earlier(printed):
    assert printed("""
        saved.put(dog=2)
        table = Leaderboard(3)
        print([table.add(*each) for each in zip("ABCDE", (5, 9, 5, 5, 7))])
        print((table.place(5), table.place(6), table.latest))
        Leaderboard(key="hard").add("F", -2)
        print(card.fields())
    """) == [
        [0, 0, 2, -1, 1],
        (-1, 2, 1),
        {"dog": 2, "best": 9, "scores": [("B", 9), ("E", 7), ("A", 5)], "hard": [("F", -2)]},
    ]


def test_a_leaderboard_outlives_the_power(play, core, tmp_path):
    game = """
        from pillbox import leaderboard
        table = leaderboard.Leaderboard()
        table.add("ADA", len(table.entries))
        print(table.entries)
        def update(): pass
        def draw(): table.draw(0, 0, 128)
    """
    (tmp_path / "card").mkdir()
    play(game, core=core, card=tmp_path / "card").close()
    again = play(game, core=core, card=tmp_path / "card")
    assert values(again.output) == [[("ADA", 1), ("ADA", 0)]]
