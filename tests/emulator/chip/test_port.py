"""The emulated board, seen from scripts with no firmware."""

import signal
import textwrap

import pytest

from pillbox_base.board import board_names, load_board
from pillbox_base.errors import ConsoleHalted, PillboxError
from pillbox_emulator import mailbox
from pillbox_emulator.cores.base import Setup
from pillbox_emulator.cores.chip import ChipCore
from pillbox_emulator.cores.chip.flash_volume import new_flash
from pillbox_emulator.cores.chip.protocol import RAM_SIZE, RAM_START, SHARED_START
from pillbox_emulator.devices.clock import MILLISECOND
from pillbox_emulator.hardware import Hardware

LAUNCH, STATUS, COUNT = map(
    load_board().register_address, (mailbox.LAUNCH, mailbox.STATUS, mailbox.COUNT)
)
PRELUDE = "import gc, machine, micropython, os, pyb, sys, time\n"


class Board:
    def __init__(self, script, board="blackpill", files=None):
        self.printed = []
        self.hardware = Hardware(load_board(board))
        files = {"main.py": (PRELUDE + textwrap.dedent(script)).encode(), **(files or {})}
        files["SKIPSD"] = b""
        flash = new_flash(self.hardware.board.chip["flash_blocks"], files)
        self.core = ChipCore(self.hardware, Setup({}, self.printed.append), flash)

    def run(self):
        while self.core.run_to_frame():
            pass
        return "".join(self.printed)


def test_recursion_ends_in_an_error_near_the_end_of_a_16_kib_stack():
    script = """
        def dive():
            try:
                return dive()
            except RuntimeError:
                return micropython.stack_use()
        print(dive())
    """
    assert 15_000 < int(Board(script).run()) < 16_384


def test_instructions_are_counted_exactly_however_the_run_is_sliced():
    script = f"""
        @micropython.asm_thumb
        def loop(r0):
            label(again)
            sub(r0, 1)
            bne(again)
        for turns in (5, 5, 1005):
            machine.mem32[{COUNT}] = 1
            loop(turns)
        machine.mem32[{COUNT}] = 1
    """
    whole, sliced = Board(script), Board(script)
    sliced.core.chip.longest_slice = 7
    assert whole.run() == sliced.run() == ""
    _, start, few, many = (mark.instructions for mark in whole.core.marks)
    script = script.replace("1005", "2005")
    longer = Board(script)
    longer.run()
    *_, before, after = (mark.instructions for mark in longer.core.marks)
    assert (after - before) - (many - few) == 2 * 1000
    assert few - start < many - few
    assert sliced.core.marks == whole.core.marks


def test_sleep_passes_time_but_costs_nothing_and_allocation_is_counted():
    board = Board(f"""
        def measure():
            machine.mem32[{COUNT}] = 1
            time.sleep_ms(3000)
            machine.mem32[{COUNT}] = 1
            bytearray(100)
            machine.mem32[{COUNT}] = 1
        measure()
    """)
    board.run()
    start, slept, allocated = board.core.marks
    assert board.hardware.clock.now > 3000 * MILLISECOND
    assert slept.instructions - start.instructions < 2000
    assert slept.busy_ns - start.busy_ns < MILLISECOND
    assert slept.allocations == start.allocations
    assert allocated.allocations - slept.allocations == 2
    assert allocated.allocated_bytes - slept.allocated_bytes == 16 + 112


def test_the_free_heap_read_from_outside_is_micropythons_own_figure():
    board = Board(f"free = gc.mem_free()\nmachine.mem32[{STATUS}] = 1\nprint(free)")
    board.core.run_to_frame()
    free = board.core.heap_free()
    assert 0 <= int(board.run()) - free <= 64  # storing `free` may grow the module


@pytest.mark.parametrize("board", board_names())
def test_hard_interrupts_break_into_viper_and_floats_without_harm(board):
    script = """
        ticks = bytearray(1)
        def tick(timer):
            ticks[0] |= 1
        @micropython.viper
        def count(turns: int) -> int:
            total = 0
            for i in range(turns):
                if i & 1:
                    total += i
            return total
        pyb.Timer(2, freq=9973, callback=tick)
        ticks[0] = 0
        print(count(20000), ticks[0], sum(i * 0.5 for i in range(1000)))
    """
    assert Board(script, board).run() == "100000000 1 249750.0\n"


