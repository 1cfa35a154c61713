"""The signals that ask a command to end: that of `kill`, and that of a closed terminal."""

import signal
from collections.abc import Callable, Iterator
from contextlib import contextmanager

_SIGNALS = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]


@contextmanager
def on_ending(action: Callable[[int], None]) -> Iterator[None]:
    """Within the block, they call `action` with their number. One that is ignored stays so."""
    heeded = [number for number in _SIGNALS if signal.getsignal(number) != signal.SIG_IGN]
    usual = {number: signal.signal(number, lambda got, _: action(got)) for number in heeded}
    try:
        yield
    finally:
        for number, handler in usual.items():
            signal.signal(number, handler)


def as_ctrl_c(number: int) -> None:
    """So that what holds Ctrl-C back, or tidies up after it, does the same for this signal."""
    handler = signal.getsignal(signal.SIGINT)
    (handler if callable(handler) else signal.default_int_handler)(signal.SIGINT, None)
