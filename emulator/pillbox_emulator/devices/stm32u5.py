"""The STM32U585 under MicroPython 1.28, whose port of it is young."""

from pillbox_base.board import pin_label
from pillbox_base.errors import DeviceFault
from pillbox_emulator.devices.stm32 import CORE_VREF, REFERENCE_MILLIVOLTS, Clocks, Stm32

_UNCACHED_CYCLES = 3.0
_FILES = range(0x0810_0000, 0x0820_0000)  # /flash
_HANGING_TIMERS = (6, 8, 15, 16, 17)

_MPU_CTRL, _MPU_RNR, _MPU_RBAR, _MPU_RLAR = range(0xE000ED94, 0xE000EDA4, 4)
_MPU_MAIR0 = 0xE000EDC0
_MPU_ON, _DEFAULT_MAP, _REGION_ON, _NOT_CACHED = 1, 4, 1, 0x44
_FLASH_ACR, _WAIT_STATES, _PREFETCH = 0x40022000, 4, 1 << 8
_ICACHE_CR, _CACHE_ON, _TWO_WAYS = 0x40030400, 1, 4
_ICACHE_SR, _INVALIDATED = 0x40030404, 2

_RCC_AHB2ENR1, _ADC_CLOCK_ON = 0x46020C8C, 1 << 10
_ADC_ISR, _REGULATOR_READY = 0x42028000, 1 << 12
_ADC_CR, _REGULATOR_ON, _POWERED_DOWN = 0x42028008, 1 << 28, 1 << 29
_ADC_PCSEL = 0x4202801C
_ADC_CCR, _REFERENCE_ON, _PRESCALER_SHIFT = 0x42028308, 1 << 22, 18
_GOOD_PRESCALERS, _PORTS_PRESCALER = range(3), 7  # the first keep the crystal's 25 MHz above 5
_REGULATOR_START_NS = 20_000
_UNCONNECTED_MILLIVOLTS = 60
_CHANNELS = {**{f"A{n}": 5 + n for n in range(8)}, "B0": 15, "B1": 16, "B2": 17}

_PWR_UCPDR, _PULL_DOWNS_OFF = 0x4602082C, 1
_DEAD_BATTERY_PINS = (("B14", "B15"), ("B5", "A15"))  # for USB-C: the first pulls the second down

_DAC_MCR, _BUS_SPEED, _BUS_OVER_80_MHZ = 0x4602183C, 3 << 14, 1 << 14

