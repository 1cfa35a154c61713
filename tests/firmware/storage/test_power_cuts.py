"""A sample of the cuts. benchmarks/power_cuts.py makes them all."""

import pytest

from tests.support import power_cuts


@pytest.mark.parametrize(
    ("name", "kind"),
    [
        ("later save", "fat32"),
        ("growing save", "fat16"),
        pytest.param("growing to 64,000", "fat32", marks=pytest.mark.slow),
        ("settings change", "fat16"),
    ],
)
def test_later_saves_survive_any_damage_to_the_block_being_written(tmp_path, board, name, kind):
    scenario = power_cuts.Scenario(name, kind, tmp_path, board)
    assert not any(shared for _, _, shared in scenario.writes)
    assert scenario.cut(0, power_cuts.split_midway) == ""
    assert scenario.cut(len(scenario.writes) - 1, power_cuts.noise) == ""


@pytest.mark.parametrize("board", ["blackpill", pytest.param("h743", marks=pytest.mark.slow)])
def test_first_save_survives_torn_directory_and_fat_blocks(tmp_path, board):
    scenario = power_cuts.Scenario("first save", "fat32", tmp_path, board)
    shared = [after for after, write in enumerate(scenario.writes) if write[2]]
    assert shared
    for after in shared:
        assert scenario.cut(after, power_cuts.split_midway) == "", after


def test_the_old_save_survives_a_torn_entry_of_the_large_file(tmp_path):
    scenario = power_cuts.Scenario("first large save", "fat16", tmp_path)
    last_shared = max(after for after, write in enumerate(scenario.writes) if write[2])
    assert scenario.cut(last_shared, power_cuts.split_midway) == ""


def test_torn_entry_that_points_into_another_file_is_not_written_through(tmp_path):
    scenario = power_cuts.Scenario("first save", "fat16", tmp_path)
    _, directory, _ = scenario.writes[0]
    entry = directory.index(b"GAME-0")
    assert scenario.cut(0, power_cuts.split_at(entry + 12)) == ""  # a stale cluster and size
    assert scenario.cut(0, power_cuts.split_at(entry + 28)) == ""  # no cluster, and a stale size


def test_the_judge_notices_a_lost_directory_block(tmp_path):
    scenario = power_cuts.Scenario("first save", "fat16", tmp_path)
    assert scenario.cut(0, power_cuts.erased) == "the cut damaged another file"


def test_a_crash_is_logged_without_a_write_to_any_shared_block(tmp_path, board):
    scenario = power_cuts.LogScenario(True, "fat16", tmp_path, board)
    assert [shared for _, _, shared in scenario.writes] == [False] * 3
    assert scenario.cut(0, power_cuts.noise) == ""


def test_a_log_that_the_console_has_to_create_survives_a_torn_entry(tmp_path):
    scenario = power_cuts.LogScenario(False, "fat16", tmp_path)
    last_shared = max(after for after, write in enumerate(scenario.writes) if write[2])
    assert scenario.cut(last_shared, power_cuts.split_midway) == ""
