"""The parts of the game that do not fit the heap together. Each is made by `lazy.switch`."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from looks import Look
    from pillbox.scene import Scene
    from play import Play
    from things import Thing


def title() -> "Scene":
    from intro import Title

    return Title()


def choice(breed: int) -> "Scene":
    from intro import Choice

    return Choice(breed)


def game(look: "Look") -> "Scene":
    from play import Play

    return Play(look)


def defeat(game: "Play", culprit: "Thing") -> "Scene":
    from defeat import Defeat

    return Defeat(game, culprit)


def naming(look: "Look", score: int, is_record: bool) -> "Scene":
    from ending import Naming

    return Naming(look, score, is_record)
