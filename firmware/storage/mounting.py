"""Starts a card and mounts it at /sd, or says why not. It never formats one."""

from binascii import crc32

import vfs
from micropython import const

from firmware.storage.errors import NO_CARD, CardError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.drivers.sdcard import SdCard
    from firmware.storage.card import Volume

_BLOCK = const(512)

# In the first block.
_BOOT_SECTOR_JUMPS = const((0xE9, 0xEB))
_PARTITION_TYPE = const(450)
_PARTITION_START = const(454)
_GPT = const(0xEE)


def start(device: "SdCard", resume: bool) -> int:
    """Gives what tells this card from others. Raises CardError or OSError."""
    if not device.start(resume):
        raise CardError(NO_CARD)
    identity: int = crc32(_boot_sector(device))  # which holds the volume's serial number
    return identity


def mount(volume: "Volume") -> None:
    try:
        vfs.mount(volume.filesystem, "/sd")
    except OSError:
        if volume.failed:
            raise
        raise CardError("Card is not formatted. Format it as FAT32 on a PC")


def _boot_sector(device: "SdCard") -> bytearray:
    block = bytearray(_BLOCK)
    device.readblocks(0, block)
    if block[0] not in _BOOT_SECTOR_JUMPS:  # then it is a partition table
        if block[_PARTITION_TYPE] == _GPT:
            raise CardError("Card is GPT. Format it as FAT32 (MBR) on a PC")
        start = int.from_bytes(block[_PARTITION_START : _PARTITION_START + 4], "little")
        try:
            device.readblocks(start, block)
        except OSError:
            pass  # a table of noise points anywhere
    if block[3:8] == b"EXFAT":
        raise CardError("Card is exFAT. Format it as FAT32 on a PC")
    return block
