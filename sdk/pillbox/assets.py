"""The files of a game's `assets/` folder, as `pillbox build` converted them.

A name is the path below `assets/`, such as `"hero"` or `"levels/cave"`. Loading reads the card,
so load once, at the top of a module or in `enter()`, and never in `draw()`.
"""

import io

from pillbox import screen, sound
from pillbox._arguments import Kind, check

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import IO, Any, TypeVar

    _Asset = TypeVar("_Asset", screen.Sprite, screen.TileMap, screen.Font, sound.Tune)


_NAME = Kind("a name below assets/, such as 'hero'", str)
_MODE = Kind("'rb' or 'r'", str, lambda mode: mode in ("rb", "r", "rt"))


def _open(folder: bytes, name: str, extension: bytes, mode: str) -> "Any":
    if not isinstance(name, str):
        check(_NAME, "name", name)
    # Joined as bytes, since MicroPython searches all its names for each new str. Lowered as bytes,
    # so that CPython too leaves accented letters alone.
    path = folder + name.encode().lower() + extension
    try:
        return io.open(path.decode(), mode)  # noqa: UP020
    except OSError as error:
        if error.errno == 2:
            raise OSError("this ROM has no " + folder[5:].decode() + name + extension.decode())
        raise


def _load(kind: "type[_Asset]", name: str, extension: bytes) -> "_Asset":
    with _open(b"/rom/assets/", name, extension, "rb") as file:
        return kind.read(file)


def sprite(name: str) -> "screen.Sprite":
    """Load a picture or text art, named without its extension.

    The sprite has `width`, `height` and `frames`. Each call takes new memory.

    Example:
        hero = assets.sprite("hero")
        print(hero.width, hero.height, hero.frames)
    """
    return _load(screen.Sprite, name, b".sprite")


def tilemap(name: str) -> "screen.TileMap":
    """Load a Tiled map or a text map. Each call gives a fresh copy, without earlier `set` calls.

    Example:
        level = assets.tilemap("level")

        def draw():
            screen.clear()
            screen.tilemap(level, 0, 0)
    """
    return _load(screen.TileMap, name, b".map")


def font(name: str) -> "screen.Font":
    """Load a BDF, TrueType or text-art font, for the `font` argument of `screen.text`.

    Example:
        big = assets.font("big")

        def draw():
            screen.clear()
            screen.text("HI", 4, 4, font=big)
    """
    return _load(screen.Font, name, b".font")


def tune(name: str) -> "sound.Tune":
    """Load a `.tune`, MIDI, RTTTL or WAV file, for `sound.play_music` or `sound.play_effect`.

    Example:
        sound.play_music(assets.tune("theme"))
    """
    return _load(sound.Tune, name, b".tune")


def open(name: str, mode: str = "rb") -> "IO[Any]":
    """Open any other file, named with its extension. It gives bytes, or text with mode `"r"`.

    The file stays on the card and is read in pieces, so it may be far larger than the heap.
    It has `read`, `readinto`, `readline`, `seek` and `tell`, and yields its lines to `for`.

    Example:
        with assets.open("words.txt", "r") as words:
            print(words.readline().strip())
    """
    check(_MODE, "mode", mode)
    file: IO[Any] = _open(b"/rom/raw-data/", name, b"", mode)
    return file
