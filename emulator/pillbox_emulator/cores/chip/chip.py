"""The microcontroller as a whole: runs the processor in console time, and answers its requests."""

import inspect
import struct
from collections.abc import Callable
from typing import Any

from pillbox_base.errors import ConsoleHalted
from pillbox_emulator.cores.base import Usage
from pillbox_emulator.cores.chip import build, protocol
from pillbox_emulator.cores.chip.cortex import SP, Processor, holding_back_ctrl_c
from pillbox_emulator.cores.chip.dac_requests import Converter
from pillbox_emulator.cores.chip.float_text import FloatText
from pillbox_emulator.cores.chip.identity import describe_board
from pillbox_emulator.cores.chip.peripherals import Peripherals
from pillbox_emulator.cores.chip.protocol import Outcome, Request, Shared
from pillbox_emulator.cores.chip.spi_requests import Buses
from pillbox_emulator.cores.chip.timekeeping import Timekeeping
from pillbox_emulator.cores.chip.timer_requests import Timers
from pillbox_emulator.cores.chip.usb import UsbSerial
from pillbox_emulator.devices.card import Storage
from pillbox_emulator.hardware import Hardware

HEAP_BLOCK = 16

_LONGEST_SLICE = 1_000_000  # instructions between looks at `aborted`
_LISTENING_SLICE = 40_000  # half a millisecond: the DAC sees a store to its buffer that soon
_POWER_ON_RESET, _HARD_RESET = 1, 2
_OUTCOME, _ANSWER = Shared.outcome.offset // 4, Shared.answer.offset // 4
_PENDING, _MASKED = Shared.pending.offset // 4, Shared.masked.offset // 4
# The heap's table has two bits for each block, and 0 means free. This has the lower of each pair.
_LOW_BITS = int.from_bytes(b"\x55" * (protocol.RAM_SIZE // HEAP_BLOCK // 4))


class Chip:
    """`listener` answers the requests that concern the PC: REGISTER_WRITE, REPL and EVALUATED."""

    def __init__(
        self, hardware: Hardware, flash: Storage, output: Callable[[str], None], listener: object
    ) -> None:
        self.hardware = hardware
        self.cpu = Processor(build.build(), hardware.board.chip["floats"])
        self.usb = UsbSerial(self.cpu, output, self.interrupt)
        self.instructions = 0
        self.paused = False  # set during a request, it ends `run`
        self.aborted = False
        self.longest_slice = _LISTENING_SLICE if hardware.dac.is_listened_to else _LONGEST_SLICE
        # For the profiler: told how many instructions ran, and how many ns the processor took.
        self.after_slice: Callable[[int, int], None] | None = None
        self._spare_ps = 0  # of the processor's time, too little for the clock
        self._irqs: list[int] = []
        self._in_request = False
        self._time = Timekeeping(hardware, self.interrupt)
        self._buses = Buses(hardware, self.cpu)
        self._handlers = _handlers(
            *(self, listener, self.usb, self._time, self._buses),
            Timers(hardware, self.interrupt),
            Converter(hardware, self.cpu),
            Peripherals(hardware, self.cpu, flash),
            FloatText(self.cpu, hardware.board.chip["floats"]),
        )
        self._describe_board()
        self._start()

    def run(self, until: int) -> bool:
        """Runs until a request pauses it, which gives True, or until that console time."""
        self._time.horizon = until
        self.paused = False
        while not self.paused and self.hardware.clock.now < until:
            with holding_back_ctrl_c() as ctrl_c:
                self._run_slices(until, ctrl_c)
        return self.paused

    def interrupt(self, irq: int) -> None:
        if irq not in self._irqs:
            self._irqs.append(irq)

    def usage(self) -> Usage:
        clock, shared = self.hardware.clock, self.cpu.shared
        allocated = shared.allocated_blocks * HEAP_BLOCK
        return Usage(self.instructions, clock.now - clock.idle, shared.allocations, allocated)

    def heap_start(self) -> int:
        """The address of the first block. port/heap.c puts the tables before it."""
        shared = self.cpu.shared
        tables = shared.heap_size // HEAP_BLOCK * 3 // 8 + HEAP_BLOCK
        end = (shared.heap_table + tables + shared.heap_size) // HEAP_BLOCK * HEAP_BLOCK
        return int(end - 4 * shared.heap_table_size * HEAP_BLOCK)

    def heap_table(self) -> bytes:
        """MicroPython's two bits for each block of the heap."""
        return bytes(self.cpu.view(self.cpu.shared.heap_table, self.cpu.shared.heap_table_size))

    def heap_free(self) -> int:
        return free_bytes(self.heap_table())

    def heap_free_if_collected(self) -> int | None:
        table = self.heap_table_if_collected()
        return None if table is None else free_bytes(table)

    def heap_table_if_collected(self) -> bytes | None:
        """Collects, looks, and puts all back, so that the run goes on as if nobody had looked.

        None if a finaliser needed the hardware, as that of a file left open does.
        """
        cpu = self.cpu
        memory = (
            cpu.view(protocol.RAM_START, protocol.RAM_SIZE),
            cpu.view(protocol.SHARED_START, protocol.SCRATCH_START - protocol.SHARED_START),
        )
        contents, registers, pc = [*map(bytes, memory)], cpu.engine.context_save(), cpu.pc
        try:
            cpu.call("gc_collect", stack=cpu.register(SP) & ~7)
            return self.heap_table()
        except ConsoleHalted:
            return None
        finally:
            for region, content in zip(memory, contents, strict=True):
                region[:] = content
            cpu.engine.context_restore(registers)
            cpu.pc = pc

    def irq_take(self) -> int:
        pin_irqs = self.hardware.gpio.pending
        irq = pin_irqs.pop(0) % 16 if pin_irqs else self._irqs.pop(0)
        self.cpu.words[_PENDING] = 0
        return irq

    def soft_reset(self) -> None:
        self.usb.announce_soft_reset()
        self.hardware.soft_reset()
        self._forget_interrupts()

    def hard_reset(self) -> None:
        self.hardware.hard_reset()
        self.usb.unread.clear()
        self._forget_interrupts()
        self._start()

    def fatal(self) -> None:
        raise ConsoleHalted("MicroPython stopped with a fatal error.")

    def _run_slices(self, until: int, ctrl_c: list[int]) -> None:
        cpu, words, clock = self.cpu, self.cpu.words, self.hardware.clock
        irqs, pin_irqs = self._irqs, self.hardware.gpio.pending
        mcu, buses = self.hardware.mcu, self._buses
        while not (self.paused or ctrl_c) and clock.now < until:
            if self.aborted:
                raise ConsoleHalted("The console was switched off.")
            if irqs or pin_irqs:
                self._raise_interrupt()
            event = clock.next_event
            ahead = (until if event is None else min(event, until)) - clock.now
            picoseconds = mcu.instruction_ps
            count, stopped = cpu.run(min(self.longest_slice, ahead * 1000 // picoseconds + 1))
            self.instructions += count
            elapsed, self._spare_ps = divmod(self._spare_ps + count * picoseconds, 1000)
            clock.advance(elapsed)
            self._in_request = stopped and words[0] != 0
            if self._in_request:
                self._answer()
                if buses.uncounted:  # the bus has taken their time already
                    self.instructions += buses.uncounted
                    count += buses.uncounted
                    elapsed += buses.uncounted * picoseconds // 1000
                    buses.uncounted = 0
            if self.after_slice:
                self.after_slice(count, elapsed)

    def _answer(self) -> None:
        words = self.cpu.words
        reason, words[0] = words[0], 0
        try:
            handler, unpack = self._handlers[reason]
            answer = handler(*unpack(words, 4))
        except LookupError as error:  # the port checks numbers of pins and buses before it asks
            raise ConsoleHalted("The processor faulted: its memory is overwritten.") from error
        except (ValueError, OSError) as error:
            if reason == Request.SERIAL_WRITE:  # the PC's own trouble, such as a closed pipe
                raise
            self._answer_with_error(error)
        else:
            if isinstance(answer, float):
                words[_OUTCOME] = Outcome.FLOAT
                (words[_ANSWER],) = struct.unpack("<I", struct.pack("<f", answer))
            else:
                words[_OUTCOME] = 0
                words[_ANSWER] = (answer or 0) & 0xFFFFFFFF

    def _answer_with_error(self, error: ValueError | OSError) -> None:
        shared = self.cpu.shared
        if isinstance(error, OSError):
            shared.outcome, text = Outcome.OS_ERROR, error.strerror or ""
            shared.answer = error.errno or error.args[0]
        else:
            shared.outcome, text = Outcome.VALUE_ERROR, str(error)
        shared.text = text.encode("ascii", "replace")[: protocol.TEXT_SIZE - 1]

    def _raise_interrupt(self) -> None:
        """The port looks at `pending` after each request. Anywhere else it must be made to."""
        cpu = self.cpu
        cpu.words[_PENDING] = 1
        if not self._in_request and not cpu.words[_MASKED]:
            cpu.words[_MASKED] = 1
            cpu.shared.resume_at = cpu.pc | 1
            cpu.pc = cpu.symbols["irq_entry"]

    def _forget_interrupts(self) -> None:
        self._irqs.clear()
        self.cpu.words[_PENDING] = 0

    def _start(self) -> None:
        self.cpu.words[_MASKED] = 1  # until MicroPython is ready
        self.cpu.engine.reg_write(SP, self.cpu.symbols["stack_top"])
        self.cpu.pc = self.cpu.symbols["power_on"]

    def _describe_board(self) -> None:
        board, shared = self.hardware.board, self.cpu.shared
        shared.heap_size = board.chip["heap"]
        shared.has_rng = board.chip["has_rng"]
        shared.reset_cause = _POWER_ON_RESET if self.hardware.starts_cold else _HARD_RESET
        describe_board(self.cpu, board)


def free_bytes(heap_table: bytes) -> int:
    bits = int.from_bytes(heap_table)
    return (4 * len(heap_table) - ((bits | bits >> 1) & _LOW_BITS).bit_count()) * HEAP_BLOCK


def _handlers(*parts: object) -> dict[int, tuple[Callable[..., Any], Callable[..., Any]]]:
    """For each request, the method of that name, and what reads as many words as it takes."""
    handlers = {}
    for request in Request:
        name = request.name.lower()
        (method,) = (getattr(part, name) for part in parts if hasattr(part, name))
        arity = len(inspect.signature(method).parameters)
        handlers[int(request)] = (method, struct.Struct(f"<{arity}I").unpack_from)
    return handlers
