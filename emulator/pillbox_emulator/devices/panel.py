"""A display controller and its glass, decoding the bytes on the bus as the real part would."""

import random

from pillbox_emulator.devices.clock import Clock
from pillbox_emulator.devices.controllers import CONTROLLERS, GLASSES, drive_volts
from pillbox_emulator.errors import DeviceFault, PillboxError
from pillbox_emulator.picture import BLANK, HEIGHT, WIDTH, Picture

_PAGES = HEIGHT // 8
_CONTRAST = 0x81
_RATIO, _POWER = 0x20, 0x28
_PAGE_MODE = 2
_DRIVE_TOLERANCE = 0.2  # a guess at how far off the voltage can be with a picture still visible
_INVERT = bytes(255 - byte for byte in range(256))


class Panel:
    def __init__(self, name: str, clock: Clock) -> None:
        if name not in GLASSES:
            raise PillboxError(f"There is no panel '{name}'. Choose from: {', '.join(GLASSES)}.")
        self.name = name
        self.glass = GLASSES[name]
        self.controller = CONTROLLERS[self.glass.controller]
        self.strict = True  # without it, what the part would not accept is ignored, as on a board
        self.resets = 0
        self._clock = clock
        self._ram = bytearray(random.Random(0).randbytes(_PAGES * self.controller.columns))
        self._selected = False
        self._data_mode = False
        self._in_reset_since: int | None = None
        self._ready_at: int | None = None
        self._restore_defaults()

    def set_cs(self, level: int) -> None:
        self._selected = not level

    def set_dc(self, level: int) -> None:
        self._data_mode = bool(level)

    def set_reset(self, level: int) -> None:
        now = self._clock.now
        if not level:
            self._in_reset_since, self._ready_at = now, None
            self._restore_defaults()
        elif self._in_reset_since is not None:
            if now - self._in_reset_since >= self.controller.reset_ns:
                self._ready_at = now + self.controller.reset_ns
                self.resets += 1
            self._in_reset_since = None

    def float_reset(self) -> None:
        """Nothing holds the reset line while the chip restarts, so the set-up cannot be trusted."""
        self._in_reset_since = self._ready_at = None
        self._restore_defaults()

    def exchange(self, data: bytes, hz: int) -> None:
        if not self._selected:
            self._complain("bytes were sent without chip select")
        elif self._ready_at is None:
            self._complain("bytes were sent without a long enough reset pulse before them")
        elif self._clock.now < self._ready_at:
            self._complain("bytes were sent too soon after reset")
        elif hz > self.controller.fastest_hz:
            self._complain(f"the clock is {hz} Hz, and may be {self.controller.fastest_hz} at most")
        elif self._data_mode:
            self._write(data)
        else:
            for byte in data:
                self._take(byte)

    @property
    def lit(self) -> bool:
        supply = self.controller.supply
        powered = supply is None or self.settings.get(supply[0], 0) & supply[1] == supply[1]
        return self._on and powered

    @property
    def asleep(self) -> bool:
        """An LCD keeps its supply running unless all pixels are on as well."""
        return not self._on and (self._all_on or not self.controller.lcd)

    @property
    def contrast(self) -> int:
        return self.settings.get(_CONTRAST, (self.controller.highest_contrast + 1) // 2)

    def picture(self) -> Picture:
        drive = self._drive()
        if not self.lit or drive < 1 - _DRIVE_TOLERANCE:
            return BLANK
        if self._all_on or drive > 1 + _DRIVE_TOLERANCE:
            return Picture(BLANK.pages.translate(_INVERT))
        columns, glass = self.controller.columns, self.glass
        mirrored = self._columns_reversed != glass.columns_reversed
        rows = []
        for page in range(_PAGES):
            row = self._ram[page * columns : (page + 1) * columns]
            rows.append((row[::-1] if mirrored else row)[glass.offset : glass.offset + WIDTH])
        pages = b"".join(rows)
        upside_down = self._rows_reversed != glass.rows_reversed
        shift = (self._start_line - glass.start_line) % HEIGHT
        if upside_down or shift:
            pages = _move_rows(pages, shift, upside_down)
        return Picture(pages.translate(_INVERT) if self._inverse else pages)

    def _drive(self) -> float:
        """1 is what the glass needs."""
        if not self.controller.lcd:
            return 1
        return drive_volts(self.settings.get(_RATIO, 4), self.contrast) / self.glass.volts

    def _restore_defaults(self) -> None:
        self._supply_settled_at = 0
        self.settings: dict[int, int] = {}  # the latest value given to each setting command
        self._on = self._all_on = self._inverse = False
        self._columns_reversed = self._rows_reversed = False
        self._page = self._column = self._start_line = 0
        self._unfinished: list[int] = []

    def _write(self, data: bytes) -> None:
        columns = self.controller.columns
        if self._unfinished:
            self._complain(f"pixels came where command {self._unfinished[0]:02X} needs an argument")
        if self._column + len(data) > columns:
            self._complain("pixels were sent past the last column")
            data = data[: max(0, columns - self._column)]
        start = self._page * columns + self._column
        self._ram[start : start + len(data)] = data
        self._column += len(data)

    def _take(self, byte: int) -> None:
        if self._unfinished:
            self._take_argument(byte)
        elif byte < 0x10:
            self._column = self._column & 0xF0 | byte
        elif byte < 0x20:
            self._column = self._column & 0x0F | (byte & 0x0F) << 4
        elif 0xB0 <= byte < 0xB0 + _PAGES:
            self._page = byte & 7
        elif 0x40 <= byte < 0x80:
            self._start_line = byte & 0x3F
        elif byte in (0xA0, 0xA1):
            self._columns_reversed = byte == 0xA1
        elif byte in (0xC0, 0xC8):
            self._rows_reversed = byte == 0xC8
        elif byte in (0xA4, 0xA5):
            self._all_on = byte == 0xA5
        elif byte in (0xA6, 0xA7):
            self._inverse = byte == 0xA7
        elif byte in (0xAE, 0xAF):
            self._on = byte == 0xAF
            if self._on and self._clock.now < self._supply_settled_at:
                self._complain("the display was switched on before its supply had settled")
        elif byte == _CONTRAST or self.controller.arguments.get(byte):
            self._unfinished.append(byte)
        elif byte in self.controller.arguments:
            self._take_own(byte)
        elif byte != 0xE3:  # no operation
            self._complain(f"it has no command {byte:02X}")

    def _take_own(self, byte: int) -> None:
        if byte == 0xE2:  # the software reset leaves the display and its supply on
            self._page = self._column = self._start_line = 0
            self._rows_reversed = False
            self.settings.pop(_CONTRAST, None)
            self.settings.pop(_RATIO, None)
        elif byte in (0xA2, 0xA3):
            self.settings[0xA2] = byte & 1
        elif self.controller.lcd:
            self.settings[byte & 0xF8] = byte & 7
            if byte & 0xF8 == _POWER:
                if self._clock.now < self._supply_settled_at:
                    self._complain("a stage of the supply was started before the last had settled")
                self._supply_settled_at = self._clock.now + self.controller.supply_ns

    def _take_argument(self, byte: int) -> None:
        command = self._unfinished[0]
        self._unfinished.append(byte)
        if len(self._unfinished) <= self.controller.arguments.get(command, 1):
            return
        self._unfinished.clear()
        if command == _CONTRAST and byte > self.controller.highest_contrast:
            self._complain(f"contrast {byte} is above {self.controller.highest_contrast}")
            byte &= self.controller.highest_contrast
        if command == 0x20 and byte != _PAGE_MODE:
            self._complain("only page addressing is modelled")
        self.settings[command] = byte

    def _complain(self, reason: str) -> None:
        if self.strict:
            raise DeviceFault(f"{self.name.upper()} panel: {reason}")


def _move_rows(pages: bytes, shift: int, upside_down: bool) -> bytes:
    moved = bytearray(len(pages))
    for x in range(WIDTH):
        bits = f"{int.from_bytes(pages[x::WIDTH], 'little'):064b}"[::-1]
        bits = bits[shift:] + bits[:shift]
        moved[x::WIDTH] = int(bits if upside_down else bits[::-1], 2).to_bytes(_PAGES, "little")
    return bytes(moved)
