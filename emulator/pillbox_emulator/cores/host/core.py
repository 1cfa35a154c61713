"""Boots the firmware on CPython, and steps it in the caller's thread."""

import linecache
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, TypeVar

from pillbox_base.errors import ConsoleHalted, ConsoleHung, PillboxError
from pillbox_emulator.cores.base import HANG_SECONDS, Setup, Usage
from pillbox_emulator.cores.host.board_volumes import mount_the_rest
from pillbox_emulator.cores.host.folder import Folder
from pillbox_emulator.cores.host.interpreter import ESCAPES, Interpreter
from pillbox_emulator.cores.host.processor import HardReset, ResetCause
from pillbox_emulator.cores.host.volumes import FolderCard
from pillbox_emulator.cores.host.watchdog import Interrupted, Watchdog
from pillbox_emulator.hardware import Hardware

_FRAME_PATIENCE = 4.0  # seconds of the PC's processor; far more than HANG_SECONDS of the chip's
_Result = TypeVar("_Result")


class HostCore:
    def __init__(self, hardware: Hardware, setup: Setup) -> None:
        self.hardware = hardware
        self.marks: list[Usage] = []
        self.heap_free_at_start: int | None = None
        self.watchdog = Watchdog(HANG_SECONDS if setup.script else _FRAME_PATIENCE, self._on_hang)
        self._setup = setup
        self._output = setup.output
        self._stopping: list[BaseException] = []  # why, the first reason first
        self._frames: Iterator[object] | None = None
        self._ended = False
        self._trusted: set[Path] = set()

        if setup.card is not None:
            if setup.card.is_file():
                raise PillboxError(f"{setup.card}: a card image needs the chip core (--core chip).")
            roms = {f"roms/{rom.file_name}": rom.data for rom in setup.roms}
            hardware.card.insert(FolderCard(Folder(setup.card, roms)))
        self._scratch = tempfile.TemporaryDirectory(prefix="pillbox-flash-")
        files = {name: source.text.encode() for name, source in setup.flash.items()}
        self._flash = Folder(Path(self._scratch.name), files)
        self._python = self._new_interpreter()

    def run_to_frame(self) -> bool:
        return not self._ended and self._guarded(self._run_to_frame)

    def evaluate(self, code: str) -> str:
        printed: list[str] = []
        python = self._python
        self._output = printed.append
        try:
            python.cpu.begin_frame()
            self._guarded(lambda: python.run(code, "<stdin>", python.main))
        except ESCAPES:
            raise
        except (Exception, SystemExit) as error:
            raise PillboxError(python.format_error(error).rstrip()) from error
        finally:
            self._output = self._setup.output
        return "".join(printed)

    def usage(self) -> None:
        return None

    def heap_free(self) -> None:
        return None

    def game_heap(self) -> None:
        return None

    def module(self, name: str) -> Any:
        return self._python.main if name == "__main__" else self._python.modules.get(name)

    @property
    def last_error(self) -> BaseException | None:
        """What the console last printed a traceback for, with the PC's file names and frames."""
        return self._python.last_error

    def abort(self) -> None:
        self._stopping.append(ConsoleHalted("The console was stopped."))
        self.watchdog.interrupt()

    def sync_card(self) -> None:
        """The folder is the card, so it is never behind."""

    def close(self) -> None:
        self._ended = True
        self._scratch.cleanup()

    def _guarded(self, action: Callable[[], _Result]) -> _Result:
        try:
            with self.watchdog:
                if self._stopping:
                    raise Interrupted
                return action()
        except Interrupted as interruption:
            self.watchdog.__exit__()  # the interruption may have cut that short
            self._ended = True
            reason = self._stopping[0] if self._stopping else None
            if reason is None or isinstance(reason, Interrupted):
                reason = ConsoleHung(self._describe_hang(interruption))
            raise reason from None

    def _run_to_frame(self) -> bool:
        while True:
            cpu = self._python.cpu
            try:
                cpu.begin_frame()
                if self._frames is None:
                    self._frames = self._boot()
                for _ in self._frames:
                    if cpu.has_reached_frame:
                        return True
            except SystemExit:
                self.hardware.soft_reset()
                self._restart(ResetCause.SOFT_RESET)
                continue
            except HardReset:
                self.hardware.hard_reset()
                self._restart(ResetCause.HARD_RESET)
                continue
            except (*ESCAPES, KeyboardInterrupt):
                self._ended = True
                raise
            except BaseException as error:
                self._python.print_exception(error)
            self._ended = True
            return False

    def _boot(self) -> Iterator[object]:
        python = self._python
        path, skip_card = python.load("sys").path, python.is_file("SKIPSD")
        from_card = mount_the_rest(self.hardware, python.mounts, path, skip_card)
        if python.is_file("boot.py"):
            python.run_file("boot.py", python.main)
        if self._setup.script or from_card:
            if python.is_file("main.py"):
                python.run_file("main.py", python.main)
            return iter(())
        frames: Iterator[object] = python.load("firmware").frames()
        return frames

    def _restart(self, cause: ResetCause) -> None:
        self._frames = None
        self._python = self._new_interpreter()
        self._python.cpu.reset_cause = cause

    def _new_interpreter(self) -> Interpreter:
        return Interpreter(self.hardware, self._flash, self._write, self._locate, self._stopping)

    def _write(self, text: str) -> None:
        self._ask_caller(lambda: self._output(text))

    def _ask_caller(self, question: Callable[[], _Result]) -> _Result:
        """What the caller's own code raises is for the caller: console code must not catch it."""
        patience, self.watchdog.patience = self.watchdog.patience, None
        try:
            return question()
        except Exception as error:
            self._stopping.append(error)
            raise Interrupted from None
        finally:
            self.watchdog.patience = patience

    def _locate(self, path: str, source: str) -> str:
        """The file that debuggers and coverage should see for code that was just read."""
        name = path.split("/", 2)[-1]
        if path.startswith("/flash/"):
            file = self._setup.flash[name].origin if name in self._setup.flash else None
        else:
            project = self._project_just_read() if source else None
            file = project and project / name
        if file is not None and file.is_file():
            return str(file.resolve())
        label = f"<{path}>"
        linecache.cache[label] = (len(source), None, source.splitlines(keepends=True), label)
        return label

    def _project_just_read(self) -> Path | None:
        """Code from a file that lies on the card runs only if the caller trusts that file."""
        card = self.hardware.card.storage
        place = card.last_read if isinstance(card, FolderCard) else None
        if place is None:
            return None
        if place.laid is not None:
            return next(rom.source_folder for rom in self._setup.roms if rom.data is place.laid)
        if place.file not in self._trusted:
            if not self._ask_caller(lambda: self._setup.trusted(place.file)):
                raise PillboxError(
                    f"{place.file} was not run: on the host core a ROM can reach this computer. "
                    "Use the chip core (--core chip)."
                )
            self._trusted.add(place.file)
        return None

    def _on_hang(self) -> None:
        self._stopping.append(Interrupted())

    def _describe_hang(self, interruption: BaseException) -> str:
        while isinstance(interruption.__context__, Interrupted):
            interruption = interruption.__context__
        places = self._python.format_error(interruption).splitlines()[1:-1]
        return "\n".join(["The console did not finish a frame. It was at:", *places])
