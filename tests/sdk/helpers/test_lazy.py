from pillbox_tools.testing import KEY1

MAIN = """
from pillbox import lazy

def make(count):
    from rooms.big import Big
    return Big(count, make)

lazy.switch(make, 1)
"""
BIG = """
from pillbox import buttons, compiled, lazy

print("loaded")

@compiled
def double(number: int) -> int:
    return 2 * number

class Big:
    def __init__(self, count, make):
        self.count, self.make = count, make
        self.ballast = [bytearray(9000) for _ in range(44)]  # two would not fit the chip's heap
    def update(self):
        if buttons.pressed(buttons.KEY1):
            print(double(self.count))
            lazy.switch(self.make, self.count + 1)
    def draw(self):
        pass
"""


def test_a_scene_is_freed_before_the_next_is_made_and_its_module_stays(play, core):
    console = play({"main.py": MAIN, "rooms/__init__.py": "", "rooms/big.py": BIG}, core=core)
    for _ in range(3):
        console.step(frames=3)
        console.step(KEY1)
    assert console.output.split() == ["loaded", "2", "4", "6"]
