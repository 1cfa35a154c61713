"""Converts MIDI, RTTTL and `.tune` files to the form that `pillbox.sound` plays."""

from pillbox._sound import notation
from pillbox._sound.score import Score
from pillbox_tools.rom.convert.melody import transpose
from pillbox_tools.rom.convert.rtttl import read_rtttl
from pillbox_tools.rom.convert.source import Source


def convert_tune(source: Source) -> dict[str, bytes]:
    score = _read(source)
    transpose(score, source.settings.get("transpose", 0))
    try:
        return {"": score.stored()}
    except ValueError as error:
        raise source.error(str(error)) from None


def _read(source: Source) -> Score:
    extension = source.path.suffix.lower()
    if extension in (".mid", ".midi"):
        from pillbox_tools.rom.convert.midi import arrange_midi  # mido is slow to load

        return arrange_midi(source)
    return read_notation(source) if extension == ".tune" else read_rtttl(source.path)


def read_notation(source: Source) -> Score:
    try:
        return notation.parse(source.text())
    except ValueError as error:
        line, _, reason = str(error).removeprefix("line ").partition(": ")
        raise source.error(reason, int(line)) from None
