"""The pytest plugin: a `console` fixture that plays the game which the test file lies in."""

from __future__ import annotations

from contextlib import ExitStack
from typing import TYPE_CHECKING, Any

import pytest

if TYPE_CHECKING:
    from collections.abc import Callable, Iterator, Sequence
    from pathlib import Path

    from pillbox_tools.testing.playtest import Playtest

_CORES = {"host": ["host"], "chip": ["chip"], "both": ["host", "chip"]}


def pytest_addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup("pillbox")
    group.addoption(
        "--pillbox-core",
        choices=list(_CORES),
        help="the emulator core behind the console fixture (default: host; chip for a .rom)",
    )
    group.addoption(
        "--pillbox-update",
        action="store_true",
        help="write the reference pictures that are missing or differ, instead of failing",
    )


def pytest_configure(config: pytest.Config) -> None:
    config.addinivalue_line(
        "markers",
        "pillbox(game, core, seed, save, board, panel, draw, listening): the console's options",
    )


def pytest_generate_tests(metafunc: pytest.Metafunc) -> None:
    if "_pillbox_core" in metafunc.fixturenames:
        cores = _cores(metafunc.definition)
        if len(cores) > 1:
            metafunc.parametrize("_pillbox_core", cores, indirect=True)


@pytest.fixture
def _pillbox_core(request: pytest.FixtureRequest) -> str | None:
    """The core that was asked for, if any."""
    return getattr(request, "param", None) or _cores(request.node)[0]


@pytest.fixture
def make_console(
    request: pytest.FixtureRequest, _pillbox_core: str | None
) -> Iterator[Callable[..., Playtest]]:
    """Makes consoles. It takes Playtest's arguments, which win over the `pillbox` marker's."""
    from pillbox_tools.testing.playtest import Playtest

    folder = request.path.parent
    defaults = {
        "pictures": folder / "pictures",
        "update_pictures": request.config.getoption("--pillbox-update"),
        **_marked(request.node),
        "core": _pillbox_core,
    }

    def make(game: Any = None, **options: Any) -> Playtest:
        options = defaults | options
        marked = options.pop("game", None)
        if game is None and marked is not None:
            game = folder / marked if (folder / marked).exists() else marked
        return consoles.enter_context(Playtest(game or _project_above(request.path), **options))

    with ExitStack() as consoles:
        yield make


@pytest.fixture
def console(make_console: Callable[..., Playtest]) -> Playtest:
    """A console with this test's game in it, about to run frame 0."""
    return make_console()


def _marked(test: pytest.Item) -> dict[str, Any]:
    """The nearest marker wins: the test's, then its class's, then its module's."""
    options: dict[str, Any] = {}
    for marker in test.iter_markers("pillbox"):
        options = dict(zip(["game"], marker.args, strict=False)) | dict(marker.kwargs) | options
    return options


def _cores(test: pytest.Item) -> Sequence[str | None]:
    choice = _marked(test).get("core") or test.config.getoption("--pillbox-core")
    if choice is None:
        return [None]
    if choice not in _CORES:
        pytest.fail(f"core={choice!r}: choose from {', '.join(_CORES)}", pytrace=False)
    return _CORES[choice]


def _project_above(test_file: Path) -> Path:
    for folder in test_file.parents:
        if (folder / "rom.toml").is_file():
            return folder
    pytest.fail(
        f"There is no rom.toml in a folder above {test_file}. "
        'Name the game with @pytest.mark.pillbox("path/to/game").',
        pytrace=False,
    )
