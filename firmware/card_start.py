"""Starts and mounts the card, or says in plain words why not. It never formats one."""

from binascii import crc32

import vfs
from micropython import const

from firmware import card

_GPT = const(0xEE)


def start() -> None:
    card.reset()
    card.problem = card.FAILING
    try:
        card.problem = mount()
    except OSError:
        pass
    finally:
        if card.problem:
            card.reset()


def mount() -> str | None:
    card.device.power(False)
    if not card.device.power(True):
        return "No card"
    volume = card.volume = card.Volume()
    card.Volume.room = None  # the block below takes its place, and then the new filesystem
    found = identify(volume)
    if isinstance(found, str):
        return found
    filesystem = card.Volume.room = vfs.VfsFat(volume)  # type: ignore[arg-type]
    try:
        vfs.mount(filesystem, "/sd")
    except OSError:
        return "Card is not formatted. Format it as FAT32 on a PC"
    card.identity = found
    return None


def identify(volume: card.Volume) -> int | str:
    """Or say what is wrong. In a function of its own, the block is sure to be garbage after it."""
    block = bytearray(512)
    if volume.readblocks(0, block):
        return card.FAILING
    if block[0] != 0xEB and block[0] != 0xE9:  # not a boot sector, so a partition table
        if block[450] == _GPT:
            return "Card is GPT. Format it as FAT32 (MBR) on a PC"
        volume.readblocks(int.from_bytes(block[454:458], "little"), block)
    if block[3:8] == b"EXFAT":
        return "Card is exFAT. Format it as FAT32 on a PC"
    checksum: int = crc32(block)  # the boot sector holds the volume's serial number
    return checksum >> 2
