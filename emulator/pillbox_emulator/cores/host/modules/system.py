"""The built-in modules that hold a boot's state or describe its board."""

from collections import namedtuple
from collections.abc import Callable
from functools import partial
from types import SimpleNamespace
from typing import Any, NoReturn

from pillbox_base.board import Board
from pillbox_emulator.cores.host.board_volumes import Flash, vfs_fat
from pillbox_emulator.cores.host.folder import Folder
from pillbox_emulator.cores.host.modules.io import as_bytes
from pillbox_emulator.cores.host.modules.machine import machine_names, pyb_names
from pillbox_emulator.cores.host.modules.portable import pick
from pillbox_emulator.cores.host.modules.random import Random
from pillbox_emulator.cores.host.modules.time import Time
from pillbox_emulator.cores.host.mounts import Mounts
from pillbox_emulator.cores.host.processor import Processor

_Uname = namedtuple("_Uname", "sysname nodename release version machine")
_Names = dict[str, Any]


def system_modules(
    cpu: Processor, mounts: Mounts, flash: Folder, write: Callable[[str], None]
) -> dict[str, _Names]:
    board, entropy = cpu.hardware.board, cpu.hardware.mcu.entropy
    chip, release = board.chip, board.chip["version"]
    random = Random(entropy, doubles=chip["floats"] == "double")
    vfs = {**pick(mounts, "mount umount"), "VfsFat": partial(vfs_fat, cpu.hardware, flash)}
    files = "chdir getcwd listdir ilistdir mkdir remove rename rmdir unlink stat statvfs sync"
    clocks = "ticks_ms ticks_us ticks_cpu ticks_add ticks_diff time time_ns gmtime localtime mktime"
    uname = _Uname("pyboard", "pyboard", release, f"v{release}", chip["machine"])

    def urandom(size: int, /) -> bytes:
        return bytes(entropy() & 0xFF for _ in range(size))

    return {
        "gc": _gc(chip["heap"]) | {"collect": cpu.heap.collect},
        "machine": machine_names(cpu),
        "micropython": _micropython(),
        "os": {**pick(mounts, files), **vfs, "sep": "/", "uname": lambda: uname}
        | ({"urandom": urandom} if chip["has_rng"] else {}),
        "platform": {"platform": lambda: f"MicroPython-{release}-arm"},
        "pyb": pyb_names(cpu) | {"Flash": Flash},
        "random": pick(random, "seed getrandbits randrange randint choice random uniform")
        | {"__init__": random.on_import},
        "sys": _sys(board, write),
        "time": pick(Time(cpu), f"{clocks} sleep sleep_ms sleep_us"),
        "uctypes": {"addressof": cpu.heap.addressof, "__getattr__": _rest_of_uctypes},
        "vfs": vfs,
    }


def _sys(board: Board, write: Callable[[str], None]) -> _Names:
    def write_any(data: Any) -> int:
        write(as_bytes(data).decode(errors="replace"))
        return len(data)

    def exit(status: object = None, /) -> None:
        raise SystemExit(status)

    terminal = SimpleNamespace(write=write_any)
    return {
        "argv": [],
        "byteorder": "little",
        "exit": exit,
        # No format of .mpy loads here, so the loader shows a ROM's sources.
        "implementation": SimpleNamespace(
            name="micropython", version=(*board.version, ""), _machine=board.chip["machine"], _mpy=0
        ),
        "maxsize": 2**31 - 1,
        "modules": {},
        "path": ["", ".frozen", "/flash", "/flash/lib"],
        "platform": "pyboard",
        "stderr": terminal,
        "stdout": terminal,
        "version": f"3.4.0; MicroPython v{board.chip['version']}",
        "version_info": (3, 4, 0),
    }


def _gc(heap: int) -> _Names:
    """The host core has no heap to run out of."""
    state = {"enabled": True}
    return {
        "disable": partial(state.update, enabled=False),
        "enable": partial(state.update, enabled=True),
        "isenabled": lambda: state["enabled"],
        "mem_alloc": lambda: 0,
        "mem_free": lambda: heap,
        "threshold": lambda *amount: None if amount else -1,
    }


def _micropython() -> _Names:
    idle = "alloc_emergency_exception_buf heap_lock kbd_intr mem_info qstr_info"
    return {
        **dict.fromkeys(("const", "native", "viper"), lambda value: value),
        **dict.fromkeys(idle.split(), _ignore),
        **dict.fromkeys(("heap_unlock", "opt_level", "stack_use"), lambda *level: 0),
        "schedule": lambda function, argument: function(argument),
    }


def _rest_of_uctypes(name: str) -> NoReturn:
    raise AttributeError(f"the host core has no 'uctypes.{name}': use the chip core")


def _ignore(*arguments: object) -> None:
    pass
