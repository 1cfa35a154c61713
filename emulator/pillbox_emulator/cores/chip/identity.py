"""Makes the image name a board and a version as its own.

MicroPython fixes these when it is compiled, so they are changed in program flash. The interpreter
stays the release that `prerequisites.VERSION` names, and its REPL's banner says so.
"""

import struct

from pillbox_base.board import Board
from pillbox_emulator.cores.chip.cortex import Processor
from pillbox_emulator.cores.chip.protocol import FLASH_SIZE, FLASH_START

_TEXTS = FLASH_START + FLASH_SIZE - 1024  # beyond the image
_STRING_LENGTH = 8  # where a str keeps its length, and then its address
_TUPLE_ITEMS = 8


def describe_board(cpu: Processor, board: Board) -> None:
    machine, version = board.chip["machine"], board.chip["version"]
    texts = {
        "mp_os_uname_info_machine_obj": machine,
        "mp_os_uname_info_release_obj": version,
        "mp_os_uname_info_version_obj": f"v{version}",
        "mp_sys_implementation_machine_obj": machine,
        "mp_sys_version_obj": f"3.4.0; MicroPython v{version}",
    }
    address = _TEXTS
    for string, text in texts.items():
        data = text.encode()
        cpu.write(address, data + b"\0")
        cpu.write(cpu.symbols[string] + _STRING_LENGTH, struct.pack("<2I", len(data), address))
        address += len(data) + 1
    small_ints = struct.pack("<3I", *(number << 1 | 1 for number in board.version))
    cpu.write(cpu.symbols["mp_sys_implementation_version_info_obj"] + _TUPLE_ITEMS, small_ints)
