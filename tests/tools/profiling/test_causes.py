import pytest

from pillbox_base.board import board_names
from pillbox_tools.profiling import profile_game
from pillbox_tools.profiling.causes import Cause
from pillbox_tools.profiling.tables import as_json, print_report
from pillbox_tools.rom import load_game

SLOW = {
    "for letter in text: pass": Cause.STRINGS,
    "for key in few * 3: key in table": Cause.KEYS,
    "for key in few: key in keys": Cause.SEARCHING,
    "for _ in few: 499 in numbers": Cause.SEARCHING,
    "for _ in few: bytearray(9000)": Cause.ALLOCATING,
    "for _ in numbers: abs": Cause.NAMES,
    "for _ in few: screen.fill_circle(60, 30, 60)": "in fill_circle (pillbox/_draw/rounds.py)",
    "for _ in few: far in spots": Cause.SEARCHING,
    "for _ in range(60): Spot(1, 2)": "in Spot.__init__ (stdlib/dataclasses.py)",
    "for _ in range(60): far < far": "in Spot.__lt__ (stdlib/dataclasses.py)",
    "for _ in range(1000): 0": None,
}
MAIN = """
from pillbox import screen
from dataclasses import dataclass
@dataclass(frozen=True, order=True)
class Spot:
    x: int
    y: int
spots = [Spot(n, 0) for n in range(30)]
far = Spot(29, 0)
class Key:
    def __init__(self, n): self.n = n
    def __hash__(self): return 1
    def __eq__(self, other): return self.n == other.n
keys = [Key(n) for n in range(30)]
table, few = {key: 1 for key in keys}, [Key(n) for n in range(10, 20)]
text, numbers = "~^" * 30, list(range(500))
def draw(): pass
def update():
"""


@pytest.mark.parametrize("board", board_names())
def test_each_slow_line_is_shown_with_its_cause_and_what_to_write(make_project, board, capsys):
    game = load_game(make_project(MAIN + "".join(f"    {line}\n" for line in SLOW)))
    profile = profile_game(game, 8, board=board)
    rows = as_json(profile)["slow_lines"]
    found = {row["source"]: row["causes"][0]["cause"] for row in rows}
    assert found == {line: cause for line, cause in SLOW.items() if cause}
    print_report(profile)
    report = capsys.readouterr().out
    assert rows[0]["source"] in report
    assert f"{rows[0]['causes'][0]['cause'].capitalize()}: " in report.partition("What to write")[2]
