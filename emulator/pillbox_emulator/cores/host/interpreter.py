"""One boot of MicroPython: its builtins, its module table and its rules of import."""

import builtins
from bdb import BdbQuit
from collections.abc import Callable, Mapping, Sequence
from types import ModuleType
from typing import Any, NoReturn

from pillbox_base.errors import PillboxError, PowerCut
from pillbox_emulator.cores.host import compiler, tracebacks
from pillbox_emulator.cores.host.board_volumes import FlashVolume
from pillbox_emulator.cores.host.folder import Folder
from pillbox_emulator.cores.host.modules import portable
from pillbox_emulator.cores.host.modules.io import read_all
from pillbox_emulator.cores.host.modules.system import system_modules
from pillbox_emulator.cores.host.mounts import FILE, FOLDER, Mounts
from pillbox_emulator.cores.host.processor import HardReset, Processor
from pillbox_emulator.cores.host.watchdog import Interrupted
from pillbox_emulator.hardware import Hardware

ESCAPES = (Interrupted, HardReset, PillboxError, PowerCut, BdbQuit)
# A file of the same name hides any other built-in module, unless it is imported as u<name>.
_NEVER_HIDDEN = {
    *("builtins", "cmath", "deflate", "framebuf", "gc", "math", "micropython"),
    *("pyb", "sys", "uctypes", "vfs"),
}
_CHIP_ONLY = {"asyncio", "select", "stm"}


