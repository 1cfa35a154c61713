"""The parts of the game that do not fit the heap together. Each is made by `lazy.switch`."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from looks import Look
    from pillbox.scene import Scene


def title() -> "Scene":
    from intro import Title

    return Title()


def choice(breed: int) -> "Scene":
    from intro import Choice

    return Choice(breed)


def game(look: "Look") -> "Scene":
    from play import Play

    return Play(look)


def naming(look: "Look", score: int, is_record: bool) -> "Scene":
    from ending import Naming

    return Naming(look, score, is_record)
