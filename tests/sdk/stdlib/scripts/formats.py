# ruff: noqa
# fmt: off
from collections import defaultdict, namedtuple
from enum import Enum, IntEnum

for x in 0.5, 1.5, 2.5, -0.5, 0.25, 0.35, 0.45, 0.125, 0.375, 2.675, 1.005, -1.115, 0.285, 12.0, 99.95, 1234.5, 5e-05:
    print(f"{x:.0f} {x:.1f} {x:+7.2f} {x:.4f}", "%.0f %5.1f%% %.2f" % (x, x, x), "%.1f" % x, round(x, 1), round(x, 2), round(x, -1), round(x))
    print(f"[{x:8}] [{x:<8}] {x:,} {x:,.1f} {x:010,.2f} {x:z.0f} {x:.{1}f} {x:{'*'}^{9}}")
print(f"{1 / 8:.0%} {0.375:.1%} {1:.0%} {12.0:.3} {123.0:.3} {1.26:.2} {1e10:.2e} {float('inf'):5,.1f} {3:.2f} {2**40:,.0f} {round(7, 1)}")

for n in 0, 7, -1234, 1234567, True:
    print(f"{n:_} {n:,} {n:05} {n:+d} {n:09,} {n:#_x} {n:#010b} {n:·>6} {n:=+8} {n:^5}|", format(n, "03"), format(n), format(n, "_b"))

class Way(Enum):
    UP = 1
class Rank(IntEnum):
    LOW = 2
hearts, point = "♥" * 2, namedtuple("Point", "x y")(0.25, 2)
print(f"[{hearts:<5}] [{hearts:^5.1}] [{'ab':>4}] [{'ab':5s}] [{'a'!r:>6}] {hearts!a} [{Way.UP:>8}] {Rank.LOW:03} {Rank.LOW:x} {Rank.LOW:.1f} {9829:c} [{None!s:>5}]")
print("{0.x} {0[1]:3} {name[k]!r:>4} {{}} {0.y:{w}}".format(point, name={"k": "v"}, w=3), "{a:4}|{b:.1f}".format(b=0.25, a=2.0))
print("{:4}|{:.1f}".format(*point), "{a}{b}".format_map(defaultdict(str, a=1)), "%.1f %d" % point, "%s %d" % point, f"{(n := 4):{(w := 3)}}")
attempt(lambda: format(1, "q"))