class Interpreter:
    """`locate` is given a console path that has just been read, and names the PC's file for it."""

    def __init__(
        self,
        hardware: Hardware,
        flash: Folder,
        write: Callable[[str], None],
        locate: Callable[[str, str], str],
        stopping: list[BaseException],
    ) -> None:
        self.mounts = Mounts()
        self.mounts.mount(FlashVolume(flash, hardware.mcu), "/flash")
        self.mounts.chdir("/flash")
        self.cpu = Processor(hardware, self._interrupt_failed)
        self.last_error: BaseException | None = None
        self._write = write
        self._locate = locate
        self._file_names: dict[str, str] = {}

        tables = portable.MODULES | system_modules(self.cpu, self.mounts, flash, write)
        tables["builtins"] = portable.BUILTINS
        self._built_in = {name: _module(name, names) for name, names in tables.items()}
        self._sys = self._built_in["sys"]
        self.modules: dict[str, Any] = self._sys.modules
        self.main = ModuleType("__main__")
        vars(self._sys)["print_exception"] = self.print_exception
        vars(self._built_in["io"])["open"] = self.mounts.open
        self.builtins = vars(self._built_in["builtins"])
        self.builtins |= {
            "__import__": self._import,
            "open": self.mounts.open,
            "print": self._print,
            # MicroPython's compiler knows these two without an import.
            "const": self._built_in["micropython"].const,
            "micropython": self._built_in["micropython"],
            compiler.ESCAPES: ESCAPES,
            compiler.STOPPING: stopping,
            compiler.STOP: _stop,
        }

    def run_file(self, path: str, module: ModuleType) -> None:
        file = self.mounts.open(path, "rb")
        source = read_all(file).decode("utf-8-sig")
        if hasattr(file, "close"):
            file.close()
        whole = self.mounts.absolute(path)
        file_name = self._locate(whole, source)
        shown = whole.split("/", 2)[-1].removeprefix("system/")
        is_carried = whole.startswith("/rom/_py_")  # named as the builder names it for the chip
        self._file_names[file_name] = f"stdlib/{shown}" if is_carried else shown
        self.run(source, file_name, module, whole)

    def run(self, source: str, file_name: str, module: ModuleType, path: str = "") -> None:
        try:
            code = compiler.compile_module(source, file_name, path)
        except SyntaxError as error:
            error.filename = file_name
            raise
        vars(module)["__builtins__"] = self.builtins
        exec(code, vars(module))

    def is_file(self, path: str) -> bool:
        return self._kind(path) == FILE

    def load(self, name: str) -> Any:
        """Imports by full name, and gives the innermost module."""
        if name in self.modules:
            return self.modules[name]
        if name in _NEVER_HIDDEN:
            return self._built_in[name]
        parent_name, _, last = name.rpartition(".")
        if not parent_name:
            return self._load_from(self._sys.path, name, last) or self._load_built_in(name)
        parent = self.load(parent_name)
        folders = [vars(parent)["__path__"]] if "__path__" in vars(parent) else []
        module = self._load_from(folders, name, last) or self._load_built_in(name)
        setattr(parent, last, module)
        return module

    def format_error(self, error: BaseException) -> str:
        return tracebacks.format_error(error, self.builtins, self._file_names)

    def print_exception(self, error: BaseException, file: Any = None, /) -> None:
        self.last_error = error
        (file.write if file else self._write)(self.format_error(error))

    def _print(self, *values: object, sep: str = " ", end: str = "\n", file: Any = None) -> None:
        (file.write if file else self._write)(sep.join(map(str, values)) + end)

    def _interrupt_failed(self, source: str, error: BaseException) -> None:
        if isinstance(error, ESCAPES):
            raise error
        self._write(f"uncaught exception in {source} interrupt handler\n")
        self.print_exception(error)

    def _import(
        self,
        name: str,
        scope: Mapping[str, Any] | None = None,
        local_scope: object = None,
        wanted: Sequence[str] | None = None,
        level: int = 0,
    ) -> Any:
        if wanted == [] and scope is not None and scope is local_scope:
            # CPython itself is asking, for example for pdb on behalf of breakpoint().
            return builtins.__import__(name)
        if level:
            name = _absolute(name, scope or {}, level)
        module = self.load(name)
        if not wanted:
            return self.load(name.partition(".")[0]) if "." in name else module
        for item in wanted if isinstance(wanted, tuple | list) else ():
            if item != "*" and not hasattr(module, item):
                if "__path__" not in vars(module):
                    raise ImportError(f"can't import name {item}")
                setattr(module, item, self.load(f"{name}.{item}"))
        return module

    def _load_built_in(self, name: str) -> ModuleType:
        if name == "__main__":
            return self.main
        for spelling in (name, name.removeprefix("u")):
            if spelling in self._built_in:
                module = self._built_in[spelling]
                if "__init__" in vars(module):  # MicroPython calls it at each import
                    vars(module)["__init__"]()
                return module
            if spelling in _CHIP_ONLY:
                raise ImportError(f"the host core has no '{name}': use the chip core")
        raise ImportError(f"no module named '{name}'")

    def _load_from(self, folders: Sequence[str], name: str, last: str) -> ModuleType | None:
        for folder in folders:
            path = f"{folder}/{last}" if folder else last
            is_package = self._kind(path) == FOLDER
            file = f"{path}/__init__.py" if is_package else f"{path}.py"
            has_code = self.is_file(file)
            if not (is_package or has_code):
                continue
            module = self.modules[name] = ModuleType(name)
            if is_package:
                vars(module)["__path__"] = path
            try:
                if has_code:
                    self.run_file(file, module)
            except BaseException:
                self.modules.pop(name, None)
                raise
            return module
        return None

    def _kind(self, path: str) -> int:
        try:
            kind: int = self.mounts.stat(path)[0]
        except ESCAPES:
            raise
        except Exception:
            return 0
        return FOLDER if kind & FOLDER else FILE


def _module(name: str, names: Mapping[str, Any]) -> ModuleType:
    module = ModuleType(name)
    vars(module).update(names)
    return module


def _absolute(name: str, scope: Mapping[str, Any], level: int) -> str:
    parts = scope.get("__name__", "").split(".")
    kept = len(parts) - level + ("__path__" in scope)
    if kept < 1:
        raise ImportError("can't perform relative import")
    return ".".join(filter(None, [*parts[:kept], name]))


def _stop() -> NoReturn:
    raise Interrupted
