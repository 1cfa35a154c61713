"""The replay that a crash leaves, and what the user is told about it."""

import re
from datetime import datetime
from pathlib import Path

from pillbox_base import paths
from pillbox_base.board import DEFAULT_BOARD
from pillbox_base.errors import PillboxError
from pillbox_tools.rom import read_manifest
from pillbox_tools.run import cards
from pillbox_tools.run.playthrough import Playthrough
from pillbox_tools.terminal import command_line

_KEPT_CRASHES = 20


def leave_crash_replay(playthrough: Playthrough) -> str:
    """Gives the sentence that says where it is."""
    options = playthrough.options
    name = Path(playthrough.game.file_name).stem if playthrough.game else "launcher"
    folder = paths.data_folder() / "crashes"
    path = (
        folder / f"{datetime.now():%Y%m%d-%H%M%S-%f}-{re.sub(r'[^A-Za-z0-9]+', '_', name)}.replay"
    )
    try:
        playthrough.recording.save(path)
        for old in sorted(folder.glob("[0-9]*-*-*-*.replay"))[:-_KEPT_CRASHES]:
            old.unlink(missing_ok=True)
    except (PillboxError, OSError) as error:
        return f"A replay of this could not be kept: {error}"
    command = ["pillbox", "run", options.game or "", "--input", str(path)]
    if options.game is None:
        command += ["--card", str(options.card or cards.users_card())]
    if options.core:
        command += ["--core", options.core]
    if options.board != DEFAULT_BOARD:
        command += ["--board", options.board]
    advice = _advice_on_save(playthrough)
    return f"This replay leads up to it:\n  {command_line(filter(None, command))}{advice}"


def _advice_on_save(playthrough: Playthrough) -> str:
    """For a game that started from a save, which a new version may be unable to read."""
    from pillbox_tools.typos import is_mistake_in_a_name

    options = playthrough.options
    card = options.card or (None if options.headless else cards.users_card())
    if not (card and playthrough.game) or options.script:
        return ""
    if is_mistake_in_a_name(playthrough.error_line):
        return ""
    name = read_manifest(playthrough.game.data)["save"]
    if name not in (playthrough.recording.saves or {}):
        return ""
    command = command_line(["pillbox", "saves", "reset", name, "--card", str(card)])
    return f"\nIf it cannot read its old save, this erases that and keeps a copy:\n  {command}"
