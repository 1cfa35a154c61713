# ruff: noqa
# fmt: off
import collections
import copy
import json
from collections import Counter, OrderedDict, defaultdict
from dataclasses import asdict, dataclass, field

ways = {"north": 1, "east": 2, "south": 3, "west": 4}
print(ways, str(ways), f"{ways}", "%s" % [ways], type(ways), type(ways).__name__, {}, bool({}))
print(type(ways) is dict, type(ways) == dict, isinstance(ways, dict), isinstance(ways, (list, dict)))
print({dict: "table", list: "row"}[type(ways)], ways.__class__ is dict, type(ways) in (list, dict))
print(ways == {"west": 4, "south": 3, "east": 2, "north": 1}, ways != dict(ways), ways == [], {} == {})
print([ways] == [dict(reversed(ways.items()))], {1: {2: 3}} == {1.0: {2: 4}}, ways in [{}, ways.copy()])
print({1: "a", 1.0: "b", True: "c"}, {None: 0, (): 1, 0.5: 2, b"x": 3, 2**40: 4}[2**40])
print(dict(zip("zyx", range(3))), dict(z=1, y=2, a=3), dict([("b", 1)], a=2), dict(**ways))
print(dict.fromkeys("cab"), dict.fromkeys(ways, 0), {n: -n for n in (9, 3, 7)}, list(map(dict, [ways])))
print({**ways, "up": 5, **{"north": 0}}, ways | {"down": 6}, {(1): (2), (3): [4]})
print({0: 0, 9: 1, 8: 2, 7: 3, 6: 4, 5: 5, 4: 6, 3: 7, 2: 8, 1: 9, 19: 0, 18: 1, 17: 2, 16: 3, 15: 4})

table = same = ways.copy()
table |= {"east": 0, "in": 7}
table |= [("out", 8)]
del table["north"]
table["north"] = table.pop("south")
print(same, table.popitem(), table.setdefault("east", 9), table.setdefault("x"), table.pop("no", 0))
table.update(Counter("abb"), z=1)
print(table, list(reversed(table)), list(reversed(table.values())), next(iter(table)), len(table))
for wrong in (
    lambda: table["no"],
    lambda: table.pop("no"),
    lambda: {}.popitem(),
    lambda: table[[]],
    lambda: {(1, []): 0},
    lambda: hash(table),
    lambda: table.get(),
    lambda: table | [1],
    lambda: table + table,
    lambda: table < table,
    lambda: dict([(1, 2, 3)]),
    lambda: dict(1),
    lambda: dict({}, {}),
    lambda: {**[1]},
):
    attempt(wrong)

keys, items, values = ways.keys(), ways.items(), ways.values()
ways["up"] = 5
print(keys, items, values, len(keys), len(items), len(values), bool({}.keys()), 5 in values)
print("up" in keys, ("up", 5) in items, ("up", 4) in items, 1 in items, sum(values), max(items))
print(sorted(keys & {"up", "no"}), sorted({"up", "no"} - keys), sorted(keys - ["up"]), len(keys | {1}))
print(keys == set(ways), set(ways) == keys, keys == ways.copy().keys(), keys >= {"up"}, keys < {"up"})
print(sorted(keys ^ {"up", "a"}), items & {("up", 5)}, keys.isdisjoint("ab"), keys != list(ways))

TEMPLATE = "%(north)d and %(up)03d%%"
print("%(east)s" % ways, TEMPLATE % ways, "{west}".format(**ways), TEMPLATE)
print(eval("north + up", {}, ways), type("Made", (), {"size": 3}).size)
scope = {"a": 1}
exec("b = a + 1", scope)
print(scope["b"], json.dumps(ways), json.loads('{"z": {"y": 1, "b": 2}, "a": {}}'))


def options(**given):
    print(given == {"a": 1}, {"a": 1} == given, type(given) is dict, isinstance(given, dict))
    print(given | {"z": 0, "b": 1}, {"z": 0} | given, len(given.keys()), given.keys() & {"a"})
    given.update(ways)
    print(sorted(given))


options(a=1)


class Bag(dict):
    def __init__(self, owner):
        self.owner = owner
        self["z"] = 0

    def __setitem__(self, key, value):
        dict.__setitem__(self, key, value + 1)


class Squares(dict[int, int]):
    def __missing__(self, key):
        return key * key


bag = alias = Bag("me")
bag["a"] = 1
bag |= {"m": 5}
print(bag, [bag], bag is alias, bag.owner, bag == {"a": 2, "m": 5, "z": 1}, bag != {}, dict(bag))
print(dict.get(ways, "up"), dict.get(bag, "a"), list(map(dict.copy, [ways])), Squares([(3, 0), (1, 0)]), Squares()[4], {0: 0} | bag, isinstance(bag, dict), {**bag})

queue = OrderedDict(z=1, y=2, a=3)
queue.move_to_end("z")
queue.move_to_end("a", last=False)
print(list(queue), queue == dict(y=2, z=1, a=3), queue == OrderedDict(y=2, z=1, a=3), queue != {})
print(queue.popitem(last=False), queue.popitem(), dict(queue), type(collections.OrderedDict()) is type(queue))
nested = defaultdict(dict)
nested["b"]["z"] = nested["b"]["a"] = 1
print(nested, [Counter("abb")], nested | {"a": {}}, -Counter(a=-1), Counter("a") < Counter("ab"))


@dataclass
class Chest:
    loot: dict = field(default_factory=dict)


chest = Chest()
chest.loot.update([("key", 1), ("gem", 2)])
twin = copy.deepcopy(chest)
twin.loot["axe"] = 3
print(chest, twin, chest == Chest({"gem": 2, "key": 1}), asdict(twin), type(asdict(twin)) is dict)
print(copy.copy(ways), copy.deepcopy(nested), type(ways)([(1, 2)])[1], type(ways)() == {})


class Spot:
    def __hash__(self):
        return hash((1, 2))

    def __eq__(self, other):
        return other == (1, 2)


print({(1, 2): "found"}[Spot()], hash(7), hash((1, 2)) == hash((1.0, 2)))
