"""Judges a stretch of a game's hardest.replay on the chip core."""

from statistics import median

from pillbox_tools.check.cores import has_doubles
from tests.support.catalog import dropped_draws

MOST_DRIFT = 200  # pixels. Pictures a second apart differ by about 1,000


def assert_keeps_time_and_matches_the_host(game, board, frames):
    chip, host = (game.play_hardest(core, board, frames) for core in ("chip", "host"))
    assert chip.trouble is None, chip.trouble
    assert len({chip.pictures[frame] for frame in frames}) > 30, "the replay is stale"
    assert dropped_draws(chip) == []
    drawn = set(frames) - chip.undrawn
    apart = {frame: pixels_apart(chip.picture(frame), host.picture(frame)) for frame in drawn}
    if has_doubles(board):
        assert sorted(filter(apart.get, drawn)) == []
    else:  # single floats put some things a pixel away
        assert median(apart.values()) < MOST_DRIFT, "the replay has drifted into another game"


def pixels_apart(one, other):
    return (int.from_bytes(one.pages) ^ int.from_bytes(other.pages)).bit_count()
