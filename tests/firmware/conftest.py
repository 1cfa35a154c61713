from contextlib import ExitStack

import pytest

from pillbox_emulator.console import Console
from tests.support.driver_bench import Bench


@pytest.fixture
def bench():
    with ExitStack() as benches:
        yield lambda *arguments, **options: benches.enter_context(Bench(*arguments, **options))


@pytest.fixture
def power_on():
    """Makes consoles that have yet to boot, and closes them."""
    consoles = []

    def make(game=None, *, seed=1, **options):
        consoles.append(Console(game, seed=seed, **options))
        return consoles[-1]

    yield make
    for console in consoles:
        console.close()
