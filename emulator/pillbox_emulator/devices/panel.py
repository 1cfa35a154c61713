"""A display module, decoding the bytes on the bus as the real part would."""

import random

from pillbox_base.errors import DeviceFault, PillboxError
from pillbox_emulator.devices.clock import MILLISECOND, Clock
from pillbox_emulator.devices.controllers import MODULES, Module, pixel_volts
from pillbox_emulator.picture import BLANK, HEIGHT, WIDTH, Picture

_PAGES = HEIGHT // 8
_CONTRAST = 0x81
_RATIO, _POWER, _BIAS, _SOFTWARE_RESET = 0x20, 0x28, 0xA2, 0xE2  # the LCDs' commands
_POWER_UP_NS = 5 * MILLISECOND
_ADDRESSING, _COLUMN_RANGE, _PAGE_RANGE = 0x20, 0x21, 0x22  # the SSDs' commands
_HORIZONTAL, _VERTICAL, _BY_PAGE = range(3)

# Working modules put 1.4 to 1.65 V on a dark pixel. Where the picture is lost is a guess.
_BEST_VOLTS = 1.55
_BLANK_BELOW_VOLTS = 1.25  # on a pixel that is on
_BLACK_ABOVE_VOLTS = 1.7  # on a pixel that is off
_VOLTS_TO_LOSE_PICTURE = 0.4

_INVERT = bytes(255 - byte for byte in range(256))


