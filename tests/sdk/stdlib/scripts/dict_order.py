# ruff: noqa
# fmt: off
import json
from io import StringIO

MENU = {"Start": 1, "Options": 2, "Credits": 3, "Quit": 4}
ROOMS = {
    "hall": {"exits": {("north"): ("cave"),  # a comment: with a colon
                       "east": "yard", "down": "well", "south": "gate",}},
}

class Hero:
    def __init__(self, skills):
        self.bag = {}
        self.skills = skills
    def take(self, thing):
        self.bag[thing] = self.bag.get(thing, 0) + 1
    @property
    def shown(self):
        return{"hp": 1, "gold": 2, "luck": 3, "armour": 4}

def listed(table, *, joiner=" "):
    return joiner.join(table)

def shop():
    yield dict(sword=1, axe=2, bow=3, club=4)

hero = Hero(skills=dict(zip(["swim", "jump", "climb", "hide"], range(4))))
for thing in ("rope", "key", "lamp", "apple", "key"):
    hero.take(thing)
del hero.bag["rope"]
hero.take("rope")
room = ROOMS.get("hall")
print(list(MENU), [f"{a}:{b}" for a, b in room["exits"].items()], listed(hero.bag), *hero.skills)
print(list(hero.shown.values()), [list(stock) for stock in shop()], max({"b": 1, "z": 1, "a": 1}, key=len))
print(list({n: n for n in (50, 3, 20, 1)}), list(dict.fromkeys("zebra")), list(MENU | {"Back": 0, "Again": 0}))
levels = []
levels.append({"wood": 1, "stone": 2, "iron": 3, "gold": 4})
for number, level in enumerate(levels):
    print(list(level.copy()), level.popitem())
print(list({**MENU, "Help": 5, **{"z": 1, "a": 2, "m": 3}}), next(iter(MENU)), f"{list({'z': 1, 'a': 2, 'm': 3})}")

recipe = {"key": 2, "apple": 1, "rope": 1, "lamp": 1}
print(hero.bag == recipe, recipe != hero.bag, [hero.bag] == [recipe], list(recipe), hero.bag == {})
known = [{}, hero.bag]
print(recipe in known, known.index(recipe), {"key": 1} not in known, known.remove(recipe), known)
print(isinstance(MENU, dict), json.dumps(MENU), (lambda **named: len(named))(**MENU), "%(Quit)d" % MENU)

text = r'{"zone": {"west": [1, {}], "a\"{b}:\\": null, "east": [[], {"z": 1, "a": 2}], "in": {}}}'
for data in (json.loads(text), json.load(StringIO(text)), json.loads(text.encode())):
    print(list(data["zone"]), json.dumps(data))
