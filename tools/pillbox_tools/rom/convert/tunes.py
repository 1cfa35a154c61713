"""Converts MIDI, RTTTL and `.tune` files to the form that `pillbox.sound` plays."""

from pathlib import Path

from pillbox._sound import notation
from pillbox._sound.score import Score
from pillbox_base.errors import PillboxError
from pillbox_tools.rom.convert import melody
from pillbox_tools.rom.convert.source import FileError, Settings, Source

_MIDI = (".mid", ".midi")


def convert_tune(path: Path, settings: Settings) -> bytes:
    """The settings are `transpose` in semitones and, for MIDI, `track` and `channel`."""
    try:
        score = _read(path, settings)
        melody.transpose(score, _setting(settings, "transpose", -96, 96) or 0)
        return score.stored()
    except FileError:
        raise
    except (PillboxError, ValueError) as error:
        raise FileError(path, str(error)) from None


def _read(path: Path, settings: Settings) -> Score:
    extension = path.suffix.lower()
    if extension in _MIDI:
        from pillbox_tools.rom.convert.midi import read_midi

        track = _setting(settings, "track", 1, 65535)
        return melody.scored(read_midi(path, track, _setting(settings, "channel", 1, 16)))
    if extension != ".tune":
        from pillbox_tools.rom.convert.rtttl import read_rtttl

        return melody.scored(read_rtttl(path))
    return read_notation(Source(path))


def read_notation(source: Source) -> Score:
    try:
        return notation.parse(source.text())
    except ValueError as error:
        line, _, reason = str(error).removeprefix("line ").partition(": ")
        raise source.error(reason, int(line)) from None


def _setting(settings: Settings, key: str, least: int, most: int) -> int | None:
    value = settings.get(key)
    if value is not None and (type(value) is not int or not least <= value <= most):
        raise PillboxError(f"{key} must be a whole number from {least} to {most}, not {value!r}")
    return value
