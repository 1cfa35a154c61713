"""The game beside the editor, run as `pillbox run --watch` runs it."""

from contextlib import suppress
from pathlib import Path

from pillbox_base.board import DEFAULT_BOARD, DEFAULT_PANEL
from pillbox_base.errors import PillboxError
from pillbox_emulator.window.exchange import Exchange
from pillbox_tools.run.console_thread import ConsoleThread
from pillbox_tools.run.options import Options
from pillbox_tools.run.trust import Trust
from pillbox_tools.run.watcher import Watcher, try_build


class RunningGame:
    def __init__(self, project: Path, exchange: Exchange) -> None:
        self._exchange = exchange
        options = Options(game=str(project), board=DEFAULT_BOARD, panel=DEFAULT_PANEL, watch=True)
        build = try_build(project)
        self._watcher = Watcher(str(project), build)
        self._console: ConsoleThread | None = ConsoleThread(
            build, options, Trust(None, None), exchange
        )
        self._console.start()
        self._watcher.start(self._console.reload)

    def update(self) -> None:
        """If the console cannot go on, the editor still does."""
        if self._console and self._console.has_ended:
            console, self._console = self._console, None
            try:
                console.stop()
            except Exception as error:
                problem = f"{error}\nOpen the editor again to run the game."
                self._exchange.publish(self._exchange.snapshot._replace(problem=problem))
        elif self._console:
            self._console.unstick()

    def close(self) -> None:
        self._watcher.stop()
        if self._console:
            with suppress(PillboxError):
                self._console.stop()
