"""The files of a game's `assets/` folder, as `pillbox build` converted them.

A name is the path below `assets/`, such as `"hero"` or `"levels/cave"`. Loading reads the card,
so load once, at the top of a module or in `enter()`, and never in `draw()`.
"""

import io

from pillbox import screen, sound

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import IO, Any


def _open(path: str, mode: str) -> "IO[Any]":
    try:
        # Lowered as bytes, so that CPython too leaves accented letters alone.
        return io.open((b"/rom/" + path.encode().lower()).decode(), mode)  # type: ignore[no-any-return]  # noqa: UP020
    except OSError as error:
        if error.errno == 2:
            raise OSError("this ROM has no " + path)
        raise


def _load(kind: "Any", name: str) -> "Any":
    return kind.read(_open("assets/" + name, "rb"))  # such a file needs no closing


def sprite(name: str) -> "screen.Sprite":
    """Load a picture or text art, named without its extension.

    The sprite has `width`, `height` and `frames`. Each call takes new memory.

    Example:
        hero = assets.sprite("hero")
        print(hero.width, hero.height, hero.frames)
    """
    return _load(screen.Sprite, name + ".sprite")  # type: ignore[no-any-return]


def tilemap(name: str) -> "screen.TileMap":
    """Load a Tiled map or a text map. Each call gives a fresh copy, without earlier `set` calls.

    Example:
        level = assets.tilemap("level")

        def draw():
            screen.clear()
            screen.tilemap(level, 0, 0)
    """
    return _load(screen.TileMap, name + ".map")  # type: ignore[no-any-return]


def font(name: str) -> "screen.Font":
    """Load a BDF, TrueType or text-art font, for the `font` argument of `screen.text`.

    Example:
        big = assets.font("big")

        def draw():
            screen.clear()
            screen.text("HI", 4, 4, font=big)
    """
    return _load(screen.Font, name + ".font")  # type: ignore[no-any-return]


def tune(name: str) -> "sound.Tune":
    """Load a MIDI, RTTTL or `.tune` file, for `sound.play_music` or `sound.play_effect`.

    Example:
        sound.play_music(assets.tune("theme"))
    """
    return _load(sound.Tune, name + ".tune")  # type: ignore[no-any-return]


def open(name: str, mode: str = "rb") -> "IO[Any]":
    """Open any other file, named with its extension. It gives bytes, or text with mode `"r"`.

    The file stays on the card and is read in pieces, so it may be far larger than the heap.
    It has `read`, `readinto`, `readline`, `seek` and `tell`, and yields its lines to `for`.

    Example:
        with assets.open("words.txt", "r") as words:
            print(words.readline().strip())
    """
    return _open("raw-data/" + name, mode)
