from pillbox_tools.testing import KEY1

MAIN = """
from pillbox import lazy

def make(count):
    from rooms.big import Big
    return Big(count, make)

lazy.switch(make, 1)
"""
BIG = """
from pillbox import buttons, lazy, shake, timers

print("loaded")
shake.visits = getattr(shake, "visits", 0) + 1  # the SDK's modules stay
BALLAST = [bytearray(9000) for _ in range(44)]  # two copies would not fit the chip's heap

class Big:
    def __init__(self, count, make):
        self.count, self.make = count, make
    def update(self):
        if buttons.pressed(buttons.KEY1):
            print(self.count, shake.visits, timers.Timer(len(BALLAST)).left)
            lazy.switch(self.make, self.count + 1)
    def draw(self):
        pass
"""


def test_a_scene_keeps_its_modules_and_is_freed_before_the_next_is_loaded(play, core):
    console = play({"main.py": MAIN, "rooms/__init__.py": "", "rooms/big.py": BIG}, core=core)
    for _ in range(3):
        console.step(frames=3)
        console.step(KEY1)
    assert console.output.splitlines() == [
        line for n in "123" for line in ("loaded", f"{n} {n} 44")
    ]
