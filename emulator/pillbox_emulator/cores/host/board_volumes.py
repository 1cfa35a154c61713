"""What MicroPython itself mounts after a reset: /flash, and on some boards a ROMFS and the card."""

from typing import Any

from pillbox_emulator.cores.host.folder import Folder, Place
from pillbox_emulator.cores.host.modules.io import Stream
from pillbox_emulator.cores.host.mounts import FOLDER, Entry, Mounts, stat_of
from pillbox_emulator.cores.host.oserror import ConsoleOSError, Errno, os_error
from pillbox_emulator.cores.host.volumes import CardVolume, Volume
from pillbox_emulator.devices.card import BLOCK, Card
from pillbox_emulator.hardware import Hardware


class FlashVolume(Volume):
    def statvfs(self, path: str) -> Entry:
        """Sources are larger than what a board holds, so only the total is the board's."""
        chip = self._mcu.board.chip
        cluster = chip["flash_cluster"]
        total = chip["flash_usable"] // cluster
        free = max(total - self._clusters(self._folder.find("/"), cluster), 0)
        return (cluster, cluster, total, free, free, 0, 0, 0, 0, 255)

    def _clusters(self, folder: Place, size: int) -> int:
        return sum(
            1 + self._clusters(child, size) if child.is_folder() else -(-child.size() // size)
            for child in self._folder.children(folder).values()
        )


class Flash:
    """pyb.Flash(start=0). On this core it has no blocks, and serves only to be mounted."""

    def __init__(self, *, start: int = -1) -> None:
        pass


def vfs_fat(hardware: Hardware, flash: Folder, device: Any) -> Volume:
    """vfs.VfsFat(device)"""
    if isinstance(device, Flash):
        return FlashVolume(flash, hardware.mcu)
    return CardVolume(hardware, device)


def mount_the_rest(hardware: Hardware, mounts: Mounts, path: list[str], skip_card: bool) -> bool:
    """Once /flash is mounted. Adds to sys.path, and tells whether the scripts are the card's."""

    def add(volume: object, point: str) -> None:
        mounts.mount(volume, point)
        at = path.index("/flash")
        path[at:at] = [point, f"{point}/lib"]

    if hardware.mcu.has_romfs:
        add(_EmptyRomfs(), "/rom")
    if skip_card or not hardware.mcu.finds_boot_card(hardware.card.storage is not None):
        return False
    try:
        add(CardVolume(hardware, _Slot(hardware.card)), "/sd")
    except ConsoleOSError:
        return False
    mounts.chdir("/sd")
    return True


class _EmptyRomfs:
    def mount(self, readonly: bool, mkfs: bool) -> None:
        pass

    def umount(self) -> None:
        pass

    def ilistdir(self, path: str) -> list[Entry]:
        self.stat(path)
        return []

    def stat(self, path: str) -> Entry:
        if path != "/":
            raise os_error(Errno.ENOENT)
        return stat_of(FOLDER)

    def open(self, path: str, mode: str) -> Stream:
        raise os_error(Errno.ENOENT)


class _Slot:
    """The port's own driver for a board's slot."""

    def __init__(self, card: Card) -> None:
        self._card = card

    def ioctl(self, operation: int, argument: int) -> int:
        return 0

    def readblocks(self, block: int, buffer: bytearray) -> int:
        try:
            buffer[:BLOCK] = self._card.read(block)
        except OSError:
            return -Errno.EIO
        return 0

    def writeblocks(self, block: int, data: bytearray) -> int:
        try:
            self._card.write(block, bytes(data))
        except OSError:
            return -Errno.EIO
        return 0
