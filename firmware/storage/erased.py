"""The names of the copies that are kept of erased saves. The page and the PC's tools use it too."""

_PREFIX = "erased"
_KEPT_LETTERS = 50  # of the save's own name


def copy_name(save: str, number: int) -> str:
    return "%s%d-%s" % (_PREFIX, number, save[-_KEPT_LETTERS:])


def original_of(name: str) -> "str | None":
    """The save's name, or the end of a long one. None if this is no such copy."""
    prefix, _, save = name.partition("-")
    is_numbered = prefix.startswith(_PREFIX) and prefix[len(_PREFIX) :].isdigit()
    return save if is_numbered and save else None


def is_copy(name: str, save: str) -> bool:
    return original_of(name) == save[-_KEPT_LETTERS:]
