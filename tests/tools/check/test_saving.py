"""`pillbox check` ends with Quit, and starts again from that save."""

from itertools import islice

import pytest

from pillbox_tools.check.findings import Clause, Outcome
from pillbox_tools.check.verdict import check_game
from pillbox_tools.rom import load_game

GAME = """
from pillbox import saved
{start}
def keep(): {keep}
def update(): pass
def draw(): pass
"""


@pytest.fixture(autouse=True)
def quick_card(monkeypatch):
    monkeypatch.setattr("pillbox_emulator.devices.card.WRITE_NS", 50_000)


def findings(project, replay=None):
    frames = replay.length if replay else 5
    every = check_game(load_game(project), replay, frames, boards=["h743"])
    up_to_saving = islice(every, 4)  # the later clauses would each play it again
    return {finding.clause: finding for finding in up_to_saving}


def test_a_level_of_several_kilobytes_is_saved_and_loaded(make_project):
    start = "seen = saved.get('seen', [[x, y] for x in range(40) for y in range(24)])"
    finding = findings(make_project(GAME.format(start=start, keep="saved.put(seen=seen)")))
    assert finding[Clause.SAVING].outcome is Outcome.PASSED
    assert "plays on from that for 60 frames" in finding[Clause.SAVING].text


@pytest.mark.parametrize(
    ("start", "keep", "words"),
    [
        ("", "saved.put(seen=['x' * 999] * 70)", 'Largest is "seen"'),
        ("x, y = saved.get('at', (0, 0))", "saved.put(at=7)", "started again with its save"),
        (
            "import gc; hoard = bytearray(gc.mem_free() - 50_000)",
            "saved.put(a=['x' * 999] * 60)",
            "save: Out of memory",
        ),
    ],
)
def test_it_fails_with_a_replay_that_fails_again(make_project, start, keep, words):
    project = make_project(GAME.format(start=start, keep=keep))
    (failure,) = (finding for finding in findings(project).values() if finding.failed)
    assert failure.clause is Clause.SAVING and words in failure.text
    assert any(finding.failed for finding in findings(project, failure.replay).values())
