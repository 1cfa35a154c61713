"""The files that a run leaves: those that were asked for, and the replay of a crash."""

import re
from contextlib import ExitStack, suppress
from datetime import datetime
from pathlib import Path

from pillbox_base import paths
from pillbox_base.board import DEFAULT_BOARD
from pillbox_base.errors import PillboxError
from pillbox_base.files import replacing
from pillbox_emulator.picture import Picture
from pillbox_tools.output_files import Kind, check_output
from pillbox_tools.rom import read_manifest
from pillbox_tools.run import cards
from pillbox_tools.run.options import Options
from pillbox_tools.run.playthrough import Played, Playthrough
from pillbox_tools.terminal import command_line

_KEPT_CRASHES = 20


class Outputs:
    """--gif, --wav and --screenshot. Closing completes them, however the run ended."""

    def __init__(self, options: Options) -> None:
        kinds: dict[Kind, Path | None] = {
            "replay": options.record,
            "PNG": options.screenshot,
            "GIF": options.gif,
            "WAV": options.wav,
        }
        asked = {kind: path for kind, path in kinds.items() if path}
        if len({path.resolve() for path in asked.values()}) < len(asked):
            raise PillboxError(
                "--record, --screenshot, --gif and --wav each need a file of its own."
            )
        for kind, path in asked.items():
            check_output(path, kind, reading=options.input)
        self._screenshot = options.screenshot
        self._shown: Picture | None = None
        self._exited = False
        with ExitStack() as files:
            self._gif = self._wav = None
            if options.gif:
                from pillbox_emulator.recording.gif import write_gif

                self._gif = files.enter_context(write_gif(options.gif))
            if options.wav:
                from pillbox_emulator.recording.sound import sample_rate
                from pillbox_emulator.recording.wav import write_wav

                rate = sample_rate(options.plays_jack)
                self._wav = files.enter_context(write_wav(options.wav, rate))
            self._files = files.pop_all()

    def add(self, playthrough: Playthrough, played: Played) -> None:
        # The reset after a game's exit blanks the panel, so its picture from before that stays.
        self._exited = playthrough.ended
        if (self._gif or self._screenshot) and not (self._exited and self._shown):
            self._shown = playthrough.console.picture()
        if self._gif and self._shown:
            self._gif.add(self._shown, played.seconds)
        if self._wav and played.sound is not None:
            self._wav.add(played.sound)

    def end_game(self, playthrough: Playthrough) -> None:
        if self._wav and (sound := playthrough.last_sound()) is not None:
            self._wav.add(sound)

    def close(self, last_picture: Picture | None) -> None:
        """Without a picture nothing has run, and files that were there before are left alone."""
        if last_picture is None:
            with suppress(_NothingRan), self._files:
                raise _NothingRan
            return
        if self._exited and self._shown:
            last_picture = self._shown
        try:
            self._files.close()
        finally:
            if self._screenshot:
                with replacing(self._screenshot) as file:
                    last_picture.image().save(file, "PNG")


class _NothingRan(Exception):
    pass


def leave_crash_replay(playthrough: Playthrough, game: str | None, options: Options) -> str:
    """Gives the sentence that says where it is."""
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
    command = ["pillbox", "run", game or "", "--input", str(path)]
    if game is None:
        command += ["--card", str(options.card or cards.users_card())]
    if options.core:
        command += ["--core", options.core]
    if options.board != DEFAULT_BOARD:
        command += ["--board", options.board]
    advice = _advice_on_save(playthrough, options)
    return f"This replay leads up to it:\n  {command_line(filter(None, command))}{advice}"


def _advice_on_save(playthrough: Playthrough, options: Options) -> str:
    """For a game that started from a save, which a new version may be unable to read."""
    from pillbox_tools.typos import is_mistake_in_a_name

    card = options.card or (None if options.headless else cards.users_card())
    if not (card and playthrough.game) or options.script:
        return ""
    if is_mistake_in_a_name(playthrough.last_error.rpartition("\n")[2]):
        return ""
    name = read_manifest(playthrough.game.data)["save"]
    if name not in (playthrough.recording.saves or {}):
        return ""
    command = command_line(["pillbox", "saves", "reset", name, "--card", str(card)])
    return f"\nIf it cannot read its old save, this erases that and keeps a copy:\n  {command}"
