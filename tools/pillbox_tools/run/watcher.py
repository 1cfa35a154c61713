"""For --watch: builds the game again whenever one of its files is saved."""

import threading
from collections.abc import Callable
from pathlib import Path

from pillbox_base import paths
from pillbox_base.errors import PillboxError
from pillbox_base.rom import Rom
from pillbox_tools.rom import load_game

Build = Rom | str  # or else why it failed

_QUIET_MS = 40  # editors save in several steps
_LONGEST_WAIT_MS = 200


def try_build(game: str | Path) -> Build:
    try:
        return load_game(game)
    except (PillboxError, OSError) as error:
        return str(error)


def _source_of(game: str, build: Build) -> Path:
    if isinstance(build, Rom) and build.source_folder:
        return build.source_folder
    for path in (Path(game), paths.GAMES / game):
        if path.exists():
            return path
    raise PillboxError(build)


class Watcher:
    """Reports only builds that differ, so a card in the project restarts nothing."""

    def __init__(self, game: str, build: Build) -> None:
        self._game = game
        self._source = _source_of(game, build)
        self._build = build
        self._stop = threading.Event()

    def start(self, on_change: Callable[[Build], None]) -> None:
        self._thread = threading.Thread(target=self._watch, args=[on_change])
        self._thread.start()

    def stop(self) -> None:
        self._stop.set()
        self._thread.join()

    def _watch(self, on_change: Callable[[Build], None]) -> None:
        import watchfiles

        is_project = self._source.is_dir()
        batches = watchfiles.watch(
            self._source if is_project else self._source.parent,
            watch_filter=None,
            recursive=is_project,
            step=_QUIET_MS,
            debounce=_LONGEST_WAIT_MS,
            stop_event=self._stop,
            rust_timeout=_LONGEST_WAIT_MS,
            yield_on_timeout=True,
            ignore_permission_denied=True,
        )
        try:
            for count, changes in enumerate(batches):
                # The first look catches what was saved before the watching began.
                if (changes or count == 0) and (build := try_build(self._game)) != self._build:
                    self._build = build
                    on_change(build)
        except OSError as error:
            on_change(f"{self._source} cannot be watched: {error}")
