"""Makes each screen for `lazy.switch`, so that it takes heap only while it is shown."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pillbox.scene import Scene
    from run import Run


def title() -> "Scene":
    from title import Title

    return Title()


def lobby(label: "str | None" = None) -> "Scene":
    from lobby import Lobby

    return Lobby(label)


def setup() -> "Scene":
    from setup import Setup

    return Setup()


def scores() -> "Scene":
    from scores import Scores

    return Scores()


def about() -> "Scene":
    from about import About

    return About()


def play(run: "Run") -> "Scene":
    from play import Play

    return Play(run)


def ending(run: "Run") -> "Scene":
    from ending import Ending

    return Ending(run)
