from contextlib import ExitStack

import pytest

from tests.support.driver_bench import Bench


@pytest.fixture
def bench():
    with ExitStack() as benches:
        yield lambda *arguments, **options: benches.enter_context(Bench(*arguments, **options))


@pytest.fixture(params=["blackpill", "h743"])
def board(request):
    return request.param
