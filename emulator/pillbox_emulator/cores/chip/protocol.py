"""What the C port and the PC agree on. The build turns this file into the port's protocol.h."""

import ctypes
from enum import IntEnum, auto

FLASH_START, FLASH_SIZE = 0x0800_0000, 1280 * 1024
# The H743's address, which leaves both boards' mailboxes outside, and room for the U585's heap.
RAM_START, RAM_SIZE = 0x2400_0000, 800 * 1024
# Unicorn's table of pages goes by an address's place in its megabyte, and a miss there calls
# Python. So the program's places follow RAM's, and the shared words' follow the heap's.
PROGRAM_START = FLASH_START + RAM_SIZE
# Memory that the real chip lacks, so that what the PC needs takes nothing from the console.
SHARED_START, SHARED_SIZE = 0x300B_B000, 196 * 1024
SCRATCH_START, SCRATCH_SIZE = SHARED_START + 1024, 32 * 1024
# The DAC's buffer as its DMA sees it. Above it is a stack for the PC's own calls.
BEHIND_CACHE_START = SCRATCH_START + SCRATCH_SIZE
TEXT_SIZE = 128


class Request(IntEnum):
    """Why the processor stopped. Each has a handler of the same name, in lower case."""

    IRQ_TAKE = auto()
    TICKS_MS = auto()
    TICKS_US = auto()
    TICKS_CPU = auto()
    WAIT_MS = auto()
    WAIT_US = auto()
    LIGHTSLEEP = auto()
    ALARM = auto()
    RTC_SECONDS = auto()
    RTC_SET = auto()
    RTC_WAKEUP = auto()
    ENTROPY = auto()
    FREQ_GET = auto()
    FREQ_SET = auto()
    BOOTLOADER = auto()
    REGISTER_READ = auto()
    REGISTER_WRITE = auto()
    PIN_FIND = auto()
    PIN_INIT = auto()
    PIN_READ = auto()
    PIN_WRITE = auto()
    PIN_IRQ = auto()
    ADC_OPEN = auto()
    ADC_READ = auto()
    PYB_ADC_OPEN = auto()
    PYB_ADC_READ = auto()
    ADC_ALL_OPEN = auto()
    ADC_ALL_READ_VREF = auto()
    DAC_OPEN = auto()
    DAC_INIT = auto()
    DAC_DEINIT = auto()
    DAC_WRITE = auto()
    DAC_WRITE_TIMED = auto()
    DAC_BUFFER_FREED = auto()
    SPI_OPEN = auto()
    SPI_INIT = auto()
    SPI_DEINIT = auto()
    SPI_TRANSFER = auto()
    SOFT_SPI_OPEN = auto()
    SOFT_SPI_PINS = auto()
    SOFT_SPI_INIT = auto()
    SOFT_SPI_TRANSFER = auto()
    TIMER_OPEN = auto()
    TIMER_DEINIT = auto()
    TIMER_GET = auto()
    TIMER_SET = auto()
    TIMER_IRQ = auto()
    CHANNEL_INIT = auto()
    DISK_BLOCKS = auto()
    DISK_READ = auto()
    DISK_WRITE = auto()
    FLASH_FORMAT = auto()
    HAS_ROMFS = auto()
    FINDS_BOOT_CARD = auto()
    SERIAL_ANY = auto()
    SERIAL_READ = auto()
    SERIAL_WAIT = auto()
    SERIAL_WRITE = auto()
    USB_CONNECTED = auto()
    FLOAT_FORMAT = auto()
    FLOAT_SHORTEST = auto()
    FLOAT_READ = auto()
    EVALUATED = auto()
    REPL = auto()
    SOFT_RESET = auto()
    HARD_RESET = auto()
    FATAL = auto()


class Outcome(IntEnum):
    """What a request's answer is. For an error, the message is in `text`."""

    INTEGER = 0
    FLOAT = auto()
    VALUE_ERROR = auto()
    OS_ERROR = auto()


class Irq(IntEnum):
    """What IRQ_TAKE answers. 0 to 15 are the pin lines."""

    TIMER_1 = 16  # and so on, to timer 17
    ALARM = 33
    KEYBOARD = auto()
    EVALUATE = auto()


class Disk(IntEnum):
    FLASH = 0
    CARD = auto()


class Setting(IntEnum):
    """What TIMER_GET and TIMER_SET reach."""

    FREQ = 0
    SOURCE_FREQ = auto()
    PRESCALER = auto()
    PERIOD = auto()
    COUNTER = auto()
    PULSE_WIDTH = auto()
    PULSE_WIDTH_PERCENT = auto()


class Shared(ctypes.LittleEndianStructure):
    """The words at SHARED_START."""

    _fields_ = (
        # One request. These come first, and an interrupt handler saves them up to `pending`.
        ("request", ctypes.c_uint32),
        ("args", ctypes.c_uint32 * 6),
        ("outcome", ctypes.c_uint32),
        ("answer", ctypes.c_uint32),
        # Interrupts.
        ("pending", ctypes.c_uint32),
        ("masked", ctypes.c_uint32),
        ("resume_at", ctypes.c_uint32),
        # Kept by the port, for the PC to read.
        ("allocations", ctypes.c_uint32),
        ("allocated_blocks", ctypes.c_uint32),
        ("heap_table", ctypes.c_uint32),
        ("heap_table_size", ctypes.c_uint32),
        # The lines of the data cache that hold the DAC's buffer, set by the PC.
        ("cached_start", ctypes.c_uint32),
        ("cached_size", ctypes.c_uint32),
        # The board, set by the PC before power-on.
        ("heap_size", ctypes.c_uint32),
        ("has_rng", ctypes.c_uint32),
        ("reset_cause", ctypes.c_uint32),
        ("text", ctypes.c_char * TEXT_SIZE),
    )


def c_header() -> str:
    """The same definitions, in C."""
    lines = ["#pragma once", "#include <stdint.h>"]
    for name, value in globals().items():
        if name.endswith(("_START", "_SIZE")):
            lines.append(f"#define {name} {value:#x}u")
    for enum in (Request, Outcome, Irq, Disk, Setting):
        prefix = enum.__name__.upper()
        lines += [f"#define {prefix}_{member.name} {member.value}" for member in enum]
    lines.append("typedef struct {")
    for name, kind, *_ in Shared._fields_:
        if getattr(kind, "_type_", None) is ctypes.c_char:
            lines.append(f"    char {name}[{ctypes.sizeof(kind)}];")
        else:
            words = ctypes.sizeof(kind) // 4
            lines.append(f"    uint32_t {name}{f'[{words}]' if words > 1 else ''};")
    return "\n".join([*lines, "} shared_t;", ""])
