"""The window's controls as the console's thread knows them, from the messages that it has read."""

from collections import Counter

from pillbox_emulator.window.exchange import Button, Exchange, FastForward, Pause, Rewind, Step

_KEPT_CHANGES = 32  # of each button


class Inputs:
    def __init__(self, exchange: Exchange) -> None:
        self.paused = False
        self.fast_forward = False
        self._exchange = exchange
        self._rewind_held = self._rewind_tapped = False
        self._steps = 0
        self._held = 0
        self._given = 0  # the buttons that the console last saw
        self._unseen: Counter[int] = Counter()  # by button: presses and releases

    def read(self) -> None:
        for control in self._exchange.take_controls():
            match control:
                case Button(bit, down) if down != bool(self._held & bit):
                    self._held ^= bit
                    self._unseen[bit] += 1
                    if self._unseen[bit] > _KEPT_CHANGES:
                        self._unseen[bit] -= 2
                case Pause(on):
                    self.paused = on
                    if not on:
                        self._forget_taps()
                case Step():
                    self.paused = True
                    self._steps += 1
                case Rewind(on):
                    self._rewind_held = on
                    self._rewind_tapped |= on
                case FastForward(on):
                    self.fast_forward = on

    def take_buttons(self) -> int:
        """For the next frame. Each button changes at most once a frame, so no tap is lost."""
        for bit, count in self._unseen.items():
            if count:
                self._given ^= bit
                self._unseen[bit] -= 1
        return self._given

    def take_rewind(self) -> bool:
        tapped, self._rewind_tapped = self._rewind_tapped, False
        return tapped or self._rewind_held

    def take_step(self) -> bool:
        if not self._steps:
            return False
        self._steps -= 1
        return True

    def skip_taps(self) -> None:
        """Those that were made while nothing ran. What is held now stays held."""
        self.read()
        self._forget_taps()

    def _forget_taps(self) -> None:
        self._given = self._held
        self._unseen.clear()
