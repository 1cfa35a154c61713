"""Where a command may write: never over its own input, a game's file, or another kind of file."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Literal

from cyclopts import Parameter, Token

from pillbox_base.errors import PillboxError
from pillbox_base.files import check_writable

Kind = Literal["replay", "PNG", "GIF", "WAV", "profile"]

# A file of each kind is known by its suffix, or else by how it starts.
_KINDS = {
    "replay": (".replay", b"# A Pillbox replay"),
    "PNG": (".png", b"\x89PNG"),
    "GIF": (".gif", b"GIF8"),
    "WAV": (".wav", b"RIFF"),
    "profile": (".json", b'{"$schema": "https://www.speedscope'),
}


def _file(_: object, tokens: Sequence[Token]) -> Path:
    if _names_a_folder(typed := tokens[0].value):
        raise PillboxError(f"{typed}: cannot be written: it is a folder, not a file")
    return Path(typed)


def _file_or_folder(_: object, tokens: Sequence[Token]) -> Path:
    path = Path(tokens[0].value)
    if _names_a_folder(tokens[0].value):
        if path.is_file():
            raise PillboxError(f"{path} is a file, not a folder, so it was left alone")
        path.mkdir(parents=True, exist_ok=True)
    return path


def _names_a_folder(typed: str) -> bool:
    """A Path forgets the slash at its end, so this must be asked of the command line's own word."""
    return os.path.basename(typed) in ("", ".", "..")


OutputFile = Annotated[Path | None, Parameter(converter=_file)]
OutputFileOrFolder = Annotated[Path | None, Parameter(converter=_file_or_folder)]


def check_output(path: Path, kind: Kind, reading: Path | None = None) -> None:
    """Fails before a long run, and not after it. `reading` is the command's --input."""
    if path.is_file():
        if reading and reading.exists() and path.samefile(reading):
            raise PillboxError(f"{path} is also the --input, so it was left alone")
        if _is_an_asset(path.absolute()) or _is_an_asset(path.resolve()):
            raise PillboxError(f"{path} is one of a game's assets, so it was left alone")
        suffix, signature = _KINDS[kind]
        with path.open("rb") as file:
            start = file.read(len(signature))
        if path.resolve().suffix.lower() != suffix and start not in (signature, b""):
            raise PillboxError(f"{path} exists and is not a {kind} file, so it was left alone")
    check_writable(path)


def _is_an_asset(path: Path) -> bool:
    return any(
        folder.name.lower() == "assets" and (folder.parent / "rom.toml").is_file()
        for folder in path.parents
    )
