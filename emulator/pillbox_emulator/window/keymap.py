"""Which keys do what, and the file in which the user changes that."""

import json
import re
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

import pygame

from pillbox_base.errors import PillboxError
from pillbox_base.files import read_text, write_bytes

FORMAT = 1
_MAX_LENGTH = 16_384

# Each action, as the help describes it, and its usual keys.
ACTIONS: dict[str, tuple[str, tuple[str, ...]]] = {
    "left": ("Left", ("left", "a")),
    "right": ("Right", ("right", "d")),
    "up": ("Up", ("up", "w")),
    "down": ("Down", ("down", "s")),
    "key1": ("Key 1", ("z", "space", "return", "1")),
    "key2": ("Key 2", ("x", "c", "2")),
    "menu": ("System menu", ("escape",)),
    "remap": ("Choose keys", ("f2",)),
    "restart": ("Restart", ("f5",)),
    "help": ("Help", ("f1", "h")),
    "pause": ("Pause", ("p",)),
    "step": ("Step a frame", ("n",)),
    "rewind": ("Rewind (hold)", ("r", "backspace")),
    "fast_forward": ("Fast-forward (hold)", ("f",)),
    "screenshot": ("Screenshot", ("f6",)),
    "gif": ("GIF of the last 10 s", ("f7",)),
    "quieter": ("Quieter", ("-",)),
    "louder": ("Louder", ("=", "+")),
    "mute": ("Mute", ("m",)),
    "smear": ("LCD smear", ("l",)),
    "graph": ("Graph (chip core)", ("g",)),
    "full_screen": ("Full screen", ("f11",)),
}


@dataclass(frozen=True)
class Keymap:
    """Needs pygame's display to be initialised, because SDL names the keys."""

    actions: Mapping[int, str]  # by key code

    @classmethod
    def default(cls) -> "Keymap":
        usual = ((name, action) for action, (_, names) in ACTIONS.items() for name in names)
        return cls({pygame.key.key_code(name): action for name, action in usual})

    @classmethod
    def load(cls, path: Path) -> "Keymap":
        """The usual keys, with the changes in `path` if it exists."""
        if not path.exists():
            return cls.default()
        text = read_text(path, _MAX_LENGTH)
        try:
            table = tomllib.loads(text)
        except tomllib.TOMLDecodeError as error:
            raise PillboxError(f"{path}: {error}") from None
        except RecursionError:
            raise PillboxError(f"{path}: its lists are nested too deeply") from None
        chosen: dict[str, list[int]] = {}
        for name, value in table.items():
            try:
                _read_entry(name.lower(), value, chosen)
            except ValueError as error:
                raise PillboxError(f"{path}:{_line_of(name, text)}: {error}") from None
        return cls.default().with_keys(chosen)

    def save(self, path: Path) -> None:
        lines = [f"format = {FORMAT}"]
        for action in ACTIONS:
            lines.append(f"{action} = {json.dumps(self.names(action), ensure_ascii=False)}")
        write_bytes(path, "\n".join([*lines, ""]).encode())

    def with_keys(self, chosen: Mapping[str, list[int]]) -> "Keymap":
        """Gives these actions exactly these keys, which lose whatever they did before."""
        kept = {key: action for key, action in self.actions.items() if action not in chosen}
        return Keymap(kept | {key: action for action, keys in chosen.items() for key in keys})

    def names(self, action: str) -> list[str]:
        keys = (key for key, its_action in self.actions.items() if its_action == action)
        return [pygame.key.name(key, use_compat=False) for key in keys]

    def label(self, action: str) -> str:
        """The action's first key, as printed on a keyboard."""
        name = next(iter(self.names(action)), "")
        return "Esc" if name == "Escape" else name


def _read_entry(action: str, value: object, chosen: dict[str, list[int]]) -> None:
    if action == "format":
        if value != FORMAT:
            raise ValueError(f"this Pillbox reads only `format = {FORMAT}`, not {value!r}")
        return
    if action not in ACTIONS:
        raise ValueError(f"there is no action '{action}'. There are: {', '.join(ACTIONS)}")
    if action in chosen:
        raise ValueError(f"'{action}' is given twice")
    keys = []
    for name in value if isinstance(value, list) else [value]:
        if not isinstance(name, str):
            raise ValueError(f'keys are named in quotes, as in {action} = ["q", "space"]')
        try:
            key = pygame.key.key_code(name.strip())
        except ValueError:
            raise ValueError(f"there is no key called '{name}'") from None
        for other, its_keys in chosen.items():
            if key in its_keys:
                raise ValueError(f"the key '{name}' is given to both {other} and {action}")
        keys.append(key)
    chosen[action] = keys


def _line_of(name: str, text: str) -> int:
    found = re.search(rf"""^[ \t\["']*{re.escape(name)}\b""", text, re.MULTILINE)
    return text.count("\n", 0, found.start() if found else 0) + 1
