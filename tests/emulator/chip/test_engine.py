"""A console on a used engine must meet nothing of the one before."""

import pytest

from pillbox_base.errors import ConsoleHalted
from pillbox_emulator.cores.chip.protocol import FLASH_START
from tests.emulator.chip.test_port import Board

# Both versions put their machine code at the same address.
ADDING = """
    @micropython.viper
    def add(number: int) -> int:
        return number + {}
    print(add(10), 1 / 3)
"""
STORE_TO_FLASH = f"""
    @micropython.viper
    def store():
        ptr32({FLASH_START})[0] = 0
    store()
"""


def played(script):
    board = Board(script)
    board.engine = board.core.chip.cpu.engine
    board.output = board.run()
    board.core.close()
    return board


def test_the_next_console_runs_its_own_code_in_as_many_instructions():
    first, second = played(ADDING.format(1)), played(ADDING.format(2))
    assert second.engine is first.engine
    assert (first.output, second.output) == ("11 0.33333334\n", "12 0.33333334\n")
    assert second.core.usage() == first.core.usage()


def test_a_fault_is_not_handed_on():
    before, faulty = played(ADDING.format(1)), Board(STORE_TO_FLASH)
    with pytest.raises(ConsoleHalted, match="wrote to program flash"):
        faulty.run()
    faulty.core.close()
    after = played(ADDING.format(1))
    assert after.engine is before.engine
    assert (after.output, after.core.usage()) == (before.output, before.core.usage())


def test_a_closed_console_keeps_its_memory_and_cannot_run():
    first = played("kept = bytearray(50_000)")
    free = first.core.heap_free()
    assert played("pass").core.heap_free() > free == first.core.heap_free()
    with pytest.raises(ConsoleHalted, match="switched off"):
        first.core.evaluate("pass")


def test_a_watch_sees_code_that_ran_before_and_is_not_handed_on():
    played("import os")
    watched, calls = Board("import os"), []
    watched.core.chip.cpu.watch("mp_vfs_open", lambda: calls.append("open"))
    watched.run()
    watched.core.close()
    assert calls
    calls.clear()
    played("import os")
    assert not calls