class Panel:
    def __init__(self, name: str, clock: Clock) -> None:
        if name not in MODULES:
            raise PillboxError(f"There is no panel '{name}'. Choose from: {', '.join(MODULES)}.")
        self.name = name
        self.strict = True  # without it, what the part would not accept is ignored, as on a board
        self.resets = 0
        self._clock = clock
        self._selected = False
        self._data_mode = False
        self.fit(MODULES[name])

    def fit(self, module: Module) -> None:
        """Put this module on the wires, as it is at power-on."""
        self.module, self.controller = module, module.controller
        size = self.controller.pages * self.controller.columns
        self._ram = bytearray(random.Random(0).randbytes(size))
        self._in_reset_since: int | None = None
        self._ready_at: int | None = None
        self._reset_at = 0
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
                self._ready_at = now + self.controller.recovery_ns
                self._reset_at = now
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
        return self._on and self._powered

    @property
    def asleep(self) -> bool:
        """An LCD keeps its supply running unless all pixels are on as well."""
        return not self._on and (self._all_on or not self.controller.lcd)

    @property
    def contrast(self) -> int:
        return self.settings.get(_CONTRAST, 32 if self.controller.lcd else 128)

    @property
    def volts(self) -> tuple[float, float]:
        """What an LCD puts on a pixel that is on, and on one that is off."""
        bias = 7 if self.settings.get(_BIAS) else 9
        return pixel_volts(bias, self.settings.get(_RATIO, 4), self.contrast)

    @property
    def overdrive(self) -> float:
        """0 for the best picture. It fades away at about -1, and is all black at about 1."""
        return (self.volts[0] - _BEST_VOLTS) / _VOLTS_TO_LOSE_PICTURE if self.controller.lcd else 0

    @property
    def icons(self) -> list[int]:
        """The columns that are on in an LCD's 65th row, which some modules show."""
        row = self._ram[_PAGES * self.controller.columns :]
        return [column for column, byte in enumerate(row) if byte & 1]

    def picture(self) -> Picture:
        lcd = self.controller.lcd
        on_volts, off_volts = self.volts
        if not self.lit or (lcd and on_volts < _BLANK_BELOW_VOLTS):
            return BLANK
        if self._all_on or (lcd and off_volts > _BLACK_ABOVE_VOLTS):
            return Picture(BLANK.pages.translate(_INVERT))
        columns, module = self.controller.columns, self.module
        mirrored = self._columns_reversed != module.columns_reversed
        rows = []
        for page in range(_PAGES):
            row = self._ram[page * columns : (page + 1) * columns]
            rows.append((row[::-1] if mirrored else row)[module.offset : module.offset + WIDTH])
        pages = b"".join(rows)
        upside_down = self._rows_reversed != module.rows_reversed
        shift = (self._start_line - module.start_line) % HEIGHT
        if upside_down or shift:
            pages = _move_rows(pages, shift, upside_down)
        return Picture(pages.translate(_INVERT) if self._inverse else pages)

    @property
    def _powered(self) -> bool:
        supply = self.controller.supply
        return supply is None or self.settings.get(supply[0], 0) & supply[1] == supply[1]

    def _restore_defaults(self) -> None:
        self.settings: dict[int, int] = {}  # the latest value given to each setting command
        if self.controller.supply and self.controller.starts_powered:
            command, bits = self.controller.supply
            self.settings[command] = bits
        self._supply_started_at = 0
        self._on = self._all_on = self._inverse = False
        self._columns_reversed = self._rows_reversed = False
        self._page = self._column = self._start_line = 0
        self._addressing = _BY_PAGE
        self._column_range, self._page_range = (0, WIDTH - 1), (0, _PAGES - 1)
        self._unfinished: list[int] = []

    def _write(self, data: bytes) -> None:
        columns = self.controller.columns
        if self._unfinished:
            self._complain(f"pixels came where command {self._unfinished[0]:02X} needs an argument")
        if self._addressing != _BY_PAGE:
            self._write_in_ranges(data)
            return
        if self._column + len(data) > columns:
            self._complain("pixels were sent past the last column")
            data = data[: max(0, columns - self._column)]
        start = self._page * columns + self._column
        self._ram[start : start + len(data)] = data
        self._column += len(data)

    def _write_in_ranges(self, data: bytes) -> None:
        """Horizontal or vertical addressing: at the end of one range, the other moves on."""
        for byte in data:
            self._ram[self._page * WIDTH + self._column % WIDTH] = byte
            column, column_wrapped = _following(self._column, *self._column_range)
            page, page_wrapped = _following(self._page, *self._page_range)
            if self._addressing == _HORIZONTAL or page_wrapped:
                self._column = column
            if self._addressing == _VERTICAL or column_wrapped:
                self._page = page

    def _take(self, byte: int) -> None:
        if self._unfinished:
            self._take_argument(byte)
        elif byte < 0x10:
            self._column = self._column & 0xF0 | byte
        elif byte < 0x20:
            self._column = self._column & 0x0F | (byte & 0x0F) << 4
        elif 0xB0 <= byte < 0xB0 + self.controller.pages:
            self._page = byte & 0x0F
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
            if self._on:
                self._check_settled("the display was switched on")
        elif self.controller.commands.get(byte):
            self._unfinished.append(byte)
        elif byte in self.controller.commands:
            if self.controller.lcd:
                self._take_lcd_command(byte)
        elif byte != 0xE3:  # no operation
            self._complain(f"it has no command {byte:02X}")

    def _take_lcd_command(self, byte: int) -> None:
        if byte == _SOFTWARE_RESET:  # it leaves the display and its supply on
            self._page = self._column = self._start_line = 0
            self._rows_reversed = False
            self._reset_at = self._clock.now
            self.settings.pop(_CONTRAST, None)
            self.settings.pop(_RATIO, None)
        elif byte & 0xFE == _BIAS:
            self.settings[_BIAS] = byte & 1
        else:
            if byte & 0xF8 == _POWER and byte & 7:
                self._raise_supply()
            self.settings[byte & 0xF8] = byte & 7

    def _raise_supply(self) -> None:
        if _POWER in self.settings:
            self._check_settled("the next power step came")
        else:
            self._check_power_up()
        self._supply_started_at = self._clock.now

    def _check_settled(self, event: str) -> None:
        started = max(self._supply_started_at, self._reset_at)
        if self._clock.now < started + self.controller.supply_ns:
            self._complain(f"{event} before its supply had settled")

    def _check_power_up(self) -> None:
        if not self.settings.keys() >= {_BIAS, _RATIO, _CONTRAST}:
            self._complain("the supply was started before the bias, ratio and contrast were set")
        if self._clock.now > self._reset_at + _POWER_UP_NS:
            self._complain("the supply was started more than 5 ms after reset")

    def _take_argument(self, byte: int) -> None:
        self._unfinished.append(byte)
        command, *arguments = self._unfinished
        allowed = self.controller.commands[command]
        if len(arguments) < len(allowed):
            return
        self._unfinished.clear()
        if any(value not in values for value, values in zip(arguments, allowed, strict=True)):
            self._complain(f"command {command:02X} does not take {bytes(arguments).hex().upper()}")
        elif command == _ADDRESSING:
            self._addressing = byte
        elif command == _COLUMN_RANGE:
            self._column, self._column_range = arguments[0], (arguments[0], byte)
        elif command == _PAGE_RANGE:
            self._page, self._page_range = arguments[0], (arguments[0], byte)
        else:
            self.settings[command] = byte
            if self.controller.supply and command == self.controller.supply[0]:
                self._supply_started_at = self._clock.now

    def _complain(self, reason: str) -> None:
        if self.strict:
            raise DeviceFault(f"{self.name.upper()} panel: {reason}")


def _following(address: int, first: int, last: int) -> tuple[int, bool]:
    """The next address of a range, and whether it has gone round."""
    return (first, True) if address >= last else (address + 1, False)


def _move_rows(pages: bytes, shift: int, upside_down: bool) -> bytes:
    moved = bytearray(len(pages))
    for x in range(WIDTH):
        bits = f"{int.from_bytes(pages[x::WIDTH], 'little'):064b}"[::-1]
        bits = bits[shift:] + bits[:shift]
        moved[x::WIDTH] = int(bits if upside_down else bits[::-1], 2).to_bytes(_PAGES, "little")
    return bytes(moved)
