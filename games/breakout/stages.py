"""Makes each scene for `lazy.switch`, so that the title starts soon and play has room to save."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pillbox.scene import Scene
    from play import Play


def title(level: int) -> "Scene":
    from title import Title

    return Title(level)


def game(level: int) -> "Scene":
    from play import Play

    return Play(level)


def ending(played: "Play") -> "Scene":
    from ending import Ending

    return Ending(played)
