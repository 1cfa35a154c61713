# ruff: noqa
# fmt: off
import operator
from functools import cache, cached_property, cmp_to_key, lru_cache, partial, reduce, total_ordering, wraps
from operator import attrgetter, itemgetter, methodcaller

print(reduce(operator.mul, [2, 3, 4]), reduce(operator.add, [], 5), reduce(operator.sub, [1], 5))
attempt(lambda: reduce(max, []))
show = partial(lambda a, b, c=0: (a, b, c), 1, c=2)
print(show(5), show(b=6, c=7), show.args)

@lru_cache(maxsize=2)
def noisy(n, extra=0):
    print("working", n)
    return n + extra

print([noisy(n) for n in (1, 2, 1, 3, 1, 2)], noisy(2, extra=1), noisy(2, extra=1))
noisy.cache_clear()
noisy(2)

@cache
def fib(n): return n if n < 2 else fib(n - 1) + fib(n - 2)

def doubled(function):
    @wraps(function)
    def wrapper(*args): return 2 * function(*args)
    return wrapper

class Map:
    size = 3
    @cached_property
    def area(self):
        print("measuring")
        return self.size ** 2
    @lru_cache
    def row(self, n):
        print("reading")
        return n * self.size

world = Map()
print([fib(n) for n in range(30)][-1], doubled(abs)(-2), world.area, world.area, world.row(2), world.row(2))

for name, compare in (("__lt__", operator.lt), ("__le__", operator.le), ("__gt__", operator.gt), ("__ge__", operator.ge)):
    class Rank:
        def __init__(self, n): self.n = n
        def __eq__(self, other): return self.n == other.n
    setattr(Rank, name, lambda a, b: compare(a.n, b.n))
    total_ordering(Rank)
    print([(a < b, a <= b, a > b, a >= b) for a, b in ((Rank(1), Rank(n)) for n in range(3))])

print(sorted(["ccc", "b", "a", "dd"], key=cmp_to_key(lambda a, b: len(b) - len(a))))
print(itemgetter(1)("ab"), itemgetter(1, 0)("ab"), attrgetter("size", "__class__.__name__")(world))
print(methodcaller("split", ",")("a,b"), operator.neg(1))
for name in "add sub mul truediv floordiv mod pow and_ or_ xor lt le eq ne ge gt".split():
    print([getattr(operator, name)(6, n) for n in (4, 6, 8)])
