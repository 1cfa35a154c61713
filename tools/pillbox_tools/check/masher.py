"""Random input that gets through title screens and plays."""

import random
from collections.abc import Iterator

from pillbox_emulator.devices.buttons import DOWN, KEY1, KEY2, LEFT, RIGHT, UP

_ARROWS = (LEFT, RIGHT, UP, DOWN)
_STEERING = (0, *_ARROWS, LEFT, RIGHT, LEFT | UP, LEFT | DOWN, RIGHT | UP, RIGHT | DOWN)
_BORED_AFTER = 45  # frames of a picture that stands still


class Masher:
    """Keeps up one manner of play for a while, and then another.

    Both keys are never down for long enough to open the system menu.
    """

    def __init__(self, seed: int) -> None:
        self.allowed = LEFT | RIGHT | UP | DOWN | KEY1 | KEY2
        self._random = random.Random(seed)
        self._manner: Iterator[int] = iter(())
        self._still = 0

    def buttons(self, picture_changed: bool) -> int:
        """What to hold in the next frame."""
        self._still = 0 if picture_changed else self._still + 1
        if self._still == _BORED_AFTER:
            self._still, self._manner = 0, self._try_each()
        while (held := next(self._manner, None)) is None:
            manners = (self._steer, self._try_each, self._hammer, self._lean, self._rest)
            self._manner = self._random.choices(manners, (6, 4, 2, 1, 1))[0]()
        return held & self.allowed

    def _steer(self) -> Iterator[int]:
        for _ in range(4):
            arrows = self._random.choice(_STEERING)
            for _ in range(self._random.randint(1, 3)):
                key = KEY1 if self._random.random() < 0.6 else 0
                yield from self._hold(arrows | key, 12)
                yield from self._hold(arrows, 12)

    def _try_each(self) -> Iterator[int]:
        """Key 2 comes twice, as it often pauses."""
        taps = [(arrow,) for arrow in _ARROWS] + [(KEY1,), (KEY1,), (KEY2, KEY2)]
        for buttons in self._random.sample(taps, len(taps)):
            for button in buttons:
                yield from self._hold(button, 4)
                yield from self._hold(0, 6)

    def _hammer(self) -> Iterator[int]:
        for _ in range(15):
            yield from self._hold(self._random.getrandbits(6), 3)
        yield 0

    def _lean(self) -> Iterator[int]:
        return self._hold(self._random.choice(_STEERING) | self._random.choice((0, KEY1)), 240)

    def _rest(self) -> Iterator[int]:
        return self._hold(0, 120)

    def _hold(self, buttons: int, longest: int) -> Iterator[int]:
        return iter([buttons] * self._random.randint(1, longest))
