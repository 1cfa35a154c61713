# ruff: noqa
# fmt: off
import bisect, math, string
import heapq
import math as m
from math import gcd, sin

ladder = [1, 3, 3, 7]
for n in range(9):
    print(bisect.bisect(ladder, n), bisect.bisect_left(ladder, n), bisect.bisect_right(ladder, n, 1, 3))
names = ["a", "ccc"]
bisect.insort(names, "b", key=len)
bisect.insort_left(names, "z", key=len)
print(names, bisect.bisect_left(names, 3, key=len))

print(string.ascii_letters, string.hexdigits, string.octdigits, list(string.printable.encode()))
print(string.capwords("  the OLD  mill's"), string.capwords("a-b", "-"))

print(math.hypot(3, 4), m.hypot(-2), math.hypot(2, 3, 6), math.hypot(), math.dist((1, 1), [4, 5]), sin(0))
for a in range(-4, 9):
    print([(gcd(a, b), math.lcm(a, b)) for b in (-6, 0, 4)], gcd(a), math.lcm(a, 2, 3))
print(gcd(), math.lcm(), [math.isqrt(n) for n in range(27)], math.isqrt(10**30 - 1))
print([(math.comb(5, k), math.perm(5, k)) for k in range(8)], math.perm(4), math.prod([2, 3], start=2))
print(math.floor(math.pi), math.isclose(math.tau, 2 * math.pi))
attempt(lambda: math.isqrt(-1))
attempt(lambda: math.comb(-1, 1))
attempt(lambda: math.dist((1,), (1, 2)))

from abc import ABC, abstractmethod

class Scene(ABC):
    @abstractmethod
    def draw(self): return "base"

class Title(Scene):
    def draw(self): return super().draw() + "!"

print(Title().draw(), isinstance(Title(), Scene))

heap = [5, 1, 4, 1, 3]
heapq.heapify(heap)
print(heapq.heapreplace(heap, 9), heapq.heappushpop(heap, 0), heapq.heappushpop(heap, 2), sorted(heap))
names = ["bb", "a", "cc", "d", "ee"]
print(heapq.nlargest(2, names, key=len), heapq.nsmallest(3, names, len), heapq.nsmallest(0, names))
print([math.log10(10**n) for n in range(16)], [math.log2(2**n) for n in range(40)], math.log(8, 2))
print(math.log10(0.001), math.log2(0.125), int(math.log10(999)), round(100 * math.log(2)))
