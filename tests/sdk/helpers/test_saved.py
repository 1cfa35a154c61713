import textwrap

import pytest

from tests.sdk.helpers.scripts import values

CARD = """
from pillbox import save, saved
from pillbox.leaderboard import Leaderboard

class Card:
    data = None
    present = True
    writes = 0
    def read(self):
        return self.data if self.present else None
    def write(self, data):
        if self.present:
            self.data = data
            self.writes += 1
        return self.present

card = Card()
save._attach(card)
"""


@pytest.fixture
def printed(run_code, core):
    return lambda script: values(run_code(CARD + textwrap.dedent(script), core))


def test_a_record_keeps_the_other_fields_and_is_written_only_when_beaten(printed):
    assert printed("""
        save.store({"level": 3})
        print([saved.record(n) for n in (10, 5, 10, 20)])
        print((save.load({}), card.writes))
    """) == [[0, 10, 10, 10], ({"level": 3, "best": 20}, 3)]


def test_without_a_card_the_best_lasts_for_the_game_and_is_written_later(printed):
    assert printed("""
        card.present = False
        saved.record(10)
        print(saved.best())
        card.present = True
        print((saved.put(level=2), save.load({})))
    """) == [10, (True, {"best": 10, "level": 2})]


def test_scores_made_without_the_card_do_not_replace_better_ones_on_it(printed):
    assert printed("""
        Leaderboard().add("OLD", 500)
        card.present = False
        table = Leaderboard()
        table.add("OUT", 10)
        card.present = True
        table.add("IN", 20)
        print(save.load({}))
    """) == [{"best": 500, "scores": [("OLD", 500), ("IN", 20)]}]


def test_renaming_changes_the_latest_entry_and_no_other(printed):
    assert printed("""
        table = Leaderboard(2)
        for name, score, new_name in ("A", 5, "B"), ("B", 5, "C"), ("LOW", 1, "D"):
            table.add(name, score)
            table.rename(new_name)
        print(save.load({})["scores"])
        table.add("E", 9)
        save.store({"scores": [("OTHER", 7)]})  # as on another card
        table.rename("F")
        print(save.load({})["scores"])
    """) == [[("B", 5), ("C", 5)], [("OTHER", 7)]]


def test_a_save_that_is_not_a_dict_is_left_alone(printed):
    assert printed("""
        save.store([1, 2])
        try:
            saved.record(5)
        except TypeError:
            print(save.load(None))
    """) == [[1, 2]]


def test_a_leaderboard_keeps_the_highest_with_ties_to_the_earlier(printed):
    assert printed("""
        saved.put(dog=2)
        table = Leaderboard(3)
        print([table.add(*each) for each in zip("ABCDE", (5, 9, 5, 5, 7))])
        print((table.place(5), table.place(6), table.latest))
        Leaderboard(key="hard").add("F", -2)
        print(save.load({}))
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


def test_storing_a_loaded_dict_keeps_what_was_written_since(printed):
    assert printed("""
        progress = save.load({"level": 1, "bag": []})
        Leaderboard().add("ADA", 900)
        progress["level"] = 2
        print((save.store(progress), save.load({})))

        progress, options = save.load({"level": 1}), save.load({"easy": False})
        saved.record(950)
        progress["bag"].append("key")
        del progress["scores"]
        save.store(progress)
        options["easy"] = True
        save.store(options)
        for _ in range(9):
            save.load({})
        saved.put(name="BOB")
        save.store(progress)
        print(save.load({}))

        progress["best"] = 0
        save.store(progress)
        print(saved.best())
    """) == [
        (True, {"level": 2, "bag": [], "best": 900, "scores": [("ADA", 900)]}),
        {"level": 2, "bag": ["key"], "best": 950, "easy": True, "name": "BOB"},
        0,
    ]


def test_storing_a_new_dict_or_a_copy_keeps_the_fields_of_saved(printed):
    assert printed("""
        saved.record(5)
        save.store({"level": 1, "run": [1]})
        save.store({"level": 2})
        print(save.load({}))
        copy = dict(save.load({}), level=3)
        saved.record(9)
        save.store(copy)
        print(save.load({}))
        print((save.store({}), save.load(None)))
    """) == [{"best": 5, "level": 2}, {"best": 9, "level": 3}, (True, {})]


def test_defaults_loaded_without_the_card_do_not_replace_its_progress(printed):
    assert printed("""
        card.refuse = lambda why: print(repr(why))
        card.data, card.present = b'{"level":9}', False
        progress = save.load({"level": 1})
        card.present = True
        saved.record(5)
        progress["level"] = 2
        print((save.store(progress), save.load({})))
    """) == ["Card has a save that was not loaded. Restart", (False, {"level": 9, "best": 5})]
