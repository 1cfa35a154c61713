"""The real-time clock, which the port starts only when something first needs the date."""

from pillbox_emulator.devices.clock import SECOND, Clock

BACKUP_REGISTERS = 32
_CRYSTAL_READY = SECOND  # after power-on: the longest that the port waits


class Rtc:
    def __init__(self, clock: Clock) -> None:
        self.started = False  # only a loss of power stops it again
        self.backup = [0] * BACKUP_REGISTERS
        self._clock = clock

    def start(self) -> None:
        """At the port's worst: it waits for a slow crystal, and wipes the backup registers."""
        if not self.started:
            self.started = True
            self._clock.advance(max(_CRYSTAL_READY - self._clock.now, 0))
            self.backup[:] = [0] * BACKUP_REGISTERS
