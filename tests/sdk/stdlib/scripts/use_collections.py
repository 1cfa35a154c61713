# ruff: noqa
# fmt: off
import collections
import json
from collections import Counter, OrderedDict, defaultdict, deque, namedtuple

groups = defaultdict(list)
for word in "zebra apple zoo mango ant".split():
    groups[word[0]].append(word)
print(list(groups.items()), "q" in groups, groups.get("q"), len(groups), groups["q"], len(groups))
tally = defaultdict(int, {"a": 1}, b=2)
tally["c"] += 5
del tally["a"]
print(tally, tally == {"c": 5, "b": 2}, {"c": 5, "b": 2} == tally, tally != {}, tally.copy()["new"])
print(list(dict(tally).items()), json.dumps(tally), isinstance(tally, dict), bool(defaultdict(int)))
plain = {"z": 0}
plain.update(tally)
print(sorted(plain), tally.pop("b"), tally.setdefault("d", 1), sorted({**tally}), dict(tally)["c"], list(dict(Counter("zebra"))))
nested = defaultdict(lambda: defaultdict(int))
nested[1][2] += 3
print(nested[1][2])
attempt(lambda: defaultdict()["a"])

letters = Counter("mississippi")
print(letters, letters.most_common(2), letters["z"], "z" in letters, letters.total(), Counter())
letters.update("zz")
letters.update({"m": 2}, p=1)
letters.subtract("iiiii")
del letters["absent"], letters["z"]
print(letters, "".join(letters.elements()), +letters, list(letters), Counter(b=1, a=2))
a, b = Counter("aabc"), Counter("abbd")
print(a + b, a - b, a | b, a & b, a == Counter("cbaa"), a != b, Counter("ab") <= a, a >= b)
a += b
a["q"] += 1
a -= Counter("q")
print(a, Counter(a=0) == Counter(), a.copy() == a, max(a, key=a.get), sorted(a.values()))

snake = deque([(1, 1)])
snake.appendleft((2, 1))
snake.append((0, 1))
print(snake, snake[0], snake[-1], (1, 1) in snake, snake.pop(), snake.popleft(), len(snake), bool(deque()))
log = deque(maxlen=3)
log.extend(range(5))
print(log, log.maxlen, list(reversed(log)), log.index(3), log.count(9))
log.extendleft("ab")
for turn in (1, -2, 7, 0):
    log.rotate(turn)
    print(log)
attempt(lambda: log.insert(0, 1))
log.remove("a")
log.insert(1, "c")
log[0] = "first"
log.reverse()
del log[0]
log += [1]
print(log, log == log.copy(), log == list(log), log != deque())
log.clear()
attempt(log.popleft)
print(deque((), 2), namedtuple("P", "x, y")(1, y=2).x, collections.namedtuple("Q", ["a"])(1))
print("%d, %d%%" % namedtuple("P", "x y")(1, 2))
ranked = OrderedDict(z=1, a=2)
print(list(ranked), ranked == OrderedDict(a=2, z=1), ranked == {"a": 2, "z": 1})
