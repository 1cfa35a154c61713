"""Makes the replays and scenes.py again: `python -m games.stay_in.tests.record`."""

from pillbox_tools.testing import Playtest
from tests.games.recording import HARDEST_FRAMES, LOOK_FRAMES, first_success, keep, write_scenes

from .bot import EXPERT, start
from .stage import hazards, levels

DEMO_FRAMES = 540
DEMO_SCORE = 50  # the demo is the liveliest stretch in the second half of the way to this


def record(seed):
    """Returns the hardest and the demo stretch, or None if the bot dies too soon."""
    with Playtest("stay_in", seed=seed, draw=False) as console:
        console.step(LOOK_FRAMES)
        bot = start(console, EXPERT, seed)
        game, top = bot.game, bot.tuning.TOP_LEVEL
        liveliness = [0] * console.frame
        while game.score < DEMO_SCORE and not game.cause:
            kills = game.kills
            bot.step()
            liveliness.append(len(hazards(game)) + 200 * (game.kills - kills))
        bot.play(until=lambda: min(levels(game)) == top)
        hardest = range(console.frame, console.frame + HARDEST_FRAMES)
        bot.play(until=lambda: console.frame == hardest.stop)
        if game.cause:
            return None
        console.release()
        console.step_until(lambda: console.scene_name == "Ending")
        console.step(LOOK_FRAMES)

        starts = range(len(liveliness) // 2, len(liveliness) - DEMO_FRAMES, 30)
        first = max(starts, key=lambda at: sum(liveliness[at + 30 : at + DEMO_FRAMES - 30]))
        demo = range(first, first + DEMO_FRAMES)
        keep(console, "hardest")
        console.replay.truncate(demo.stop)
        keep(console, "demo")
        return hardest, (range(LOOK_FRAMES), demo)


if __name__ == "__main__":
    write_scenes("stay_in", *first_success(record))
