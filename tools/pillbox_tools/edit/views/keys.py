"""Names for key presses, on any keyboard layout."""

import string

import pygame

# What a US keyboard has at each place. SDL numbers the letters in order, and the digits from 1.
_US_KEYS = dict(enumerate(string.ascii_lowercase + "1234567890", pygame.KSCAN_A))
_US_KEYS |= {pygame.KSCAN_MINUS: "-", pygame.KSCAN_EQUALS: "=", pygame.KSCAN_SEMICOLON: ";"}
_US_KEYS |= {pygame.KSCAN_COMMA: ",", pygame.KSCAN_PERIOD: "."}

_OTHER_SPELLINGS = {"=": "+", "[+]": "+", "[-]": "-", "enter": "return", "ctrl+shift+z": "ctrl+y"}
_NO_CHARACTER = 1 << 30  # SDL's codes for keys such as the arrows start here

CTRL = pygame.KMOD_CTRL | pygame.KMOD_GUI  # a Mac's Command key counts as Ctrl


def place_of(event: pygame.Event) -> str:
    """What a US keyboard has where this key is, if that is a character."""
    return _US_KEYS.get(event.dict.get("scancode", 0), "")


def latin_key(event: pygame.Event) -> int:
    """The key's code. One that types no ASCII, such as a Russian letter, goes by its place."""
    is_foreign = not event.key or 127 < event.key < _NO_CHARACTER
    return ord(place) if is_foreign and (place := place_of(event)) else int(event.key)


def shortcut_of(event: pygame.Event) -> str:
    """Such as "ctrl+z". Nothing, for an event that is no key press."""
    if event.type != pygame.KEYDOWN:
        return ""
    name = pygame.key.name(latin_key(event))
    if event.mod & CTRL:
        name = f"ctrl+shift+{name}" if event.mod & pygame.KMOD_SHIFT else f"ctrl+{name}"
    return _OTHER_SPELLINGS.get(name, name)
