"""`gc`, less the collecting. Games ask for that in every frame, and here it takes a frame."""

from gc import isenabled, mem_alloc, mem_free  # noqa: F401


def collect() -> None:
    pass


def threshold(amount: int = -1) -> int:
    return -1


enable = disable = collect