# The word that holds the reference's calibration, 14 bits at 3.0 V, in its middle two bytes.
_CALIBRATION = {0x0BFA07A4: 0xFF0000FF | 16383 * REFERENCE_MILLIVOLTS // 3000 << 8}

_AFTER_RESET = {
    **dict.fromkeys((_MPU_CTRL, _MPU_RNR, _MPU_RBAR, _MPU_RLAR, _MPU_MAIR0), 0),
    **dict.fromkeys((_RCC_AHB2ENR1, _ADC_PCSEL, _ADC_CCR, _DAC_MCR, _PWR_UCPDR), 0),
    _FLASH_ACR: _WAIT_STATES,
    _ICACHE_CR: _TWO_WAYS,
    _ICACHE_SR: _INVALIDATED,
    _ADC_CR: _POWERED_DOWN,
}


class Stm32U5(Stm32):
    CLOCKS_AT_RESET = Clocks(*[150_000_000] * 4)
    SPI_SOURCE_HZ = 150_000_000
    SOFT_SPI_INSTRUCTIONS = 203
    WIDE_TIMERS = (2, 3, 4, 5)
    TIMER_PINS = {  # noqa: RUF012
        2: ("A0 A5 A15", "A1 B3", "A2 B10", "A3"),
        3: ("A6 B4", "A7 B5", "B0", "B1"),
        4: ("B6", "B7", "B8", "B9"),
        5: ("A0", "A1", "A2", "A3"),
        15: ("A2 B14", "A3 B15"),
        16: ("A6 B8",),
        17: ("A7 B9",),
    }
    ADC_PINS = " ".join(_CHANNELS)
    BACKUP_ADDRESS = 0x46007D00
    DMA_LEFT = 0x40020398
    DMA_COUNTS_BYTES = True
    HAS_DATA_CACHE = False

    def reset(self) -> None:
        super().reset()
        self.spi[3].longest_transfer = 1022
        self._registers = dict(_AFTER_RESET)
        self._regulator_ready_at: int | None = None
        self._calibrated = True
        self._follow_pull_downs()
        self._follow_cache()

    def read_register(self, address: int) -> int:
        if address == _ADC_ISR:
            return _REGULATOR_READY if self._regulator_ready else 0
        if address in self._registers:
            return self._registers[address]
        return _CALIBRATION.get(address) or super().read_register(address)

    def write_register(self, address: int, value: int) -> None:
        registers = self._registers
        if address not in registers:
            super().write_register(address, value)
        elif address in (_ADC_CR, _ADC_PCSEL, _ADC_CCR):
            if registers[_RCC_AHB2ENR1] & _ADC_CLOCK_ON:
                self._write_converter(address, value)
        elif address == _PWR_UCPDR:
            registers[address] = value
            self._follow_pull_downs()
        elif address == _DAC_MCR:
            if self.dac.is_clocked and not self.dac.is_on:
                registers[address] = value
        else:
            registers[address] = value
            self._follow_cache()

    def check_timer_callback(self, number: int) -> None:
        super().check_timer_callback(number)
        if number in _HANGING_TIMERS:
            raise DeviceFault(f"On the STM32U585 a callback on timer {number} hangs the chip")

    def check_dac_start(self) -> None:
        if self._registers[_DAC_MCR] & _BUS_SPEED != _BUS_OVER_80_MHZ:
            raise DeviceFault("DAC: its bus runs above 80 MHz, and the port does not set HFSEL")

    def check_lightsleep(self) -> None:
        raise DeviceFault("On the STM32U585 lightsleep() wakes at 150 MHz on a voltage for 25")

    def set_freq(self, *hz: int) -> None:
        raise DeviceFault("On the STM32U585 machine.freq(n) sets a wrong clock")

    def bootloader(self) -> None:
        raise DeviceFault("On the STM32U585 machine.bootloader() is broken: use the BOOT0 button")

    def adc_open(self, source: int) -> None:
        super().adc_open(source)
        registers = self._registers
        self._calibrated = self._regulator_ready
        registers[_RCC_AHB2ENR1] |= _ADC_CLOCK_ON
        for value in (registers[_ADC_CR] & _REGULATOR_ON, _REGULATOR_ON):
            self._write_converter(_ADC_CR, value)
        registers[_ADC_CCR] = _PORTS_PRESCALER << _PRESCALER_SHIFT
        registers[_ADC_PCSEL] = 0

    def adc_read(self, source: int) -> int:
        selected, common = self._registers[_ADC_PCSEL], self._registers[_ADC_CCR]
        if source == CORE_VREF:
            connected = selected & 1 and common & _REFERENCE_ON
        else:
            connected = selected >> _CHANNELS[pin_label(source)] & 1
        if not connected:
            return self._convert_u16(_UNCONNECTED_MILLIVOLTS)
        if common >> _PRESCALER_SHIFT & 15 not in _GOOD_PRESCALERS:
            raise DeviceFault("ADC: its clock is out of its range")
        if not self._calibrated:
            raise DeviceFault("ADC: it was calibrated before its regulator was ready")
        return self._convert_u16(self._millivolts_at(source))

    def pyb_adc_read(self, pin: int) -> int:
        return self._convert(REFERENCE_MILLIVOLTS)  # whichever pin was asked for

    @property
    def _regulator_ready(self) -> bool:
        return self._regulator_ready_at is not None and self.clock.now >= self._regulator_ready_at

    def _write_converter(self, address: int, value: int) -> None:
        if address == _ADC_CR:
            if (value | self._registers[_ADC_CR]) & _POWERED_DOWN:
                value &= ~_REGULATOR_ON  # it must first leave power-down, in a write of its own
            if not value & _REGULATOR_ON:
                self._regulator_ready_at = None
            elif self._regulator_ready_at is None:
                self._regulator_ready_at = self.clock.now + _REGULATOR_START_NS
        self._registers[address] = value

    def _follow_pull_downs(self) -> None:
        pins, are_on = self.board.pins, not self._registers[_PWR_UCPDR] & _PULL_DOWNS_OFF
        for control, name in _DEAD_BATTERY_PINS:
            if control in pins and name in pins:
                self.gpio.couple(pins[control], pins[name], are_on)

    def _follow_cache(self) -> None:
        registers = self._registers
        if registers[_FLASH_ACR] & 15 < _WAIT_STATES:
            raise DeviceFault("FLASH_ACR: too few wait states for 150 MHz")
        if registers[_MPU_CTRL] & (_MPU_ON | _DEFAULT_MAP) == _MPU_ON:
            raise DeviceFault("MPU: without the default map, the next instruction faults")
        cached = registers[_ICACHE_CR] & _CACHE_ON
        if cached and not self._files_are_uncached():
            raise DeviceFault(
                "The cache is on before the MPU keeps /flash out of it, "
                "so reads after a write would be stale"
            )
        fast = cached and registers[_FLASH_ACR] & _PREFETCH
        cycles = self.board.chip["cycles_per_instruction"] if fast else _UNCACHED_CYCLES
        self._run_at(self.CLOCKS_AT_RESET, cycles)

    def _files_are_uncached(self) -> bool:
        """Only one of the MPU's regions is modelled. It must not take in MicroPython's own code."""
        registers = self._registers
        base, limit = registers[_MPU_RBAR], registers[_MPU_RLAR]
        attributes = registers[_MPU_MAIR0] >> 8 * (limit >> 1 & 7) & 0xFF
        enabled = bool(registers[_MPU_CTRL] & _MPU_ON and limit & _REGION_ON)
        covers = base & ~31 == _FILES.start and limit | 31 >= _FILES[-1]
        return enabled and covers and attributes == _NOT_CACHED
