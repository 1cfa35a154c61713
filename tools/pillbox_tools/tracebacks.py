"""The console's tracebacks, as the terminal shows them: with their source, and the likely typo."""

import re
from collections.abc import Callable

from pillbox_base.rom import Rom
from pillbox_tools.game_code import GameCode

HEADING = "Traceback (most recent call last):"

_FAILED_SAVE = re.compile(r"Cannot save: (.+)\n")
_KEPT_OUTPUT = 4000  # characters
_LONGEST_WAIT = 4096  # characters
_UNFINISHED = re.compile(rf"{re.escape(HEADING)}(\n  File .*)*(\n.*)?\Z")
_WHOLE = re.compile(rf"{re.escape(HEADING)}\n((?:  File .*\n)++)(.*)")
_LOOP_CALLS = re.compile(r'(  File "(?:firmware|pillbox)/.*\n)++(?=  File )')
_PLACE = re.compile(r'  File "(.*)", line (\d{1,9})')


class Tracebacks:
    """Starts each traceback in the game's code, without the frame loop that called it."""

    def __init__(self, game: Rom | None) -> None:
        self.waiting = ""
        self._code = GameCode(game)

    def explain(self, printed: str) -> str:
        """The chip prints in pieces, so a traceback waits here until its last line has come."""
        text = self.waiting + printed
        unfinished = _UNFINISHED.search(text)
        end = unfinished.start() if unfinished and len(text) < _LONGEST_WAIT else len(text)
        self.waiting = text[end:]
        return _WHOLE.sub(self._explained, text[:end])

    def _explained(self, traceback: re.Match[str]) -> str:
        from pillbox_tools.typos import suggestion

        calls, error = traceback.groups()
        if loop := _LOOP_CALLS.match(calls):
            calls = calls[loop.end() :]
        lines, innermost = [HEADING], None
        for call in calls.splitlines():
            lines.append(call)
            place = _PLACE.match(call)
            if place and (source := self._code.line(place[1], int(place[2]))):
                lines.append(f"    {source}")
                innermost = place[1], int(place[2])
        if innermost and (question := suggestion(error, self._code, *innermost)):
            error += f".{question}"
        return "\n".join([*lines, error])


class Printed:
    """Keeps the end of what a console prints, where a crash leaves its traceback."""

    def __init__(self, game: Rom | None, pass_on: Callable[[str], None] | None = None) -> None:
        self._tracebacks = Tracebacks(game)
        self._pass_on = pass_on
        self._text = ""
        self.failed_save = ""  # why the console first could not save

    def add(self, printed: str) -> None:
        text = self._tracebacks.explain(printed)
        self._text = (self._text + text)[-_KEPT_OUTPUT:]
        if "\n" in text and not self.failed_save and (found := _FAILED_SAVE.search(self._text)):
            self.failed_save = found[1]
        if text and self._pass_on:
            self._pass_on(text)

    def flush(self) -> None:
        """Pass on what began like a traceback, and never became one."""
        if self._tracebacks.waiting and self._pass_on:
            self._pass_on(self._tracebacks.waiting)

    @property
    def last_error(self) -> str:
        """The latest traceback, without its heading."""
        return self._text.rpartition(HEADING)[2].strip("\n")

    @property
    def ran_out_of_memory(self) -> bool:
        return "\nMemoryError" in f"\n{self.last_error}"
