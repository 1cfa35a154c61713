# ruff: noqa
# fmt: off
from itertools import *
import itertools

for items in ("", "a", "abc", "abca"):
    for r in range(4):
        print(list(permutations(items, r)), list(combinations(items, r)))
        print(list(combinations_with_replacement(items, r)), list(product(items[:2], repeat=r)))
    print(list(permutations(items))[-1], list(pairwise(items)), list(islice(cycle(items), 5)))
    print(list(zip_longest(items, "xy", fillvalue="-")), list(accumulate(items)), list(product(items, "xy")))
for limits in ((0,), (2,), (None,), (1, 4), (1, None, 2), (None, 5, 3), (4, 2), (2, 99)):
    numbers = iter(range(7))
    print(list(islice(numbers, *limits)), list(numbers))
print(list(islice(count(5, -2), 3)), list(repeat("a", 2)), next(repeat(1)), list(zip_longest()))
print(list(chain("ab", [1])), list(itertools.chain.from_iterable(["ab", "c"])))
print(list(accumulate([3, 1, 4], max)), list(accumulate([1, 2], initial=10)), list(compress("abc", [1, 0, 1])))
small = lambda n: n < 3
print(list(takewhile(small, [1, 5, 2])), list(dropwhile(small, [1, 5, 2])))
print(list(filterfalse(small, [1, 5])), list(filterfalse(None, [0, 1])), list(starmap(pow, [(2, 3)])))
print([(key, list(group)) for key, group in groupby("aabAa")], list(groupby("")))
print([(key, len(list(group))) for key, group in groupby("aabAa", key=str.lower)])
attempt(lambda: list(islice("a", -1)))
attempt(lambda: list(combinations("a", -1)))