def test_a_timer_keeps_its_rate_and_is_held_while_interrupts_are_off():
    script = """
        ticks = 0
        def tick(timer):
            global ticks
            ticks += 1
        pyb.Timer(2, freq=100, callback=tick)
        time.sleep_ms(105)
        print(ticks)
        state = machine.disable_irq()
        time.sleep_ms(100)
        print(ticks)
        machine.enable_irq(state)
        print(ticks)
    """
    assert Board(script).run().split() == ["10", "10", "11"]


@pytest.mark.parametrize(("hard", "expected"), [(False, "edge [0]"), (True, "MemoryError")])
def test_only_a_soft_pin_handler_may_allocate(hard, expected):
    board = Board(f"""
        pin = machine.Pin("A3", machine.Pin.IN, machine.Pin.PULL_UP)
        pin.irq(lambda pin: print("edge", [pin()]), hard={hard})
        time.sleep_ms(200)
    """)
    board.hardware.clock.after(100 * MILLISECOND, lambda: board.hardware.buttons.hold(1))
    assert expected in board.run()


@pytest.mark.parametrize(
    ("board", "expected"), [("blackpill", "1.4142135"), ("h743", repr(2**0.5))]
)
def test_floats_have_the_boards_precision(board, expected):
    assert Board("import math; print(math.sqrt(2))", board).run() == f"{expected}\n"


def test_code_compiled_over_freed_code_is_not_mistaken_for_it():
    script = """
        for number in range(20):
            names = {"micropython": micropython}
            exec("@micropython.viper\\ndef f() -> int: return %d" % number, names)
            assert names["f"]() == number
            del names
            gc.collect()
        print("fresh")
    """
    assert Board(script).run() == "fresh\n"


def test_resets_rerun_the_scripts_and_keep_the_mailbox():
    script = f"""
        boots = machine.mem32[{LAUNCH}]
        machine.mem32[{LAUNCH}] = boots + 1
        print(boots, machine.reset_cause(), pyb.usb_mode())
        if boots < 2:
            (machine.soft_reset, machine.reset)[boots]()
    """
    boot = b"import machine, pyb\nif machine.reset_cause() != 1: pyb.usb_mode('VCP')"
    board = Board(script, files={"boot.py": boot})
    board.hardware.mailbox[mailbox.LAUNCH] = 0
    assert board.run().splitlines() == ["0 1 VCP+MSC", "1 0 VCP+MSC", "2 2 VCP"]


def test_an_error_in_boot_skips_main():
    printed = Board("print('main')", files={"boot.py": b"1 / 0"}).run()
    assert "ZeroDivisionError" in printed
    assert "main" not in printed


@pytest.mark.parametrize("address", [0, 0x0800_0100, RAM_START + RAM_SIZE, 0x4000_0000])
def test_a_wild_pointer_halts_the_console_with_a_message(address):
    script = f"""
        @micropython.viper
        def scribble(address: int):
            for i in range(64):
                ptr32(address)[i] = 0x7777
        scribble({address})
        time.sleep_ms(1)
        raise SystemError("survived")
    """
    with pytest.raises(ConsoleHalted, match="faulted"):
        Board(script).run()


def test_a_forged_request_halts_the_console_with_a_message():
    script = f"""
        @micropython.asm_thumb
        def forge(r0):
            str(r0, [r0, 0])
            wfi()
        forge({SHARED_START})
    """
    with pytest.raises(ConsoleHalted, match="overwritten"):
        Board(script).run()


def test_evaluate_runs_between_frames_and_reports_errors():
    board = Board(f"for turn in range(3):\n    machine.mem32[{STATUS}] = 1\nprint('é', turn)")
    board.core.run_to_frame()
    assert board.core.evaluate("print(turn)") == "0\n"
    with pytest.raises(PillboxError, match="ZeroDivisionError"):
        board.core.evaluate("1 / 0")
    assert board.run() == "é 2\n"


def test_ctrl_c_on_the_pc_ends_an_endless_run():
    board = Board("while True: pass")
    board.hardware.clock.after(20 * MILLISECOND, lambda: signal.raise_signal(signal.SIGINT))
    with pytest.raises(KeyboardInterrupt):
        board.run()
    assert board.hardware.clock.now < 100 * MILLISECOND


def test_asyncio_is_frozen_in():
    script = """
        import asyncio
        async def say(word, ms):
            await asyncio.sleep_ms(ms)
            print(word)
        asyncio.run(asyncio.gather(say("late", 200), say("early", 100)))
    """
    assert Board(script).run().split() == ["early", "late"]
