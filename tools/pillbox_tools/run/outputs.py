"""The pictures and the sound that a run was asked to leave."""

from contextlib import ExitStack, suppress
from pathlib import Path

from pillbox_base.errors import PillboxError
from pillbox_base.files import replacing
from pillbox_emulator.picture import Picture
from pillbox_tools.output_files import Kind, check_output
from pillbox_tools.run.options import Options
from pillbox_tools.run.playthrough import Played, Playthrough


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

    @property
    def is_empty(self) -> bool:
        return self._shown is None

    def add(self, playthrough: Playthrough, played: Played) -> None:
        """After each frame."""
        if self._gif:
            self._gif.add(self._picture_of(playthrough), played.seconds)
        elif self._screenshot:
            self._picture_of(playthrough)
        if self._wav and played.sound is not None:
            self._wav.add(played.sound)

    def add_ending(self, playthrough: Playthrough) -> None:
        """Before it is closed."""
        self._picture_of(playthrough)
        if self._wav and (sound := playthrough.last_sound()) is not None:
            self._wav.add(sound)

    def close(self) -> None:
        if self._shown is None:  # nothing has run, so files that were there before are left alone
            with suppress(_NothingRan), self._files:
                raise _NothingRan
            return
        try:
            self._files.close()
        finally:
            if self._screenshot:
                with replacing(self._screenshot) as file:
                    self._shown.image().save(file, "PNG")

    def _picture_of(self, playthrough: Playthrough) -> Picture:
        # The reset after a game's exit blanks the panel, so its picture from before that stays.
        if self._shown is None or not playthrough.ended:
            self._shown = playthrough.console.picture()
        return self._shown


class _NothingRan(Exception):
    pass
