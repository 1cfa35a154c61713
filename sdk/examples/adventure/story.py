"""Who is on the island, what each says and wants, and how far the player has come."""

from dataclasses import asdict, dataclass, field
from enum import Enum

from pillbox import saved


class Item(Enum):
    BREAD = "Bread"
    FISH = "Fish"
    AXE = "Axe"
    KEY = "Key"
    OIL = "Oil"
    LANTERN = "Lantern"
    LENS = "Lens"


@dataclass(frozen=True)
class Part:
    """A person or a thing. In what it says, `|` starts a new page."""

    says: str
    hint: str = ""  # for a player who is stuck here
    wants: Item | None = None
    thanks: str = ""
    gives: Item | None = None
    afterwards: str = ""  # with nothing more to say, it leaves the map


# In an order that finishes the game.
CAST = {
    "baker": Part(
        "No ferry, no flour! This is my last loaf.|Take it to the fisher. He has had no supper.",
        hint="Something smells good in the big house.",
        gives=Item.BREAD,
        afterwards="The cat ran off to the woods with the key of my chest.",
    ),
    "fisher": Part(
        "Fish, fish, always fish. What I'd give for a crust!",
        hint="The fisher is hungry. He is on the shore, to the east.",
        wants=Item.BREAD,
        thanks="Still warm! Here, have the best of my catch.",
        gives=Item.FISH,
        afterwards="I saw crabs drag something shiny into the cave.",
    ),
    "axe": Part("Someone has left an axe here.", hint="Search the woods.", gives=Item.AXE),
    "log": Part(
        "A log blocks the path. Something mews behind it.",
        hint="An axe would clear that path in the woods.",
        wants=Item.AXE,
        thanks="Chop! The log splits, and so does the axe.",
    ),
    "cat": Part(
        "Mrrp. The cat is sitting on something, and will not move.",
        hint="What do cats like?",
        wants=Item.FISH,
        thanks="The cat pounces on it. There was a key under her!",
        gives=Item.KEY,
        afterwards="Purrrr.",
    ),
    "chest": Part(
        "The chest is locked.",
        hint="The key fits something in the bakery.",
        wants=Item.KEY,
        thanks="Click! It smells of olives.",
        gives=Item.OIL,
        afterwards="Only crumbs are left.",
    ),
    "keeper": Part(
        "The light is out, and the ferry is still at sea!|"
        "Crabs took the lens, and the oil is all gone.|"
        "Find me some oil, and I'll lend you my lantern.",
        hint="The keeper is waiting for oil.",
        wants=Item.OIL,
        thanks="Enough for the lamp, and a drop for this. Now find that lens!",
        gives=Item.LANTERN,
        afterwards="Hurry! The lens goes in the lamp, up in the tower.",
    ),
    "web": Part(
        "Thick webs close the cave. A flame would clear them.",
        hint="Take the lantern to the cave on the shore.",
        wants=Item.LANTERN,
        thanks="Whoosh! You hold the lantern high. Mind the crabs.",
    ),
    "lens": Part("The lens, without a scratch!", hint="Go deep into the cave.", gives=Item.LENS),
    "lamp": Part(
        "The great lamp is cold. Its lens is missing.",
        hint="Take the lens up the tower.",
        wants=Item.LENS,
        thanks="It fits! You light the wick...",
        afterwards="It shines.",
    ),
    "sign": Part("", afterwards="North: the woods.\nEast: the shore.\nHints: hold both keys"),
}


@dataclass
class Progress:
    place: str = "village"
    came_from: str = "start"
    bag: list[Item] = field(default_factory=list)
    done: list[str] = field(default_factory=lambda: ["sign"])  # keys of CAST
    shells: list[str] = field(default_factory=list)
    best: int = 0  # the most shells in a finished game. The launcher shows it
    seen_ending: bool = False

    @property
    def won(self) -> bool:
        return "lamp" in self.done

    def hint(self) -> str:
        hints = (part.hint for name, part in CAST.items() if name not in self.done)
        return next(hints, "You have done it!")

    def store(self) -> None:
        # A save holds plain data, so an item goes by its name.
        fields = asdict(self)
        fields["bag"] = [item.name for item in self.bag]
        saved.put(**fields)

    @staticmethod
    def load() -> "Progress":
        fields = {name: saved.get(name, first) for name, first in asdict(Progress()).items()}
        fields["bag"] = [Item[name] for name in fields["bag"]]
        return Progress(**fields)
