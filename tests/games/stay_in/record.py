"""Makes the replays and scenes.py again: `python -m tests.games.stay_in.record`."""

from itertools import count
from pathlib import Path

from pillbox_tools.testing import Playtest
from tests.games.stay_in.bot import EXPERT, start

HERE = Path(__file__).parent
TITLE_FRAMES = 60
HARDEST_FRAMES = 600
DEMO_FRAMES = 540
DEMO_SCORE = 50  # the demo is the liveliest stretch on the way to this


def record(seed):
    """Returns the hardest and the demo stretch, or None if the bot dies too soon."""
    with Playtest("stay_in", seed=seed, draw=False) as console:
        console.step(TITLE_FRAMES)
        bot = start(console, EXPERT, seed)
        game, top = bot.game, bot.tuning.TOP_LEVEL
        liveliness = [0] * console.frame
        while game.score < DEMO_SCORE and not game.cause:
            kills = game.kills
            bot.step()
            liveliness.append(sum(h.alive for h in game.hazards) + 200 * (game.kills - kills))
        bot.play(until=lambda: min(game.factors.levels) == top)
        hardest = range(console.frame, console.frame + HARDEST_FRAMES)
        bot.play(until=lambda: console.frame == hardest.stop)
        if game.cause:
            return None
        console.release()
        console.step_until(lambda: console.scene_name == "Ending")
        console.step(60)

        starts = range(TITLE_FRAMES, len(liveliness) - DEMO_FRAMES, 30)
        first = max(starts, key=lambda at: sum(liveliness[at + 30 : at + DEMO_FRAMES - 30]))
        demo = range(first, first + DEMO_FRAMES)
        console.replay.rom = None  # they stay good through changes to the art or the SDK
        console.replay.save(HERE / "hardest.replay")
        console.replay.truncate(demo.stop)
        console.replay.save(HERE / "demo.replay")
        return hardest, demo


def main():
    hardest, demo = next(filter(None, map(record, count(1))))
    (HERE / "scenes.py").write_text(
        '"""Stretches of the replays, in frames. Written by record.py."""\n\n'
        f"HARDEST = {hardest}\nDEMO = ({range(TITLE_FRAMES)}, {demo})\n",
        encoding="utf-8",
    )


if __name__ == "__main__":
    main()
