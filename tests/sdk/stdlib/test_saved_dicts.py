import json
import runpy
from itertools import combinations

from pillbox_base import paths
from pillbox_emulator.console import Console
from tests.support.budgets import probe_rom

LARGEST = """
from pillbox import saved
saved.put(run=[{"kind": "rat", "at": (7, 1), "hp": 3}] * 1590)
def update():
    run = saved.get("run", None)
    print(len(run), run[-1]["at"])
def draw(): pass
"""


def test_a_save_may_be_cut_into_chunks_anywhere():
    as_lists = runpy.run_path(str(paths.STDLIB / "_saved_dicts.py"))["_as_lists"]
    text = json.dumps({'z\\"': ["\\", "{:}"], "a": {"": '"'}}).encode()
    for first, second in combinations(range(len(text)), 2):
        lists = as_lists([text[:first], text[first:second], text[second:]])
        assert json.loads(lists) == [{}, 'z\\"', ["\\", "{:}"], "a", [{}, "", '"']]


def test_the_largest_save_of_dicts_loads_on_the_smaller_heap():
    with Console(probe_rom(LARGEST), core="chip", board="h743") as console:
        console.step()
        assert console.output == "1590 (7, 1)\n"
