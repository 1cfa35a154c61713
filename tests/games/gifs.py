"""`make gifs`, or `python -m tests.games.gifs [NAME ...]`, records docs/images/<name>.gif."""

import sys
from pathlib import Path

from pillbox_base import paths
from pillbox_emulator.recording.gif import write_gif
from tests.support.catalog import EXAMPLES, GAMES, Game

FOLDER = paths.ROOT / "docs" / "images"


def record(game: Game, path: Path) -> None:
    """A crash, or a replay that is too short for its stretches, leaves the old file."""
    replay = game.replay("demo")
    with game.subject().start("host", replay) as session, write_gif(path, scale=2) as gif:
        for frame in range(max(stretch.stop for stretch in game.demo)):
            if frame >= replay.length or not session.running:
                sys.exit(f"{game.name}: demo.replay ends before frame {frame}. {session.trouble}")
            session.step(replay.buttons_at(frame))
            if any(frame in stretch for stretch in game.demo):
                gif.add(session.console.picture())


if __name__ == "__main__":
    for game in map(Game, sys.argv[1:]) if sys.argv[1:] else GAMES + EXAMPLES:
        record(game, FOLDER / f"{game.name}.gif")
        print(f"Wrote docs/images/{game.name}.gif")
