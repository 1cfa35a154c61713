"""Prints findings, and keeps the replay of each failure."""

import textwrap
from pathlib import Path

from rich.console import Console
from rich.text import Text

from pillbox_base.board import DEFAULT_BOARD
from pillbox_base.errors import PillboxError
from pillbox_base.files import replacing
from pillbox_emulator.replay import Replay
from pillbox_tools.check.findings import Clause, Finding, Outcome
from pillbox_tools.terminal import command_line, encodable, printable

_STYLES = {
    Outcome.PASSED: "green",
    Outcome.FAILED: "bold red",
    Outcome.SKIPPED: "yellow",
    Outcome.NOTED: "yellow",
}
_MARGIN = " " * 6


class Report:
    """`game`, `board` and `trust` are as the user gave them, for the commands that it suggests."""

    def __init__(self, game: str, board: str | None, trust: bool, folder: Path) -> None:
        self.findings: list[Finding] = []
        self._game = game
        self._board = ["--board", board] if board else []
        self._trust = ["--trust"] if trust else []
        self._folder = folder
        self._terminal = Console(soft_wrap=True, highlight=False)

    @property
    def fit(self) -> bool:
        return not any(finding.failed for finding in self.findings)

    def add(self, finding: Finding, name: str = "") -> None:
        """`name` starts the file name of its replay."""
        self.findings.append(finding)
        text = finding.text
        if finding.replay:
            path = self._folder / f"{name}-{finding.clause.name.lower()}.replay"
            text += "\n" + self._keep(finding, finding.replay, path)
        outcome = Text(finding.outcome.value.ljust(len(_MARGIN)), _STYLES[finding.outcome])
        self._terminal.print(Text.assemble(outcome, (finding.clause.value, "bold")))
        self._say(textwrap.indent(text, _MARGIN))

    def conclude(self) -> None:
        failures = sum(finding.failed for finding in self.findings)
        if failures:
            verdict = f"FAILED: {self._game} is not fit for the console."
        else:
            verdict = f"PASSED: {self._game} is fit for the console."
            if skips := sum(finding.outcome is Outcome.SKIPPED for finding in self.findings):
                verdict += f" Checks skipped: {skips}."
        self._say(f"\n{verdict}", _STYLES[Outcome.FAILED if failures else Outcome.PASSED])

    def _keep(self, finding: Finding, replay: Replay, path: Path) -> str:
        try:
            replay.save(path)
            if finding.picture:
                with replacing(path.with_suffix(".png")) as file:
                    finding.picture.save(file, "PNG")
        except PillboxError as error:
            return f"Its replay could not be kept: {error}"
        given = [self._game, "--input", str(path)]
        look = (
            ["profile", *given]
            if finding.clause in (Clause.PACE, Clause.HEAP)
            else ["run", *given, "--core", "chip"]
        )
        if finding.board != DEFAULT_BOARD:
            look += ["--board", finding.board]
        again = ["check", *given, *self._board, "--frames", str(replay.length), *self._trust]
        lines = [f"Picture:      {path.with_suffix('.png')}"] if finding.picture else []
        lines.append(f"See it:       pillbox {command_line(look)}")
        lines.append(f"Check again:  pillbox {command_line(again)}")
        return "\n".join(lines)

    def _say(self, text: str, style: str = "") -> None:
        self._terminal.print(Text(encodable(printable(text), self._terminal.encoding), style))
