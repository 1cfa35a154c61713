import json
import re
import shlex
import threading
from collections.abc import Mapping
from contextlib import closing, contextmanager
from types import SimpleNamespace

from pillbox_base import paths
from pillbox_base.board import load_board
from pillbox_base.rom import Rom
from pillbox_emulator.cores.base import Setup
from pillbox_emulator.cores.chip import ChipCore
from pillbox_emulator.cores.chip.fat import Volume
from pillbox_emulator.cores.chip.flash_volume import new_flash
from pillbox_emulator.cores.chip.served_ports import open_port
from pillbox_emulator.cores.chip.server import Server
from pillbox_emulator.cores.chip.storage import FileStorage
from pillbox_emulator.devices.card import MemoryStorage
from pillbox_emulator.devices.clock import MILLISECOND
from pillbox_emulator.hardware import Hardware
from pillbox_tools.flash.folder_volume import FolderVolume
from pillbox_tools.flash.link import BoardError, Link
from pillbox_tools.flash.volume import Space
from pillbox_tools.rom import archive

IDLE = "def update(): pass\ndef draw(): pass\n"
_RAW_PROMPT = b"CTRL-B to exit\r\n>"


def usb_port(device, vendor=0xF055):
    return SimpleNamespace(device=device, vid=vendor, description="a test's port")


def small_rom(
    name="tiny", main=IDLE, save="tiny-0123456789abcdef", padding=0, title="Tiny", **more
):
    """Made in no time, and quick to copy. With `small_save=True` it is quick to install too."""
    manifest = {"format": 1, "sdk": 1, "title": title, "author": "Ann", "save": save} | more
    entries = {"manifest.json": json.dumps(manifest).encode(), "main.py": main.encode()}
    return Rom(f"{name}.rom", archive.pack(entries | {"raw-data/x": bytes(padding)}))


def rom_file(folder, *arguments, **options):
    rom = small_rom(*arguments, **options)
    (folder / rom.file_name).write_bytes(rom.data)
    return folder / rom.file_name


def tree(folder):
    files = (file for file in folder.rglob("*") if file.is_file())
    return {file.relative_to(folder).as_posix(): file.read_bytes() for file in files}


def files_in(image):
    with closing(FileStorage(image)) as storage:
        return files_on(storage)


def files_on(storage):
    volume = Volume(storage, "the image")
    volume.mount()
    entries = volume.entries().items()
    return {path: volume.read(path) for path, entry in entries if not entry.is_folder}


def flash_with(files: Mapping[str, bytes]) -> MemoryStorage:
    return new_flash(load_board().chip["flash_blocks"], files)


class Journal(MemoryStorage):
    """A copy of some storage, which notes each block that is written to it."""

    def __init__(self, storage: MemoryStorage) -> None:
        super().__init__(storage.blocks, storage.written)
        self._first = dict(storage.written)
        self.writes: list[tuple[int, bytes]] = []

    def write(self, block, data):
        super().write(block, data)
        self.writes.append((block, data))

    def cut_after(self, count):
        """What it would hold if the power had gone after that many writes."""
        return MemoryStorage(self.blocks, self._first | dict(self.writes[:count]))


def code_blocks(page, language):
    text = (paths.ROOT / "docs" / page).read_text(encoding="utf-8")
    return re.findall(rf"```{language}\n(.*?)```", text, re.DOTALL)


def documented_commands(page: str) -> list[list[str]]:
    return [shlex.split(line) for block in code_blocks(page, "sh") for line in block.splitlines()]


class Stopped(BaseException):
    """As if the process had been killed."""


@contextmanager
def killed_at(monkeypatch, words, count):
    """The PC vanishes, with no tidying up, at the `count`th piece of code that has these words."""
    run, seen = Link.run, []

    def dying(link, code, *rest):
        if words in code:
            seen.append(code)
        if len(seen) == count:
            link._transport.serial.write(b"\x05A\x01half a li")
            link._drop()
            raise Stopped
        return run(link, code, *rest)

    with monkeypatch.context() as patch:
        patch.setattr(Link, "run", dying)
        try:
            yield
        except Stopped:
            return
    raise AssertionError("the command ended before it could be interrupted")


class FragileVolume(FolderVolume):
    """Has a size, and stops after `steps` changes. As on FAT, renaming onto a file is two."""

    def __init__(self, root, size=10**9, steps=-1):
        super().__init__(root)
        self.root, self.size, self.steps, self.log = root, size, steps, []

    def space(self):
        used = Space(0, 512).taken_by(map(len, tree(self.root).values()))
        return Space(self.size - used, 512)

    def write(self, path, data, label="", at=None):
        for part in (data[: len(data) // 2], data):
            self._step("write", path)
            super().write(path, part, label, at)
            assert self.space().free >= 0

    def rearrange(self, steps):
        for old, new in steps:
            if new and self._path(new).exists():
                self.remove(new)
            self._step("rename" if new else "remove", old)
            super().rearrange([(old, new)])

    def _step(self, *what):
        if len(self.log) == self.steps:
            raise Stopped
        self.log.append(what)


@contextmanager
def served_here(board, flash, card=None):
    """`pillbox serve` in a thread, for a Board or a /flash that only this process has."""
    hardware = Hardware(load_board(board) if isinstance(board, str) else board)
    with (
        closing(ChipCore(hardware, Setup({}, print, card, []), flash)) as core,
        closing(open_port(False)) as port,
    ):
        server = Server(core, port)
        thread = threading.Thread(target=server.run)
        thread.start()
        try:
            yield port.name
        finally:
            server.stop()
            thread.join()


class DirectLink(Link):
    """A chip core's raw REPL, with no serial port and no waiting. `sent` is the code it ran."""

    def __init__(self, flash):
        super().__init__("a chip core")
        self.sent = []
        self._core = ChipCore(Hardware(load_board()), Setup({}, print), flash)
        self._received = bytearray()
        self._core.chip.usb.terminal = self._received.extend
        self._run_for(20 * MILLISECOND)
        self._exchange(b"\x03", b">>> ")
        self._exchange(b"\x01", _RAW_PROMPT)
        self.soft_reset()

    def soft_reset(self):
        self._exchange(b"\x04", _RAW_PROMPT)

    def insert(self, card):
        self.soft_reset()
        self._core.hardware.card.insert(card)

    def run(self, code, patience=None):
        self.sent.append(code)
        output, error, _ = self._exchange(code.encode() + b"\x04", b"\x04>")[2:].split(b"\x04")
        if error:
            raise BoardError(error.decode())
        return output

    def _exchange(self, data, end):
        self._received.clear()
        self._core.chip.usb.receive(data)
        for _ in range(30_000):
            self._run_for(2 * MILLISECOND)
            if self._received.endswith(end):
                return bytes(self._received)
        raise AssertionError(f"No answer to {data[:80]}: {self._received}")

    def _run_for(self, time):
        self._core.run_until(self._core.hardware.clock.now + time)
