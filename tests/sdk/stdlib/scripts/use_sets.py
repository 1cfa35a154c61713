# ruff: noqa
# fmt: off
import copy

a, b = {1, 2, 3}, {3, 4}
print(a, set(), {(1, 2)}, frozenset(), frozenset("a"), type(a), type(a) is set, f"{a - b - {1} }", bool(set()))
print(isinstance(a, set), isinstance(a, frozenset), isinstance(frozenset(), (set, frozenset)))
for made in (a | b, a & b, a - b, b - a, a ^ b, a.union([9]), a.intersection([3, 2])):
    print(sorted(made), type(made).__name__)
for made in (a.difference([1], b), a.symmetric_difference([3, 5]), {*a, 0}, set.union(a, b)):
    print(sorted(made), type(made).__name__)
print(a == {3, 2, 1}, a != b, a == frozenset(a), a == [1, 2, 3], a <= a, a < a, a > {1}, b >= a)
print(a.issubset(range(5)), a.issuperset([1]), a.isdisjoint(b), 2 in a, 2.0 in a, 7 not in a)
print(type(frozenset(a) | b).__name__, {frozenset(a): 1}[frozenset((3, 2, 1))], len({n % 3 for n in range(9)}))

same = c = a.copy()
c |= b
c -= {1}
c ^= {2, 7}
c &= {3, 7, 8}
c.add(0)
c.discard(5)
c.remove(3)
c.update([5], (6,))
print(sorted(same), sorted(a), c.pop() in (0, 5, 6, 7), len(c))
c.difference_update(c)
frozen = also = frozenset(b)
frozen |= a
print(c, len(frozen), len(also), copy.copy(a) == a, copy.deepcopy([a]) == [a])
for wrong in (
    lambda: c.pop(),
    lambda: c.remove(1),
    lambda: c.add([]),
    lambda: {a},
    lambda: a | [1],
    lambda: a[0],
    lambda: set(1),
    lambda: also.add(1),
    lambda: a + b,
):
    attempt(wrong)


class Team(set):
    def size(self):
        return len(self)


team = Team("aab")
team.add("c")
print(team.size(), sorted(team | {"d"}), team == set("abc"), set("abc") == team, "a" in team)
