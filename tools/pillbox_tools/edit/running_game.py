"""The game beside the editor, run as `pillbox run --watch` runs it."""

from contextlib import suppress
from pathlib import Path

from pillbox_base.board import DEFAULT_BOARD, DEFAULT_PANEL
from pillbox_base.errors import PillboxError
from pillbox_emulator.window.exchange import Link
from pillbox_tools.run.live import Live
from pillbox_tools.run.options import Options
from pillbox_tools.run.trust import Trust
from pillbox_tools.run.watcher import Watcher, try_build


class RunningGame:
    def __init__(self, project: Path, link: Link) -> None:
        self._link = link
        options = Options(game=str(project), board=DEFAULT_BOARD, panel=DEFAULT_PANEL, watch=True)
        build = try_build(project)
        self._watcher = Watcher(str(project), build)
        self._live: Live | None = Live(build, options, Trust(None, None), link)
        self._live.start()
        self._watcher.start(self._live.reload)

    def look_after(self) -> None:
        """If the console cannot go on, the editor still does."""
        if self._live and self._link.finished:
            live, self._live = self._live, None
            try:
                live.stop()
            except Exception as error:
                self._link.problem = f"{error}\nOpen the editor again to run the game."
        elif self._live:
            self._live.unstick()

    def close(self) -> None:
        self._watcher.stop()
        if self._live:
            with suppress(PillboxError):
                self._live.stop()
