from tests.tools.run.fixtures import bundled, home, typed, walker  # noqa: F401
